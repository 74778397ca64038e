import { expect, it } from 'vitest';
import { edit } from '../../../../../shared/workspace/edit/edit';
import { withState } from '../../../../../shared/workspace/edit/verdict';
import { asBlocks, asMap } from '../../../../bench/in-code';
import { now, vmId } from '../../../../support/projects';
import { carriedOut, codeIn, editOfSeveral, rewritten, workspaceIn } from '../../../../support/rewrite';
import { scoped } from '../../../../support/scoped';

const inTemplate = (name) => ({
  type: 'Microsoft.Maintenance/maintenanceConfigurations',
  apiVersion: '2023-04-01',
  name,
  location: 'westeurope',
  properties: {
    maintenanceScope: 'InGuestPatch',
    extensionProperties: { InGuestPatchMode: 'User' },
    maintenanceWindow: {
      startDateTime: '2027-01-01 22:00',
      duration: '03:00',
      timeZone: 'UTC',
      recurEvery: 'Week Saturday',
    },
    installPatches: {
      rebootSetting: 'IfRequired',
      windowsParameters: { classificationsToInclude: ['Critical'] },
    },
  },
});
const $schema = 'https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#';

const sources = {
  blocks: asBlocks(3),
  'a map': asMap(3),
  'a template': {
    'main.json': JSON.stringify(
      { $schema, contentVersion: '1.0.0.0', resources: ['a', 'b', 'c'].map(inTemplate) },
      null,
      2,
    ),
  },
};
const all = (files, assignments) => editOfSeveral(workspaceIn(files), () => true, assignments);

const edits = [
  ['reboot=Never'],
  ['durationMinutes=120', 'localTime=21:15'],
  ['windows.exclude+=5034439,5034441'],
  ['windows.classifications=Updates,Tools'],
  ['timeZone=Asia/Tokyo', 'ring=prod'],
];

it.each([
  ...Object.keys(sources).flatMap((shape) => edits.map((assignments) => [shape, assignments])),
  ['blocks', [`machines+=${vmId('a')}`]],
])('gives %s the same text for %j at once as one by one', (shape, assignments) => {
  const files = sources[shape];
  const oneByOne = codeIn(files).schedules.reduce(
    (done, { schedule }) => rewritten(done, assignments, schedule.name).after,
    files,
  );
  const edited = all(files, assignments);
  expect([withState('changed', edited).length, edited.objections]).toEqual([3, []]);
  expect(oneByOne).not.toEqual(files);
  expect(carriedOut(files, edited).after).toEqual(oneByOne);
});

it('changes the others when one is refused', () => {
  const computed = scoped('b', { reboot: 'substr("Always!", 0, 6)' });
  const files = { 'main.tf': scoped('a') + computed + scoped('c') };
  const edited = all(files, ['reboot=Never']);
  expect(edited.verdicts.map(({ state }) => state)).toEqual(['changed', 'refused', 'changed']);
  expect(edited.changes[0].after).toBe(
    scoped('a', { reboot: '"Never"' }) + computed + scoped('c', { reboot: '"Never"' }),
  );
});

it('refuses to give two schedules other values in one place', () => {
  const excluding = (label, list) =>
    scoped(label).replace(
      '"Security"] }',
      `"Security"] }\n    linux { classifications_to_include = ${list} }`,
    );
  const files = {
    'main.tf': `locals { first = "Critical" }\n${excluding('a', '[local.first]')}${excluding('b', '[local.first]')}`,
  };
  const workspace = workspaceIn(files);
  const each = workspace.programme.members.map((member, index) => ({
    member,
    rewrite: {
      kind: 'set',
      values: [{ field: ['linux', 'classifications'], value: [['Security', 'Other'][index]] }],
    },
  }));
  expect(() => edit(workspace, { kind: 'schedules', each }, now)).toThrow(
    'mc-a shares linux.classifications with another',
  );
});

it('adds an item once where one list builds on a shared one', () => {
  const excluding = (label, list) =>
    scoped(label).replace(
      'windows { classifications_to_include = ["Critical", "Security"] }',
      `windows {\n      classifications_to_include = ["Critical"]\n      kb_numbers_to_exclude = ${list}\n    }`,
    );
  const text = `locals { kbs = ["111111"] }\n${excluding('a', 'local.kbs')}${excluding('b', 'local.kbs')}${excluding('c', 'concat(local.kbs, ["333333"])')}`;
  const [{ after }] = all({ 'main.tf': text }, ['windows.exclude+=5034439']).changes;
  expect(after).toBe(text.replace('["111111"]', '["111111", "5034439"]'));
});
