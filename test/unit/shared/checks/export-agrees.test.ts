import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isError } from '../../../../shared/diagnostics/finding';
import { exportProject } from '../../../../shared/export/export';
import { readMachineList } from '../../../../shared/programme/coverage/list/read';
import { targetOf } from '../../../../shared/project/export-formats';
import { exportFormats, exportLayouts } from '../../../../shared/project/schema';
import { check } from '../../../../shared/workspace/check';
import { load } from '../../../../shared/workspace/load';
import { read } from '../../../support/core';
import { machineRow } from '../../../support/machines';
import { automation, now, project, schedule, vmId, weekly } from '../../../support/projects';

const rarely = (...values) =>
  fc.oneof(
    { weight: 5, arbitrary: fc.constant(undefined) },
    { weight: 1, arbitrary: fc.constantFrom(...values) },
  );
const byExpression = { key: 'a', expression: 'module.server.id' };
const settings =
  'patch_mode = "AutomaticByPlatform"\nbypass_platform_safety_checks_on_user_schedule_enabled = true';
// Code that mends the VM hides its row of the list from every rule that reads code. An export reads none.
const mendedInCode = `resource "azurerm_linux_virtual_machine" "a" {\nname = "a"\nresource_group_name = "rg-app"\n${settings}\n}\n`;

const shared = {
  azure: rarely({ resourceGroup: 'rg-other' }),
  adopt: rarely({ by: 'moved', from: 'not an address' }, { by: 'import' }),
  skipRuns: rarely(['2027-01-04']),
};
const anySchedule = fc.oneof(
  fc
    .record({
      ...shared,
      machines: fc.constantFrom([vmId('a')], [vmId('a')], [vmId('a'), byExpression]),
      scopes: rarely([{ osTypes: ['Linux'], tag: { ring: ['prod'] } }], [{ osTypes: ['Linux'] }]),
    })
    .map((changes) => schedule({ linux: {}, recurrence: weekly(1, 'Monday'), ...changes })),
  fc.record(shared).map((changes) => automation({ recurrence: weekly(1, 'Monday'), ...changes })),
);
const anySource = fc.record({
  entry: anySchedule,
  format: fc.constantFrom(undefined, ...exportFormats),
  layout: fc.constantFrom(undefined, ...exportLayouts),
  rows: fc.constantFrom(null, [machineRow('a')], [machineRow('a', { patchMode: 'ImageDefault' })]),
  code: fc.constantFrom('', mendedInCode),
});

function both(given, asked = {}) {
  const { entry, format, layout, rows = null, code = '' } = given;
  const written = read(project([entry], { export: { format, layout } }));
  const { file } = written;
  const machines = rows && readMachineList(JSON.stringify(rows), 'list.json');
  const source = { name: 'test', files: new Map(code ? [['main.tf', code]] : []) };
  return {
    checked: check(load({ name: 'test', source, file, saved: file, machines }), now),
    exported: exportProject(written, targetOf(file, asked), now, { machines }),
  };
}

it('reports, as an error or a warning, each error that stops a plain export', () => {
  const seen = new Set();
  fc.assert(
    fc.property(anySource, (source) => {
      const { checked, exported } = both(source);
      const failing = checked.filter(({ severity }) => severity !== 'info').map(({ message }) => message);
      const errors = exported.findings.filter(isError);
      expect(exported.files === null).toBe(errors.length > 0);
      expect(failing).toEqual(expect.arrayContaining(errors.map(({ message }) => message)));
      for (const { code } of errors) seen.add(code);
    }),
    { seed: 2027, numRuns: 120 },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'adopt-invalid',
      'group-needs-terraform',
      'layout-needs-embed',
      'machine-patch-mode',
      'scope-invalid',
    ]),
  );
});

it.each([
  [undefined, {}, 'warning', false],
  [undefined, { layout: 'embed' }, 'warning', true],
  ['root', {}, 'error', false],
  ['root', { format: 'arm' }, 'error', true],
  ['embed', { layout: 'root' }, undefined, false],
])('takes an expression with the layout %s and the flags %j', (layout, asked, severity, isWritten) => {
  const { checked, exported } = both({ entry: schedule({ machines: [byExpression] }), layout }, asked);
  expect(checked.find(({ code }) => code === 'layout-needs-embed')?.severity).toBe(severity);
  expect(exported.files !== null).toBe(isWritten);
});
