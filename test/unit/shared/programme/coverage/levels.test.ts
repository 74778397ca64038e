import { describe, expect, it } from 'vitest';
import { scopeInItsPlace } from '../../../../../shared/migrate/scope-home';
import { readMachineList } from '../../../../../shared/programme/coverage/list/read';
import { statusesOf } from '../../../../../shared/programme/coverage/status';
import { asBuilt, subscriptionId } from '../../../../support/bicep';
import { readFiles } from '../../../../support/folders';
import { now } from '../../../../support/projects';
import { workspaceIn } from '../../../../support/rewrite';

const listed = (name, resourceGroup) => ({
  name,
  resourceGroup,
  subscriptionId,
  location: 'westeurope',
  osType: 'Windows',
  patchMode: 'AutomaticByPlatform',
  bypassSafetyChecks: true,
  tags: { ring: 'prod' },
});
const machines = readMachineList(
  JSON.stringify([listed('app', 'rg-app'), listed('db', 'rg-db')]),
  'list.json',
);

function statesIn(files, inputs = { machines }) {
  const { programme, coverage } = workspaceIn(files, asBuilt(files, inputs));
  return Object.fromEntries(
    statusesOf(programme, coverage(), now).map(({ machine, state }) => [machine.name, state]),
  );
}

const scheduleId = `/subscriptions/${subscriptionId}/resourceGroups/rg-patch/providers/Microsoft.Maintenance/maintenanceConfigurations/mc`;
const builtIn = '/providers/Microsoft.Authorization/policyDefinitions/ba0df93e-e4ac-479a-aac2-134bbae39a1a';
const byPolicy = readFiles('test/fixtures/reading/assignment-by-policy')['main.tf'];
const platform = {
  'platform/main.tf': /resource "azurerm_maintenance_configuration"[^]*?\n}\n/.exec(byPolicy)[0],
};
const withPlatform = (files) => ({ ...platform, ...files });

const scope = (filter = {}) => ({
  type: 'Microsoft.Maintenance/configurationAssignments',
  apiVersion: '2023-04-01',
  name: 'prod',
  properties: {
    maintenanceConfigurationId: scheduleId,
    filter: { tagSettings: { tags: { ring: ['prod'] } }, ...filter },
  },
});
const policy = (more = {}) => ({
  type: 'Microsoft.Authorization/policyAssignments',
  apiVersion: '2024-04-01',
  name: 'prod',
  properties: {
    policyDefinitionId: builtIn,
    parameters: { maintenanceConfigurationResourceId: { value: scheduleId } },
    ...more,
  },
});
const template = (level, ...resources) => ({
  $schema: `https://schema.management.azure.com/schemas/2019-04-01/${level}Template.json#`,
  contentVersion: '1.0.0.0',
  resources,
});
const inArm = (level, ...resources) =>
  withPlatform({ 'main.json': JSON.stringify(template(level, ...resources)) });
const inGroup = (resourceGroup, ...resources) => ({
  type: 'Microsoft.Resources/deployments',
  name: 'inner',
  resourceGroup,
  properties: { template: template('deployment', ...resources) },
});
const asBicep = ({ type, apiVersion, ...body }) =>
  `resource ${type.replace(/.*\//, '')} '${type}@${apiVersion}' = ${JSON.stringify(body, null, 2)
    .replace(/"(\w+)":/g, '$1:')
    .replaceAll('"', "'")
    .replace(/,$/gm, '')}\n`;
const inBicep = (level, resource) =>
  withPlatform({ 'main.bicep': `targetScope = '${level}'\n${asBicep(resource)}` });
const inModule = (resource) =>
  withPlatform({
    'main.bicep':
      "targetScope = 'subscription'\nmodule inner 'inner.bicep' = {\n  name: 'inner'\n  scope: resourceGroup('rg-app')\n}\n",
    'inner.bicep': asBicep(resource),
  });

const both = (state) => ({ app: state, db: state });
const onlyApp = { app: 'covered', db: 'uncovered' };

describe.each([
  ['A dynamic scope', scope],
  ['A policy', policy],
])('%s reaches as far as its template is deployed', (_, link) => {
  it.each([
    ['a subscription in ARM', inArm('subscriptionDeployment', link()), both('covered')],
    ['a subscription in Bicep', inBicep('subscription', link()), both('covered')],
    ['a named group in ARM', inArm('subscriptionDeployment', inGroup('rg-app', link())), onlyApp],
    ['a named group in Bicep', inModule(link()), onlyApp],
    ['some group in ARM', inArm('deployment', link()), both('unknown')],
    ['some group in Bicep', inBicep('resourceGroup', link()), both('unknown')],
  ])('%s', (__, files, states) => {
    expect(statesIn(files)).toEqual(states);
  });

  it('takes in the machine of its own template, and not one that it deploys to another group', () => {
    const vm = (name) => ({
      type: 'Microsoft.Compute/virtualMachines',
      name,
      location: 'westeurope',
      tags: { ring: 'prod' },
      properties: {
        osProfile: {
          windowsConfiguration: {
            patchSettings: {
              patchMode: 'AutomaticByPlatform',
              automaticByPlatformSettings: { bypassPlatformSafetyChecksOnUserSchedule: true },
            },
          },
        },
      },
    });
    const files = inArm('deployment', link(), vm('own'), inGroup('rg-db', vm('other')));
    expect(statesIn(files, {})).toEqual({ own: 'covered', other: 'unknown' });
  });
});

it.each([
  ['a subscription', inBicep('subscription', scope()), [], both('covered')],
  ['a named group', inModule(scope()), ['rg-app'], onlyApp],
  [
    'the group in its filter',
    inArm('deployment', scope({ resourceGroups: ['rg-app'] })),
    ['rg-app'],
    onlyApp,
  ],
  ['some group', inArm('deployment', scope()), undefined, both('unknown')],
])('import and coverage agree on a scope that is assigned to %s', (_, files, groups, states) => {
  const [code] = workspaceIn(files, asBuilt(files)).inCode.schedules;
  const imported = scopeInItsPlace(code.schedule.scopes[0].value, code.attached[0].resource, code);
  expect(imported.resourceGroups).toEqual(groups);
  expect(statesIn(files)).toEqual(states);
});

describe('A policy leaves a machine unknown', () => {
  const inside = (code) => byPolicy.replace('  identity {', `${code}\n  identity {`);
  const exemption = (id) => `${byPolicy}
resource "azurerm_resource_group_policy_exemption" "app" {
  resource_group_id    = "/subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/rg-app"
  policy_assignment_id = ${id}
}\n`;
  const initiative = `${byPolicy.replace(/resource "azurerm_subscription_policy_assignment"[^]*/, '')}
resource "azurerm_policy_set_definition" "rings" {
  policy_definition_reference {
    policy_definition_id = "${builtIn}"
    parameter_values     = jsonencode({ maintenanceConfigurationResourceId = { value = azurerm_maintenance_configuration.mc.id } })
  }
}\n`;

  it.each([
    ['with a selector', inside('resource_selectors {\n name = "east"\n}')],
    ['with an override', inside('overrides {\n value = "Disabled"\n}')],
    ['that is exempt from it', exemption('azurerm_subscription_policy_assignment.patch.id')],
    ['inside an initiative', initiative],
    [
      'as a copy with its own parameters',
      byPolicy
        .replace(builtIn, '/providers/Microsoft.Authorization/policyDefinitions/own')
        .replace('maintenanceConfigurationResourceId', 'window'),
    ],
  ])('%s', (_, code) => {
    expect(statesIn({ 'main.tf': code }, {})).toEqual({ vm1: 'unknown' });
  });

  it('at a management group', () => {
    expect(statesIn(inBicep('managementGroup', policy()))).toEqual(both('unknown'));
  });

  it('but not one that is exempt from another policy', () => {
    const code = exemption('"/providers/Microsoft.Authorization/policyAssignments/locations"');
    expect(statesIn({ 'main.tf': code }, {})).toEqual({ vm1: 'covered' });
  });
});
