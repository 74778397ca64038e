import { expect, it } from 'vitest';
import { problemsOf } from '../../../../shared/code/code-schedules';
import { readCode } from '../../../../shared/code/read/read-code';
import { armMaintenance, codeIn, maintenanceBlock, shown, sourceOf, templateOf } from '../../../support/code';

const deployment = (properties) =>
  `resource "azapi_resource" "d" {\ntype = "Microsoft.Resources/deployments@2022-09-01"\nbody = ${properties}\n}`;

it.each(['', 'jsonencode'])('reads a template that azapi deploys in %s(…)', (encode) => {
  const template = {
    parameters: { rule: { type: 'string', defaultValue: 'Day' } },
    resources: [armMaintenance({ recurEvery: "[parameters('rule')]" })],
  };
  const body = JSON.stringify({ properties: { template, parameters: { rule: { value: 'Week Monday' } } } });
  expect(shown(deployment(`${encode}(${body})`)).runs[0]).toBe('2027-01-04T22:00:00+00:00');
});

it('reports a linked template that azapi deploys', () => {
  const [{ message }] = problemsOf(codeIn(deployment('{ properties = { templateLink = {} } }')));
  expect(message).toContain('is not in the code');
});

it('reads a single classification and a duration with seconds, as azurerm 3 took them', () => {
  const { codes, entry } = shown(`resource "azurerm_automation_software_update_configuration" "old" {
    name = "old"
    duration = "PT1H30M15S"
    linux { classification_included = "Security" }
    schedule {
      frequency = "OneTime"
      start_time = "2027-02-01T03:00:00Z"
    }
  }`);
  expect(codes).toEqual(['service-retired']);
  expect(entry).toMatchObject({ durationMinutes: 90, linux: { classifications: ['Security'] } });
});

it('finds no error in a list of resources that leaves out their settings', () => {
  const id =
    '/subscriptions/s/resourceGroups/rg/providers/Microsoft.Maintenance/maintenanceConfigurations/mc';
  const listed = [{ id, name: 'mc', sku: null, properties: null }];
  expect(shown({ 'all.json': JSON.stringify(listed) }).codes).toEqual(['value-unknown']);
});

it('points at the call, not into a downloaded module', () => {
  const source = 'git::https://example.com/window.git';
  const { findings } = shown({
    'main.tf': `\n\nmodule "w" {\nsource = "${source}"\n}`,
    '.terraform/modules/modules.json': JSON.stringify({
      Modules: [{ Key: 'w', Source: source, Dir: '.terraform/modules/w' }],
    }),
    '.terraform/modules/w/main.tf': maintenanceBlock({ recur_every: '"Month"', duration: 'uuid()' }),
  });
  expect(findings.map(({ origin }) => origin)).toMatchObject([
    { file: 'main.tf', line: 3 },
    { file: 'main.tf', line: 3 },
  ]);
});

it.each([
  ['parameters/mc.parameters.json', '2027-01-04T22:00:00+00:00'],
  ['parameters/other.parameters.json', '2027-01-01T22:00:00+00:00'],
])('templates/mc.json with %s first runs at %s', (path, first) => {
  const [template] = Object.values(
    templateOf([armMaintenance({ recurEvery: "[parameters('rule')]" })], {
      parameters: { rule: { type: 'string', defaultValue: 'Day' } },
    }),
  );
  const parameters = JSON.stringify({ parameters: { rule: { value: 'Week Monday' } } });
  expect(shown({ 'templates/mc.json': template, [path]: parameters }).runs[0]).toBe(first);
});

const assignment = `resource "azurerm_maintenance_assignment_virtual_machine" "a" {
maintenance_configuration_id = azurerm_maintenance_configuration.exported.id
}`;

it.each([
  ['skips an export unread', '', ['mc']],
  ['reads an export that an assignment points at', assignment, ['mc', 'exported']],
])('%s', (_, more, names) => {
  const source = sourceOf({
    'own.tf': maintenanceBlock() + more,
    'patching.tf': maintenanceBlock({}, { name: '"exported"' }, 'exported'),
    '.patchwindow-export.json': JSON.stringify({ export: 'mine as terraform', files: { 'patching.tf': '' } }),
  });
  const inCode = readCode(source, undefined, { projectName: 'mine' });
  expect([inCode.schedules.map(({ schedule }) => schedule.name), problemsOf(inCode)]).toEqual([names, []]);
});
