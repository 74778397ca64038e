import { expect, it } from 'vitest';
import { exportProject } from '../../../../shared/export/export';
import { importProject } from '../../../../shared/migrate/import';
import { migrateEntry } from '../../../../shared/migrate/migrate';
import { readProject } from '../../../../shared/project/read/project';
import { differences } from '../../../../shared/schedule/fields/compare';
import { objectionsToCarrying } from '../../../../shared/workspace/effect/carrying';
import { codeIn, shown } from '../../../support/code';
import { readFiles } from '../../../support/folders';
import { legacy, now, project, subscription } from '../../../support/projects';
import { line, rewritten, workspaceIn } from '../../../support/rewrite';

const files = readFiles('test/fixtures/reading/scope-resource-type');
const [vm, arc] = ['Microsoft.Compute/virtualMachines', 'Microsoft.HybridCompute/machines'];
const withTypes = (...types) => ({ 'main.tf': files['main.tf'].replace(`["${vm}"]`, JSON.stringify(types)) });
const imported = (code) => importProject('test', codeIn(code).schedules, { adopt: null }, now);

it.each([
  [[vm], ['vm']],
  [[arc.toLowerCase()], ['arc']],
  [[arc, vm], undefined],
  [[], undefined],
  [[vm, 'Microsoft.Compute/hostGroups'], ['vm']],
])('imports the resource types %j as %j, with the same machines', (types, machineTypes) => {
  const { file, notCarried } = imported(withTypes(...types));
  expect([file.schedules[0].scopes[0].machineTypes, notCarried]).toEqual([machineTypes, []]);
  expect(objectionsToCarrying(workspaceIn(withTypes(...types)), file, false, now)).toEqual([]);
});

it('stops a scope whose only type is no machine, rather than take in both', () => {
  const code = withTypes('Microsoft.Compute/virtualMachine');
  expect([shown(code).codes, imported(code).file.schedules[0].scopes]).toEqual([
    ['scope-invalid'],
    undefined,
  ]);
});

it.each(['terraform', 'azapi', 'arm'])('is read back from an export as %s', (format) => {
  const [entry] = imported(files).file.schedules;
  const more = [
    { name: 'edge', machineTypes: ['arc'] },
    { name: 'all', locations: ['uksouth'] },
  ];
  const file = project([{ ...entry, scopes: [...entry.scopes, ...more] }]);
  const exported = exportProject(readProject(file), { format, layout: 'root' }, now).files;
  const [{ schedule }] = codeIn(exported).schedules;
  expect(Object.fromEntries(schedule.scopes.map(({ value }) => [value.name, value.machineTypes]))).toEqual({
    scope: ['vm'],
    edge: ['arc'],
    all: ['vm', 'arc'],
  });
});

it.each([
  [[vm], '["arc"]', `resource_types = ["«${vm}→${arc}»"]`],
  [[vm], '', `resource_types = ["${vm}"«→, "${arc}"»]`],
  [[vm, arc], '["arc"]', `resource_types = [«"${vm}", →»"${arc}"]`],
])('edits %j to %s in one line', (types, value, change) => {
  const code = { 'main.tf': withTypes(...types)['main.tf'].replace('","', '", "') };
  expect(rewritten(code, `scopes.0.machineTypes=${value}`).diff).toEqual(line(change));
});

it('is a difference, and writing both types is none', () => {
  const scheduleWith = (...types) => shown(withTypes(...types)).schedule;
  expect(differences(scheduleWith(vm), scheduleWith())).toEqual(['scopes']);
  expect(differences(scheduleWith(arc, vm), scheduleWith())).toEqual([]);
});

// Microsoft's own migration script also filters its scopes by Microsoft.Compute/virtualMachines.
it('brings in no Arc machine when a legacy query is migrated', () => {
  const scope = { name: 'prod', subscriptions: [subscription], tags: { ring: ['prod'] } };
  expect(migrateEntry(legacy({ scopes: [scope] }), [], now).entry.scopes[0].machineTypes).toEqual(['vm']);
  const [{ scopes }] = readProject(
    project([legacy({ scopes: [{ ...scope, machineTypes: ['arc'] }] })]),
  ).schedules;
  expect(scopes).toMatchObject([{ state: 'invalid', reason: expect.stringContaining('only Azure VMs') }]);
});
