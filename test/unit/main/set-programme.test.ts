import { describe, expect, it } from 'vitest';
import { patchwindow } from '../../support/cli';
import { maintenance } from '../../support/dialect-samples';
import { readFiles } from '../../support/folders';
import { project, schedule } from '../../support/projects';
import { scratch } from '../../support/scratch';

// As earlier versions left a schedule with a skipped run.
const later = maintenance.replaceAll('"prod"', '"prod-from-2027-04-17"').replace('2027-02-01', '2027-04-17');
const split = {
  'main.tf': `${maintenance.replace('  }\n', '    expiration_date_time = "2027-03-13 21:00"\n  }\n')}\n${later}`,
};
const file = project(
  ['dev', 'prod'].map((ring) => schedule({ name: `own-${ring}`, ring, windows: {} })),
  { rings: ['dev', 'prod'], ringOf: { prod: 'prod' } },
);

function afterSet(code, ...args) {
  const folder = scratch({ ...code, 'patchwindow.json': JSON.stringify(file) });
  expect(patchwindow(folder, ['set', '.', ...args, '--now=2027-01-01T00:00:00Z']).status).toBe(0);
  const files = readFiles(folder);
  return { ...JSON.parse(files['patchwindow.json']), code: files['main.tf'] };
}

describe('set, on code with a project file beside it', () => {
  it('changes one ring in both at once', () => {
    const { schedules, code } = afterSet(split, '*', '--ring', 'prod', 'reboot=Never');
    expect(schedules.map(({ reboot }) => reboot)).toEqual([undefined, 'Never']);
    expect(code).toBe(split['main.tf'].replaceAll('"IfRequired"', '"Never"'));
  });

  it.each(['prod', 'prod*'])('gives all the parts one ring, by the name %s', (name) => {
    const { ringOf, code } = afterSet(split, name, 'ring=dev');
    expect(ringOf).toEqual({ prod: 'dev' });
    expect(code).toBe(split['main.tf']);
  });

  it('keeps a renamed schedule in its ring', () => {
    expect(afterSet({ 'main.tf': maintenance }, 'prod', 'name=live').ringOf).toEqual({ live: 'prod' });
  });
});
