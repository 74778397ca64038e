import { expect, test } from 'vitest';
import { patchwindow } from '../../support/cli';
import { readFiles } from '../../support/folders';
import { project, schedule } from '../../support/projects';
import { inCode } from '../../support/rings';
import { scratch } from '../../support/scratch';

const check = (folder, ...flags) => patchwindow(folder, ['check', '.', '--now', '2027-01-01', ...flags]);

test('like findings are said once, and are fixed together in the project and in the code', () => {
  const entries = ['a', 'b'].map((name) => schedule({ name, durationMinutes: 240, assignedElsewhere: true }));
  const folder = scratch({
    'patchwindow.json': JSON.stringify(project(entries)),
    'main.tf': inCode('c', 4, { duration: '"04:00"' }),
  });
  const { stdout } = check(folder);
  expect(stdout.match(/the documented limit is/g)).toHaveLength(1);
  expect(stdout).toMatch(/^3 findings: [^]*--fix-all duration-undocumented/);

  expect(check(folder, '--fix-all', 'duration-undocumented').stdout).toContain('No problems.');
  expect(readFiles(folder)['main.tf']).toContain('"03:55"');
  expect(check(folder, '--fix-all', 'nope')).toMatchObject({ status: 2 });
});
