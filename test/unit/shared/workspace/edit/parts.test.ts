import { describe, expect, it } from 'vitest';
import { objectionsInWords } from '../../../../../shared/workspace/effect/objection';
import {
  armMaintenance,
  assignment,
  automation,
  dynamicScope,
  jobSchedule,
  maintenance,
  vm,
} from '../../../../support/dialect-samples';
import { added, line, removed, rewritten, scheduleIn } from '../../../../support/rewrite';

const tf = (...parts) => ({ 'main.tf': parts.join('') });
const looped = (over, id) => `
resource "azurerm_maintenance_assignment_virtual_machine" "all" {
  for_each = ${over}

  location                     = "westeurope"
  maintenance_configuration_id = azurerm_maintenance_configuration.prod.id
  virtual_machine_id           = ${id}
}
`;
const overSet = looped(`toset([\n    "${vm('db')}",\n    "${vm('app')}",\n  ])`, 'each.value');
const overMap = looped(`{\n    db = "${vm('db')}"\n  }`, 'each.value');
const machineBlock = (label, location, id) => [
  `resource "azurerm_maintenance_assignment_virtual_machine" "${label}" {`,
  `location = ${location}`,
  'maintenance_configuration_id = azurerm_maintenance_configuration.prod.id',
  `virtual_machine_id = ${id}`,
  '}',
];
const server = '\nresource "azurerm_linux_virtual_machine" "web" {}\n';
const byReference = 'machines+={"key":"web","expression":"azurerm_linux_virtual_machine.web.id"}';
const ownLocation = 'azurerm_maintenance_configuration.prod.location';

describe('machines, scopes and runbooks', () => {
  it.each([
    [
      'a first machine',
      tf(maintenance),
      `machines+=${vm('web')}`,
      added('', ...machineBlock('prod_web', ownLocation, `"${vm('web')}"`)),
    ],
    [
      'a machine of the same code',
      tf(maintenance, server),
      byReference,
      added(...machineBlock('prod_web', ownLocation, 'azurerm_linux_virtual_machine.web.id'), ''),
    ],
    ['a machine in a set', tf(maintenance, overSet), `machines+=${vm('web')}`, added(`"${vm('web')}",`)],
    ['a machine out of a set', tf(maintenance, overSet), 'machines-=db', removed(`"${vm('db')}",`)],
    [
      'a reference in a map',
      tf(maintenance, overMap, server),
      byReference,
      added('web = azurerm_linux_virtual_machine.web.id'),
    ],
    [
      'another machine',
      tf(maintenance, assignment),
      `machines=${vm('web')}`,
      line(`virtual_machine_id = "«${vm('db')}→${vm('web')}»"`),
    ],
    [
      'its region',
      tf(maintenance, assignment),
      'machines.0.location=uksouth',
      line('location = "«westeurope→uksouth»"'),
    ],
    [
      'no machine',
      tf(maintenance, assignment),
      'machines=',
      removed('', ...machineBlock('db', '"westeurope"', `"${vm('db')}"`)),
    ],
    [
      "a tag's values",
      tf(maintenance, dynamicScope),
      'scopes.0.tags.ring+=live',
      line('values = ["prod"«→, "live"»]'),
    ],
    [
      'an operator',
      tf(maintenance, dynamicScope),
      'scopes.0.tagOperator=All',
      line('tag_filter = "«Any→All»"'),
    ],
    ["a scope's name", tf(maintenance, dynamicScope), 'scopes.0.name=app', line('name = "prod-«web→app»"')],
    [
      'a second tag',
      tf(maintenance, dynamicScope),
      'scopes.0.tags.os=linux',
      added('', 'tags {', 'tag = "os"', 'values = ["linux"]', '}'),
    ],
    [
      'a runbook',
      tf(automation, jobSchedule),
      'runbook.name=Reboot',
      line('runbook_name = "«Patch→Reboot»"'),
    ],
    [
      'its parameters',
      tf(automation, jobSchedule),
      'runbook.parameters.ring=dev',
      line('parameters = { ring = "«prod→dev»" }'),
    ],
  ])('writes %s', (_, files, edit, diff) => {
    expect(rewritten(files, edit).diff).toEqual(diff);
  });

  it('takes the operator away with the last tag, because azurerm refuses it alone', () => {
    const { after } = rewritten(tf(maintenance, dynamicScope), 'scopes.0.tags=');
    expect(after['main.tf']).toContain('  filter {\n    locations = ["westeurope"]\n  }\n');
  });

  it.each([
    [maintenance, 'scopes+={"name":"db","osTypes":["Linux"],"tags":{"role":["db"]}}', 'scopes-=db'],
    [maintenance + dynamicScope, 'scopes+={"name":"db","resourceGroups":["db"]}', 'scopes-=db'],
    [maintenance + assignment, `machines+=${vm('web')}`, 'machines-=web'],
    [automation, 'runbook={"name":"Patch","runOn":"workers"}', 'runbook='],
  ])('adds a resource and takes it away again (%#)', (code, add, remove) => {
    const { after } = rewritten(tf(code), add);
    expect(scheduleIn(after).attached).toHaveLength(scheduleIn(tf(code)).attached.length + 1);
    expect(rewritten(after, remove).after).toEqual(tf(code));
  });
});

const inModule = {
  'modules/window/main.tf': `variable "name" {}\n\n${maintenance.replace('= "prod"', '= var.name')}${assignment}`,
};
const call = (name) => `module "${name}" {\n  source = "./modules/window"\n  name   = "${name}"\n}\n`;
const loop = (...keys) => `module "window" {
  source   = "./modules/window"
  for_each = toset([${keys.map((key) => `"${key}"`).join(', ')}])
  name     = "mc-\${each.key}"
}
`;
const withLock = {
  'modules/window/main.tf': `${inModule['modules/window/main.tf']}
resource "azurerm_management_lock" "this" {
  scope = azurerm_maintenance_configuration.prod.id
}
`,
};
const indexed = (...keys) => `locals {
  rings = [${keys.map((key) => `"${key}"`).join(', ')}]
}
${maintenance.replace('name                     = "prod"', 'for_each = toset(local.rings)\n  name = each.key')}
${dynamicScope
  .replace(
    'name                         = "prod-web"',
    'count = length(local.rings)\n  name = local.rings[count.index]',
  )
  .replace('prod.id', 'prod[local.rings[count.index]].id')}`;
const remove = { kind: 'remove' };
const copyAs = (name) => ({ kind: 'duplicate', name });

describe('a whole schedule', () => {
  it.each([
    ['a resource', tf(automation, '\n', maintenance, assignment, dynamicScope), 'prod', automation],
    ['a module call', { ...inModule, ...tf(call('a'), '\n', call('b')) }, 'a', call('b')],
    ['a for_each entry', { ...inModule, ...tf(loop('a', 'b')) }, 'mc-a', loop('b')],
    [
      'the call of a module that makes more',
      { ...withLock, ...tf(call('a'), '\n', automation) },
      'a',
      automation,
    ],
  ])('is removed as %s, with its assignments', (_, files, name, left) => {
    const { after, moved } = rewritten(files, remove, name);
    expect(after).toEqual({ ...files, 'main.tf': left });
    expect(moved).toEqual([]);
  });

  it('is not removed unasked where that gives the scopes of another schedule other indexes', () => {
    const { after, objections } = rewritten(tf(indexed('a', 'b')), remove, 'a');
    expect(after).toEqual(tf(indexed('b')));
    expect(objectionsInWords(objections)).toMatch(
      /^b would change in Azure. The dynamic scope .* is replaced, because the Terraform address changes/,
    );
  });

  it('leaves a module as it is when its only call goes', () => {
    const { after } = rewritten({ ...inModule, ...tf(automation, '\n', call('a')) }, remove, 'a');
    expect(after).toEqual({ ...inModule, ...tf(automation) });
  });

  it.each([
    [
      'a resource',
      tf(maintenance, '\noutput "id" {\n  value = azurerm_maintenance_configuration.prod.id\n}\n'),
      'prod',
      30,
    ],
    ['a module call', { ...inModule, ...tf(call('a'), '\noutput "id" {\n  value = module.a\n}\n') }, 'a', 7],
    [
      'an entry',
      { ...inModule, ...tf(loop('a', 'b'), '\noutput "id" {\n  value = module.window["a"]\n}\n') },
      'mc-a',
      8,
    ],
  ])('stays while other code points at %s', (_, files, name, at) => {
    expect(() => rewritten(files, remove, name)).toThrow(`main.tf:${at}`);
  });

  it.each([
    ['a module call', { ...inModule, ...tf(call('a')) }, 'b', `${call('a')}\n${call('b')}`],
    ['a for_each entry', { ...inModule, ...tf(loop('a')) }, 'mc-b', loop('a', 'b')],
  ])('is copied as %s', (_, files, name, text) => {
    const { after, moved } = rewritten(files, copyAs(name));
    expect(after).toEqual({ ...files, 'main.tf': text });
    expect(moved).toEqual([]);
  });

  it('is copied as a resource, with assignments that point at the copy', () => {
    const files = tf(maintenance, overSet, dynamicScope);
    const { after, diff } = rewritten(files, copyAs('test-1'));
    const [original, copy] = ['prod', 'test-1'].map((name) => scheduleIn(after, name));
    expect(diff.filter((each) => each.startsWith('-'))).toEqual([]);
    expect(copy.resource.address).toBe('azurerm_maintenance_configuration.test_1');
    expect(copy.entry).toEqual({ ...original.entry, name: 'test-1' });
    expect(copy.attached.at(-1).resource.body.name).toBe('test-1-web');
  });

  it('takes no machine of the same module along', () => {
    const module = withLock['modules/window/main.tf'] + server;
    const files = { 'modules/window/main.tf': module, ...tf(call('a')) };
    expect(() => rewritten(files, remove)).toThrow(
      /^main.tf:1: This also makes module.a.azurerm_linux_virtual_machine.web/,
    );
  });

  it('stays while a template points at it', () => {
    const id = "[resourceId('Microsoft.Maintenance/maintenanceConfigurations', 'prod')]";
    const template = JSON.stringify(
      { ...JSON.parse(armMaintenance), outputs: { id: { type: 'string', value: id } } },
      null,
      2,
    );
    expect(() => rewritten({ 'azuredeploy.json': template }, remove)).toThrow(
      /^azuredeploy.json:\d+: This still refers/,
    );
  });

  it('is copied and removed in a template', () => {
    const files = { 'azuredeploy.json': armMaintenance };
    const { after } = rewritten(files, copyAs('test'));
    expect(JSON.parse(after['azuredeploy.json']).resources.map(({ name }) => name)).toEqual(['prod', 'test']);
    const back = rewritten(after, remove, 'test');
    expect(back.after).toEqual(files);
    expect(back.notes).toEqual([expect.stringContaining('leaves the schedule running')]);
  });
});
