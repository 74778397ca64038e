import { describe, expect, it } from 'vitest';
import { readMachineList } from '../../../../../shared/programme/coverage/list/read';
import { statusesOf } from '../../../../../shared/programme/coverage/status';
import { check } from '../../../../../shared/workspace/check';
import { load } from '../../../../../shared/workspace/load';
import { noContents } from '../../../../../shared/workspace/workspace';
import { maintenanceBlock, shown, sourceOf } from '../../../../support/code';
import { readFiles } from '../../../../support/folders';
import { now } from '../../../../support/projects';

const subscription = (number) => `00000000-0000-0000-0000-00000000000${number}`;
const groupId = (number, group) => `/subscriptions/${subscription(number)}/resourceGroups/${group}`;
const vmId = (name, number, group = 'app') =>
  `${groupId(number, group)}/providers/Microsoft.Compute/virtualMachines/${name}`;
const rows = [
  ['a', 1, 'app', 'prod'],
  ['b', 1, 'db', 'prod'],
  ['c', 1, 'app', 'dev'],
  ['d', 2, 'app', 'prod'],
];
const list = `id,location,osType,patchMode,bypassSafetyChecks,tags\n${rows.map(([name, number, group, ring]) => `${vmId(name, number, group)},uksouth,Linux,AutomaticByPlatform,true,ring=${ring}`).join('\n')}`;

const workspaceOf = (files, more = {}) => load({ ...noContents, source: sourceOf(files), ...more });
function statusesIn(files, more = {}) {
  const { programme, coverage } = workspaceOf(files, more);
  return statusesOf(programme, coverage(), now);
}
/** A letter for each of the four listed machines: covered, no schedule or unknown. */
const statesIn = (files, keys?) =>
  statusesIn(files, {
    machines: readMachineList(list, 'list.csv'),
    file: keys ? { formatVersion: 2, name: 'p', schedules: [], ...keys } : null,
  })
    .map(({ state }) => ({ covered: 'C', uncovered: '-', unknown: '?' })[state])
    .join('');

const provider = (id, alias = '') =>
  `provider "azurerm" {\n${alias && `alias = "${alias}"\n`}subscription_id = ${id}\n}\n`;
const pinned = (number) => provider(`"${subscription(number)}"`);
const mc = 'azurerm_maintenance_configuration.this.id';
const scope = (id = mc, more = '') => `resource "azurerm_maintenance_assignment_dynamic_scope" "s" {
name = "s"
${more}
maintenance_configuration_id = ${id}
filter {
tags {
tag = "ring"
values = ["prod"]
}
}
}
`;
const assignment = (id) =>
  `resource "azurerm_maintenance_assignment_virtual_machine" "a" {\nvirtual_machine_id = "${vmId('a', 1)}"\nmaintenance_configuration_id = ${id}\n}\n`;
const scoped = maintenanceBlock() + scope();

it.each(['assignment-by-policy', 'assignment-by-data-source'])('covers the machine of %s', (name) => {
  expect(statusesIn(readFiles(`test/fixtures/reading/${name}`))).toMatchObject([
    { machine: { name: 'vm1' }, state: 'covered', next: { start: Date.parse('2027-01-02T22:00Z') } },
  ]);
});

describe("a scope's subscription", () => {
  const azure = { azure: { subscriptionId: subscription(1) } };
  const twoRoots = { 'one/main.tf': scoped, 'two/main.tf': scoped };
  const given = (number) => ({ values: { 'env.ARM_SUBSCRIPTION_ID': subscription(number) } });
  it.each([
    ['is that of its provider block', pinned(2) + scoped, azure, '---C'],
    [
      'is that of its alias',
      pinned(1) +
        provider(`"${subscription(2)}"`, 'x') +
        maintenanceBlock() +
        scope(mc, 'provider = azurerm.x'),
      {},
      '---C',
    ],
    ["is the project's for the only root", scoped, azure, 'CC--'],
    [
      "is not the project's where a variable gives it",
      `variable "id" {}\n${provider('var.id')}${scoped}`,
      azure,
      '??-?',
    ],
    ["is not the project's for several roots", twoRoots, azure, '??-?'],
    ['can be given for each root', twoRoots, { roots: { one: given(1), two: given(2) } }, 'CC-C'],
  ])('%s', (_, files, keys, states) => {
    expect(statesIn(files, keys)).toBe(states);
  });

  it('leaves out a machine that the code creates in another', () => {
    const vm = 'resource "azurerm_linux_virtual_machine" "a" {\nname = "a"\ntags = { ring = "prod" }\n}\n';
    expect(statusesIn({ 'patch/main.tf': pinned(1) + scoped, 'app/main.tf': pinned(2) + vm })).toMatchObject([
      { state: 'uncovered' },
    ]);
  });
});

describe('a policy', () => {
  const builtIn =
    '"/providers/Microsoft.Authorization/policyDefinitions/ba0df93e-e4ac-479a-aac2-134bbae39a1a"';
  const parameters = (more) => `{ maintenanceConfigurationResourceId = { value = ${mc} }, ${more} }`;
  const prod = 'tagValues = { value = [{ key = "ring", value = "prod" }] }';
  const policy = (level, at, more = prod, definition = builtIn) =>
    `resource "azurerm_${level}_policy_assignment" "p" {\n${at}\npolicy_definition_id = ${definition}\nparameters = jsonencode(${parameters(more)})\n}\n`;
  const first = `subscription_id = "/subscriptions/${subscription(1)}"`;
  const data = (type, body = '') => `data "azurerm_${type}" "x" {\n${body}\n}\n`;
  it.each([
    ['on a subscription', policy('subscription', first), 'CC--'],
    [
      "on the provider's subscription",
      data('subscription') + policy('subscription', 'subscription_id = data.azurerm_subscription.x.id'),
      '---C',
    ],
    [
      'on a resource group',
      data('resource_group', 'name = "app"') +
        policy('resource_group', 'resource_group_id = data.azurerm_resource_group.x.id', ''),
      '---C',
    ],
    ['on a machine', policy('resource', `resource_id = "${vmId('b', 1, 'db')}"`), '-C--'],
    [
      'on a management group',
      policy(
        'management_group',
        'management_group_id = "/providers/Microsoft.Management/managementGroups/all"',
      ),
      '??-?',
    ],
    ['with exclusions', policy('subscription', `${first}\nnot_scopes = ["${groupId(1, 'db')}"]`), 'C---'],
    [
      'with any of two tags',
      policy('subscription', first, prod.replace('}]', '}, { key = "ring", value = "dev" }]')),
      'CCC-',
    ],
    ['for Windows', policy('subscription', first, 'operatingSystemTypes = { value = ["Windows"] }'), '----'],
    ['that is disabled', policy('subscription', first, 'effect = { value = "Disabled" }'), '----'],
    ['that is not enforced', policy('subscription', `${first}\nenforce = false`), '----'],
    [
      'that is found by its title',
      data('policy_definition', 'display_name = "Schedule recurring updates using Azure Update Manager"') +
        policy('subscription', first, prod, 'data.azurerm_policy_definition.x.id'),
      'CC--',
    ],
    [
      'of the user',
      policy('subscription', first, prod, '"/providers/Microsoft.Authorization/policySetDefinitions/own"'),
      '???-',
    ],
    [
      'in azapi',
      `resource "azapi_resource" "p" {\ntype = "Microsoft.Authorization/policyAssignments@2024-04-01"\nparent_id = "${groupId(1, 'app')}"\nbody = { properties = { policyDefinitionId = ${builtIn}, parameters = ${parameters(prod)} } }\n}\n`,
      'C---',
    ],
  ])('%s', (_, code, states) => {
    expect(statesIn(pinned(2) + maintenanceBlock() + code)).toBe(states);
  });
});

describe('an assignment by remote state', () => {
  const platform = (key) =>
    `terraform {\nbackend "azurerm" {\ncontainer_name = "state"\nkey = "${key}"\n}\n}\n${maintenanceBlock({}, { name: `"${key}"` })}output "ids" { value = { prod = ${mc} } }\n`;
  const app = (backend, config) =>
    `data "terraform_remote_state" "x" {\nbackend = "${backend}"\nconfig = { ${config} }\n}\n${assignment('data.terraform_remote_state.x.outputs.ids["prod"]')}`;
  const roots = {
    'one/main.tf': platform('one'),
    'two/main.tf': platform('two'),
    'near/main.tf': platform('near').replace(/^[^]*?\n}\n}\n/, ''),
  };
  it.each([
    [app('azurerm', 'container_name = "state", key = "two"'), 'covered', ['two']],
    [app('local', 'path = "../near/terraform.tfstate"'), 'covered', ['near']],
    [app('azurerm', 'container_name = "other", key = "two"'), 'unknown', []],
  ])('follows the backend: %#', (code, state, names) => {
    const [first, second] = statusesIn(
      { ...roots, 'app/main.tf': code },
      { machines: readMachineList(list, 'list.csv') },
    );
    expect([first.state, first.members.map(({ schedule }) => schedule.name), second.state]).toEqual([
      state,
      names,
      'uncovered',
    ]);
  });
});

describe('beside code that was not read', () => {
  const call = (source, inputs = '') => `module "m" {\nsource = "${source}"\n${inputs}\n}\n`;
  it.each([
    ['a syntax error', 'resource "a" {', 'CC??'],
    ['a private module', call('git::https://example.com/platform.git'), 'CC??'],
    ['a module outside the folder', call('../../elsewhere'), 'CC??'],
    ['a module that calls itself', call('./'), 'CC??'],
    [
      'a machine module that is given a schedule',
      call(
        'Azure/avm-res-compute-virtualmachine/azurerm',
        'maintenance_configuration_resource_ids = { a = "x" }',
      ),
      'CC??',
    ],
    ['a machine module that is given none', call('Azure/avm-res-compute-virtualmachine/azurerm'), 'CC--'],
    ['a module for names', call('Azure/naming/azurerm'), 'CC--'],
    ['a private module for networks', call('git::https://example.com/modules.git//network?ref=v1'), 'CC--'],
    ['a module for networks outside the folder', call('../../vnet'), 'CC--'],
    ['a module for another cloud', call('terraform-aws-modules/eks/aws'), 'CC--'],
    [
      'a scope of a schedule that is kept elsewhere',
      pinned(2) + scope('"/x/maintenanceConfigurations/central"'),
      'CC-?',
    ],
  ])('%s', (_, code, states) => {
    expect(statesIn({ 'patch/main.tf': pinned(1) + scoped, 'other/main.tf': code })).toBe(states);
  });

  it('says what was not read, in place of calling a machine uncovered', () => {
    const workspace = workspaceOf(
      { 'main.tf': scoped + call('acme/platform/azurerm') },
      { machines: readMachineList(list, 'list.csv') },
    );
    const findings = check(workspace, now);
    expect(findings.map(({ code }) => code)).not.toContain('machine-uncovered');
    expect(findings.map(({ message }) => message).join()).toMatch(
      /whether c will be patched.*main.tf:\d+: module.m .*terraform init/,
    );
  });

  it('does not call a machine covered by a schedule that may not exist', () => {
    const counted = `variable "on" {}\n${maintenanceBlock({}, { count: 'var.on ? 1 : 0' })}`;
    expect(statesIn(counted + assignment('azurerm_maintenance_configuration.this[0].id'))).toBe('?---');
  });

  it('takes a schedule whose updates are unknown to patch what it is assigned', () => {
    const unknown = maintenanceBlock().replace(
      /linux \{.*/,
      'dynamic "linux" {\nfor_each = var.linux\ncontent {}\n}',
    );
    expect(statesIn(`variable "linux" {}\n${unknown}${assignment(mc)}`)).toMatch(/^[C?]---$/);
  });

  it('leaves out the machines and faults of an example that has nothing to do with patching', () => {
    const example = `resource "azurerm_linux_virtual_machine" "x" { name = "x" }\n${call('acme/platform/azurerm')}`;
    expect(statesIn({ 'main.tf': pinned(1) + scoped, 'examples/vm/main.tf': example })).toBe('CC--');
  });
});

it.each([
  ['"2027-01-01 22:00" : "2027-01-02 22:00"', ['2027-01-03T22:00:00+00:00', '2027-01-10T22:00:00+00:00']],
  ['"2027-01-01 22:00" : "2027-01-01 23:00"', []],
])('knows the time of day of %s only if both agree', (sides, runs) => {
  expect(
    shown(`variable "late" {}\n${maintenanceBlock({ start_date_time: `var.late ? ${sides}` })}`).runs,
  ).toEqual(runs);
});
