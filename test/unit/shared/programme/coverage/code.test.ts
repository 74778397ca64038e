import { describe, expect, it } from 'vitest';
import { problemsOf } from '../../../../../shared/code/code-schedules';
import { armMaintenance, maintenanceBlock, templateOf } from '../../../../support/code';
import { covering } from '../../../../support/coverage';
import { machineRow } from '../../../../support/machines';
import { arcId, otherSubscription, schedule, subscription, vmId } from '../../../../support/projects';

const fit =
  'patch_mode = "AutomaticByPlatform"\nbypass_platform_safety_checks_on_user_schedule_enabled = true';
const vm = (label, more = fit, name = `"${label}"`) => `
resource "azurerm_linux_virtual_machine" "${label}" {
name = ${name}
resource_group_name = "rg-app"
${more}
}
`;
const assignment = (type, more) => `${maintenanceBlock()}
resource "azurerm_maintenance_assignment_${type}" "this" {
maintenance_configuration_id = azurerm_maintenance_configuration.this.id
${more}
}
`;
const prodScope = (more = '') =>
  assignment(
    'dynamic_scope',
    `name = "prod"\nfilter {\n${more}\ntags {\ntag = "ring"\nvalues = ["prod"]\n}\n}`,
  );
const tagged = `${fit}\ntags = { ring = "prod" }`;
const server = {
  'vm/main.tf': `variable "name" {}\n${vm('this', fit, 'var.name')}output "id" { value = azurerm_linux_virtual_machine.this.id }`,
};
const servers = 'module "server" {\nsource = "./vm"\nfor_each = toset(["a", "b"])\nname = each.key\n}\n';

describe('machines in code', () => {
  it('are matched by their tags and patch settings', () => {
    const code = [
      prodScope(),
      vm('good', tagged),
      vm('new', 'tags = { ring = "prod" }'),
      vm('untagged', `${fit}\ntags = { made = timestamp() }`),
      vm('open', `${fit}\ntags = { ring = data.x.y.ring }`),
      vm('ignored', `${fit}\nlifecycle { ignore_changes = [tags] }`),
      'resource "azurerm_arc_machine" "edge" {\nname = "edge"\ntags = { ring = "prod" }\n}',
      'resource "azurerm_virtual_machine" "old" {\nname = "old"\ntags = { ring = "prod" }\nos_profile_linux_config {}\n}',
    ].join('\n');
    expect(covering({ code }).states).toEqual({
      good: 'covered',
      new: 'misconfigured',
      untagged: 'uncovered',
      open: 'unknown tags',
      ignored: 'unknown tags',
      edge: 'unknown os',
      old: 'misconfigured',
    });
  });

  it('are joined with an assignment through a module', () => {
    const main = servers + assignment('virtual_machine', 'virtual_machine_id = module.server["b"].id');
    expect(covering({ code: { ...server, 'main.tf': main } }).states).toEqual({
      a: 'uncovered',
      b: 'covered',
    });
  });

  it("are joined with a project's expression and with the list", () => {
    const { statuses } = covering({
      code: { ...server, 'main.tf': servers },
      schedules: [schedule({ machines: [{ key: 'b', expression: 'module.server["b"].id' }] })],
      rows: [machineRow('B', { patchMode: 'ImageDefault' }), machineRow('a', { id: vmId('a', 'rg-dr') })],
    });
    expect(statuses.map(({ machine, state }) => `${machine.name} ${machine.origin.file} ${state}`)).toEqual([
      'B list.json covered',
      'a list.json uncovered',
      'a vm/main.tf uncovered',
    ]);
  });

  it('are read from azapi', () => {
    const code = `${prodScope()}resource "azapi_resource" "x" {
type = "Microsoft.Compute/virtualMachines@2024-03-01"
name = "x"
tags = { ring = "prod" }
body = { properties = { osProfile = { linuxConfiguration = { patchSettings = { patchMode = "AutomaticByPlatform" } } } } }
}`;
    expect(covering({ code }).found('machine-patch-mode')[0].message).toMatch(
      /x: it does not bypass.*linuxConfiguration/,
    );
  });

  it.each([
    { scope: 'Microsoft.Compute/virtualMachines/a' },
    { scope: "[resourceId('Microsoft.Compute/virtualMachines', 'a')]" },
  ])('are joined with an assignment in a template (%j)', (target) => {
    const machine = (name) => ({
      type: 'Microsoft.Compute/virtualMachines',
      name,
      properties: { storageProfile: { osDisk: { osType: 'Linux' } } },
    });
    const link = {
      type: 'Microsoft.Maintenance/configurationAssignments',
      name: 'link',
      properties: {
        maintenanceConfigurationId: "[resourceId('Microsoft.Maintenance/maintenanceConfigurations', 'mc')]",
      },
      ...target,
    };
    const code = templateOf([armMaintenance(), machine('a'), machine('b'), link]);
    expect(covering({ code }).states).toEqual({ a: 'misconfigured', b: 'uncovered' });
  });

  it('are not called uncovered where there is neither a schedule nor a list', () => {
    expect(covering({ code: vm('a') }).found('machine-uncovered')).toEqual([]);
    expect(covering({ code: vm('a'), rows: [machineRow('b')] }).found('machine-uncovered')).toHaveLength(2);
  });

  it('add nothing to what could not be read', () => {
    const { programme, states } = covering({ code: prodScope() + vm('a', `count = 20000\n${tagged}`) });
    expect(Object.keys(states)).toEqual(['a']);
    expect(problemsOf(programme.inCode)).toEqual([]);
  });
});

describe('a scope in code', () => {
  it('takes in only its resource types', () => {
    const code = prodScope('resource_types = ["Microsoft.Compute/virtualMachines"]');
    const rows = [machineRow('a'), machineRow('edge', { id: arcId('edge') })];
    expect(covering({ code, rows }).states).toEqual({ a: 'covered', edge: 'uncovered' });
  });

  it("is in the project's subscription, and unknown among several without one", () => {
    const rows = [
      machineRow('a'),
      machineRow('b', { id: vmId('b').replace(subscription, otherSubscription) }),
    ];
    expect(covering({ code: prodScope(), rows }).states).toEqual({ a: 'unknown home', b: 'unknown home' });
    expect(covering({ code: prodScope(), rows, schedules: [] }).states).toEqual({
      a: 'covered',
      b: 'uncovered',
    });
  });
});
