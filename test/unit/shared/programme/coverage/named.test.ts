import { describe, expect, it } from 'vitest';
import { exportProject } from '../../../../../shared/export/export';
import { readMachineList } from '../../../../../shared/programme/coverage/list/read';
import { applyEdits } from '../../../../../shared/project/edit';
import { maintenanceBlock } from '../../../../support/code';
import { filesOf, read } from '../../../../support/core';
import { covering } from '../../../../support/coverage';
import { machineRow } from '../../../../support/machines';
import {
  arcId,
  legacy,
  now,
  project,
  schedule,
  subscription,
  vmId,
  weekly,
} from '../../../../support/projects';

const naming = (machines, changes = {}) => schedule({ linux: {}, machines, ...changes });
const assignedInCode = (label, id) => `${maintenanceBlock({}, { name: `"${label}"` }, label)}
resource "azurerm_maintenance_assignment_virtual_machine" "${label}" {
maintenance_configuration_id = azurerm_maintenance_configuration.${label}.id
virtual_machine_id = ${id}
}
`;
const bareVm =
  'resource "azurerm_linux_virtual_machine" "a" {\nname = "a"\nresource_group_name = "rg-app"\n}\n';

describe('a VM without the patch settings', () => {
  const severities = (setting) =>
    covering(setting)
      .found('machine-patch-mode')
      .map(({ machine, severity }) => `${machine} ${severity}`);
  const unfit = [machineRow('a', { patchMode: 'ImageDefault' }), machineRow('b', { bypassSafetyChecks: '' })];

  it('is an error where it is named, and a warning where only a scope takes it in', () => {
    const schedules = [naming([vmId('a')], { scopes: [{ tags: { ring: ['prod'] } }] })];
    expect(severities({ schedules, rows: unfit })).toEqual(['a error', 'b warning']);
    expect(covering({ schedules, rows: unfit }).found('machine-patch-mode')[0].message).toMatch(
      /^Azure refuses to assign a to prod, so the apply fails: its patch mode is ImageDefault\. Set these/,
    );
  });

  it('is an error even if the schedule has no updates for its system', () => {
    expect(severities({ schedules: [schedule({ machines: [vmId('b')] })], rows: unfit })).toEqual([
      'b error',
    ]);
  });

  it.each([
    ['root', 'error'],
    ['embed', 'warning'],
  ])('is shown by an export in the %s layout, as %s', (layout, severity) => {
    const file = project([naming([vmId('c'), vmId('a')], { scopes: [{ tags: { ring: ['prod'] } }] })]);
    const machines = readMachineList(JSON.stringify(unfit), 'list.json');
    const { files, findings } = exportProject(read(file), { format: 'terraform', layout }, now, { machines });
    expect(findings).toMatchObject([
      {
        code: 'machine-patch-mode',
        severity,
        machine: 'a',
        origin: { path: ['schedules', 0, 'machines', 1] },
      },
    ]);
    expect(files === null).toBe(severity === 'error');
  });

  it('is an error in code', () => {
    const code = bareVm + assignedInCode('one', 'azurerm_linux_virtual_machine.a.id');
    expect(severities({ code })).toEqual(['a error']);
  });

  it('is not made of settings that were not read, an Arc machine or the retired service', () => {
    const rows = [
      machineRow('a', { patchMode: undefined, bypassSafetyChecks: undefined }),
      machineRow('edge', { id: arcId('edge'), patchMode: undefined, bypassSafetyChecks: undefined }),
    ];
    const schedules = [naming([vmId('a'), arcId('edge'), vmId('unlisted')])];
    expect(severities({ schedules, rows })).toEqual([]);
    expect(severities({ schedules: [legacy({ machines: [vmId('a')] })], rows: unfit })).toEqual([]);
  });
});

describe('a second assignment', () => {
  const found = (setting) => covering(setting).found('second-assignment');
  const weeklyToo = (machines) => naming(machines, { name: 'weekly', recurrence: weekly(1, 'Monday') });
  const twice = [naming([vmId('a'), vmId('b')]), weeklyToo([arcId('edge'), vmId('A'), vmId('c')])];

  it('is reported at the later schedule, without a machine list', () => {
    expect(found({ schedules: twice })).toMatchObject([
      {
        severity: 'warning',
        schedule: 'weekly',
        origin: { path: ['schedules', 1, 'machines', 1] },
        message: expect.stringMatching(/^weekly names A, as does prod\..*dynamic scope/),
        fixes: [],
      },
    ]);
  });

  it('is what a coming extra run makes', () => {
    const withExtra = (time) => ({ schedules: [naming([vmId('a')], { extraRuns: [time] })] });
    expect(found(withExtra('2027-03-27T22:00'))[0].message).toMatch(/^prod names a, and an extra run/);
    expect(found(withExtra('2026-03-27T22:00'))).toEqual([]);
  });

  it('is seen in code, and between code and the project', () => {
    const id = 'azurerm_linux_virtual_machine.a.id';
    const code = bareVm + assignedInCode('one', id);
    expect(found({ code })).toEqual([]);
    expect(found({ code: code + assignedInCode('two', id) })).toMatchObject([{ schedule: 'two' }]);
    expect(found({ code, schedules: [naming([vmId('a')])] })).toMatchObject([{ schedule: 'one' }]);
  });

  it.each([
    ['terraform', 1],
    ['azapi', 1],
    ['arm', 0],
  ])('through %s gives %i warnings, in the project and in its code', (format, count) => {
    expect(found({ schedules: twice, settings: { export: { format } } })).toHaveLength(count);
    expect(found({ code: filesOf(project(twice), format) })).toHaveLength(count);
  });

  it('is no trouble for a scope or an Arc machine', () => {
    const scoped = schedule({ name: 'scoped', linux: {}, scopes: [{ tags: { ring: ['prod'] } }] });
    const schedules = [naming([vmId('a'), arcId('edge')]), scoped, weeklyToo([arcId('edge')])];
    expect(found({ schedules, rows: [machineRow('a')] })).toEqual([]);
  });

  it('is mended by a scope only where one tag takes in exactly those machines', () => {
    const rows = [
      machineRow('a', { tags: { ring: 'prod', role: 'db' } }),
      machineRow('b'),
      machineRow('c'),
      machineRow('edge', { id: arcId('edge') }),
    ];
    const [{ fixes }] = found({ schedules: twice, rows });
    expect(fixes[0].label).toBe('Use a scope on the tag role=db');
    const { schedules } = applyEdits(read(project(twice)).file, fixes[0].edits);
    expect(schedules[1]).toMatchObject({
      machines: [arcId('edge'), vmId('c')],
      scopes: [{ subscriptions: [subscription], tags: { role: ['db'] } }],
    });
    const patched = (entries) => {
      const { programme, coverage } = covering({ schedules: entries, rows });
      return coverage.machinesOf(programme.members[1]).map(({ name }) => name);
    };
    expect(patched(schedules)).toEqual(patched(twice));
    expect(found({ schedules, rows })).toEqual([]);
    const shared = [...rows, machineRow('d', { tags: { role: 'db' } })];
    expect(found({ schedules: twice, rows: shared })[0].fixes).toEqual([]);
  });
});
