import { describe, expect, it } from 'vitest';
import { readCode } from '../../../../shared/code/read/read-code';
import { exportProject } from '../../../../shared/export/export';
import { importProject } from '../../../../shared/migrate/import';
import { read } from '../../../support/core';
import { dynamicScope, maintenance } from '../../../support/dialect-samples';
import { assignment, configuration, updateConfiguration } from '../../../support/old-code';
import { now, subscription, vmId } from '../../../support/projects';
import { codeIn as codeWithProject, rewritten } from '../../../support/rewrite';

function imported(files, adopt = null, options = {}) {
  const source = {
    name: 'test',
    files: new Map(Object.entries(typeof files === 'string' ? { 'main.tf': files } : files)),
  };
  const { schedules } = readCode(source, () => ({ varFiles: [], values: {} }));
  const result = importProject('test', schedules, { adopt, source, ...options }, now);
  return { ...result, messages: result.notCarried.map(({ message }) => message) };
}
const saying = (...texts) => texts.map((text) => expect.stringContaining(text));
const open = 'variable "x" {}\n';

it('does not double a schedule that was imported before, and still lists its gaps', () => {
  const code = updateConfiguration({ more: 'post_task { source = "a" }' });
  const first = imported(code);
  const options = { into: first.file, skipsHeld: true };
  expect(imported(code, null, options)).toEqual(first);
  const other = imported(code.replace('Saturday', 'Sunday'), null, options);
  expect(other.file.schedules.map(({ name }) => name)).toEqual(['weekly', 'weekly-2']);
});

it('takes an extra run as one of its schedule, unless it has settings of its own', () => {
  const schedulesOf = (files) =>
    importProject('test', codeWithProject(files).schedules, { adopt: null }, now).file.schedules;
  const { after } = rewritten({ 'main.tf': maintenance + dynamicScope }, 'extraRuns+=2027-03-20T22:00');
  expect(schedulesOf(after)).toMatchObject([{ name: 'prod', extraRuns: ['2027-03-20T22:00'] }]);
  const [whole, copy] = schedulesOf(rewritten(after, 'reboot=Never', 'prod').after);
  expect([whole.extraRuns, copy.end]).toEqual([undefined, undefined]);
  expect(copy).toMatchObject({ start: '2027-03-20T22:00', recurrence: { kind: 'once' } });
});

it('carries a schedule whole, with nothing to report', () => {
  const { file, notCarried } = imported(configuration() + assignment(`"${vmId('db')}"`));
  expect(notCarried).toEqual([]);
  expect(file).toEqual({
    formatVersion: 2,
    name: 'test',
    azure: { resourceGroup: 'rg-patching', location: 'westeurope' },
    schedules: [
      {
        name: 'mc',
        kind: 'update-manager',
        timeZone: expect.stringMatching(/UTC$/),
        start: '2026-06-01T22:00',
        durationMinutes: 120,
        recurrence: { kind: 'weekly', interval: 1, weekdays: ['Saturday'] },
        reboot: 'Always',
        linux: { classifications: ['Critical'] },
        machines: [{ id: vmId('db'), location: 'northeurope' }],
      },
    ],
  });
});

it.each([
  ['an unknown rule', open + configuration({ rule: 'var.x' }), 'dates are not known'],
  ['a rule that Azure refuses', configuration({ rule: '"Month"' }), 'dates are not known'],
  [
    'an unknown phase',
    open + configuration({ start: '"${var.x} 22:00"', rule: '"2Weeks Saturday"' }),
    'dates are not known',
  ],
  ['a disabled schedule', updateConfiguration({ enabled: false }), 'disabled'],
])('leaves out and lists %s', (_, code, words) => {
  const { file, notCarried } = imported(code);
  expect(file.schedules).toEqual([]);
  expect(notCarried).toMatchObject([
    { isLeftOut: true, message: expect.stringMatching(`main.tf:\\d.*${words}`) },
  ]);
});

it.each([
  [
    configuration({ start: '"${var.x} 22:00"' }),
    { start: '2027-01-02T22:00' },
    'next run, on Sat 2 Jan 2027',
  ],
  [configuration({ duration: 'var.x' }), { durationMinutes: 120 }, 'set to 120 minutes'],
  [configuration({ name: 'var.x' }), { name: 'azurerm_maintenance_configuration-this' }, 'name is not known'],
  [configuration({ group: 'var.x' }), {}, 'Set azure.resourceGroup'],
  [configuration({ more: 'tags = var.x' }), {}, 'tags are left out'],
  [configuration({ more: 'properties = { own = "a" }' }), {}, 'extension property own'],
  [configuration({ more: 'count = var.x' }), {}, 'imported once'],
  [configuration({ more: 'provider = azurerm.hub' }), {}, 'chooses a provider'],
  [configuration({ rule: '"Week"' }), { recurrence: { weekdays: ['Monday'] } }, 'names no day'],
  [configuration() + assignment('var.x'), {}, 'A machine is left out'],
  [updateConfiguration({ more: 'post_task { source = "a" }' }), {}, 'task after patching'],
])('says what stands in for a value: %#', (code, entry, words) => {
  const { file, messages } = imported(open + code);
  expect(file.schedules).toMatchObject([entry]);
  expect(messages).toEqual(saying(words));
});

it('notices a provider that a module call chooses', () => {
  const call = 'module "a" {\n  source = "./a"\n  count = 1\n  providers = { azurerm = azurerm.hub }\n}\n';
  expect(imported({ 'main.tf': call, 'a/main.tf': configuration() }).messages).toEqual(
    saying('chooses a provider'),
  );
});

it('lists a name that two roots use, and keeps a schedule in its own group and region', () => {
  const { file, notCarried } = imported({
    'a/main.tf': configuration({ group: '"rg-a"', location: '"uksouth"' }),
    'b/main.tf': configuration({ name: '"MC"' }) + configuration({ label: 'two', name: '"mc-2"' }),
  });
  expect(file.schedules.map(({ name }) => name)).toEqual(['mc', 'MC-3', 'mc-2']);
  expect(file.azure).toEqual({ resourceGroup: 'rg-patching', location: 'westeurope' });
  expect(file.schedules.map(({ azure }) => azure)).toEqual([
    { resourceGroup: 'rg-a', location: 'uksouth' },
    undefined,
    undefined,
  ]);
  expect(notCarried.map(({ schedule, message }) => `${schedule}: ${message}`)).toEqual(
    saying('mc: Its resource group is rg-a', 'mc: Its region is uksouth', 'MC-3: Another schedule is named'),
  );
});

describe("machines that the user's Terraform creates", () => {
  const vm = 'resource "azurerm_linux_virtual_machine" "this" {}\n';
  const withModule = (value, machine) => ({
    'infra/main.tf': `module "db" {\n  source = "./vm"\n}\n${vm}${configuration()}${assignment(machine)}`,
    'infra/vm/main.tf': `${vm}output "out" {\n  value = ${value}\n}\n`,
  });

  it.each([
    ['1', 'azurerm_linux_virtual_machine.this.id'],
    ['azurerm_linux_virtual_machine.this.id', 'module.db.out'],
    ['azurerm_linux_virtual_machine.this', 'module.db.out.id'],
  ])('become expressions that the root can see: %s', (value, expression) => {
    const { file, messages } = imported(withModule(value, expression));
    expect(messages).toEqual([]);
    expect(file).toMatchObject({
      export: { layout: 'embed', out: 'infra' },
      schedules: [{ machines: [{ expression }] }],
    });
  });

  it('are listed when no output hands them up', () => {
    const { file, messages } = imported({
      'main.tf': 'module "all" {\n  source = "./all"\n}\n',
      'all/main.tf': vm + configuration() + assignment('azurerm_linux_virtual_machine.this.id'),
    });
    expect(file.schedules[0].machines).toBeUndefined();
    expect(messages).toEqual(saying('Give the module an output'));
  });
});

describe('adopting', () => {
  const adoptFile = ({ file }) => {
    const { files, notKept } = exportProject(read(file), { format: 'terraform', layout: 'embed' }, now);
    return { text: files.get('patchwindow_adopt.tf'), notKept };
  };

  it('records the right assignment for a machine that follows an unknown one', () => {
    const { file, messages } = imported(
      open + configuration() + assignment('var.x', 'a') + assignment(`"${vmId('db')}"`, 'b'),
      'moved',
    );
    expect(file.schedules[0].machines).toMatchObject([
      { adopt: { from: 'azurerm_maintenance_assignment_virtual_machine.b' } },
    ]);
    expect(messages).toEqual(saying('Keep its code'));
  });

  it('refuses to move some instances of a block and strand the others', () => {
    const code =
      open +
      configuration({ more: 'for_each = { a = "Day", b = var.x }', name: 'each.key', rule: 'each.value' });
    expect(() => imported(code, 'moved')).toThrow(
      'azurerm_maintenance_configuration.this["b"] cannot be adopted',
    );
    expect(imported(code, 'import').messages).toEqual(saying('dates are not known', 'stays in Azure'));
  });

  const resource = {
    type: 'Microsoft.Maintenance/maintenanceConfigurations',
    apiVersion: '2023-04-01',
    name: 'mc',
    location: 'westeurope',
    properties: {
      maintenanceScope: 'InGuestPatch',
      extensionProperties: { InGuestPatchMode: 'User' },
      maintenanceWindow: {
        startDateTime: '2027-01-01 22:00',
        duration: '02:00',
        timeZone: 'UTC',
        recurEvery: 'Day',
      },
    },
  };
  const template = JSON.stringify({
    $schema: 'https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#',
    resources: [resource],
  });

  it.each([
    [
      'azurerm_resource_group_template_deployment.d',
      `resource "azurerm_resource_group_template_deployment" "d" {
        resource_group_name = "rg"
        template_content    = <<-T
          ${template}
        T
      }`,
    ],
    [
      'azapi_resource.mc',
      `resource "azapi_resource" "mc" {
        type      = "${resource.type}@2023-04-01"
        name      = "mc"
        location  = "westeurope"
        parent_id = "/subscriptions/${subscription}/resourceGroups/rg"
        body      = ${JSON.stringify({ properties: resource.properties })}
      }`,
    ],
  ])('imports what %s made, and forgets that', (address, code) => {
    const { text, notKept } = adoptFile(imported(code, 'moved'));
    expect(notKept).toEqual([]);
    expect(text).toMatch(/import \{[^}]*maintenanceConfigurations\/mc"/);
    expect(text).toContain(`removed {\n  from = ${address}\n`);
  });

  it('imports what an ARM template made', () => {
    const { text } = adoptFile(imported({ 'azuredeploy.json': template }, 'moved'));
    expect(text).toContain(
      'format("%s/providers/Microsoft.Maintenance/maintenanceConfigurations/mc", data.azurerm_resource_group.patchwindow.id)',
    );
    expect(text).not.toContain('removed {');
  });
});
