import type { Target } from '../../project/export-formats';
import { unique } from '../../support/collections';
import { attributes, block, ref, type BodyNode, type Item, type ValueNode } from '../../syntax/hcl/nodes';
import { printHcl } from '../../syntax/hcl/print';
import { adoptionBlocks, adoptionFiles, floorFor } from '../adoption/blocks';
import type { Claim } from '../adoption/claims';
import { placedFor, type Deployment, type ExportedFiles } from '../deployment';
import { webhooksOf } from '../event-values';
import { aliasOf, nameIn, providerOf } from './addresses';
import type { ExportedModule } from './brick';
import { callsOf } from './calls';
import { lookedUpGroups, resourceGroupLookup } from './places';
import { moduleReadme, rootReadme } from './readme';
import { otherSubscriptionsOf, subscriptionIdIn } from './scopes';
import { secretVariables } from './secrets';
import { offsetTables } from './zones';

const banner = '# Written by Patchwindow from patchwindow.json. Change that file and export again.\n\n';

/** The oldest azapi that all the Bricks work with. */
export const azapiFloor = '2.12.0';

function variable(name: string, description: string, sensitive?: true): Item {
  return block('variable', [name], attributes({ description, type: ref('string'), sensitive }));
}

/** Inputs for whatever the project's azure block leaves open, and for its secrets. */
function variables(deployment: Deployment, target: Target): Item[] {
  const needsGroup = lookedUpGroups(deployment, target).some(({ azure }) => !azure.resourceGroup);
  const needsAccount = deployment.schedules.some(
    (schedule) =>
      schedule.kind !== 'update-manager' && !placedFor(schedule, deployment).azure.automationAccount,
  );
  return [
    needsGroup &&
      variable(nameIn(target, 'resource_group_name'), 'The resource group that holds the schedules.'),
    needsAccount &&
      variable(nameIn(target, 'automation_account_name'), 'The Automation account in that group.'),
    ...[...webhooksOf(deployment.schedules), ...secretVariables(deployment, target)].map(
      ({ name, description }) => variable(nameIn(target, name), description, true),
    ),
  ].filter((item) => item !== false);
}

function azurermProvider(
  alias: string | undefined,
  id: ValueNode | undefined,
  register: readonly string[],
): Item {
  return block(
    'provider',
    ['azurerm'],
    attributes({ alias, subscription_id: id, resource_providers_to_register: register }),
    block('features', []),
  );
}

function providerSetup(deployment: Deployment, target: Target, floor: string): BodyNode {
  const { azure, schedules, keepsAzapi } = deployment;
  const usesAzurerm = providerOf(target) === 'azurerm';
  const usesAzapi = !usesAzurerm || keepsAzapi || callsOf(deployment, target).usesAzapi;
  const subscription_id = azure.subscriptionId ?? undefined;
  const services = schedules.map(({ kind }) =>
    kind === 'update-manager' ? 'Microsoft.Maintenance' : 'Microsoft.Automation',
  );
  const hasEvents = schedules.some(({ events }) => events.length > 0);
  const namespaces = unique([...services, ...(hasEvents ? ['Microsoft.EventGrid'] : [])]).sort();
  const aliases = (usesAzurerm ? otherSubscriptionsOf(deployment, target) : []).map((id) =>
    azurermProvider(aliasOf(id), subscriptionIdIn(target, id), ['Microsoft.Maintenance']),
  );
  const required = {
    azapi: usesAzapi ? { source: 'Azure/azapi', version: `>= ${azapiFloor}, < 3.0.0` } : undefined,
    azurerm: usesAzurerm
      ? { source: 'hashicorp/azurerm', version: `>= ${hasEvents ? '4.40.0' : '4.0.0'}, < 6.0.0` }
      : undefined,
  };
  return [
    block(
      'terraform',
      [],
      attributes({ required_version: `>= ${floor}` }),
      block('required_providers', [], attributes(required)),
    ),
    usesAzurerm && azurermProvider(undefined, subscription_id, namespaces),
    ...aliases,
    usesAzapi && block('provider', ['azapi'], attributes({ subscription_id })),
  ];
}

function moduleFiles(modules: readonly ExportedModule[]): [string, string][] {
  return [...new Map(modules.map((module) => [module.name, module])).values()].flatMap((module) =>
    [...module.files, ['README.md', moduleReadme(module)] as const].map(([file, text]): [string, string] => [
      `modules/${module.name}/${file}`,
      text,
    ]),
  );
}

/** The modules come under `modules/`, wherever the deployment says that its calls find them. */
export function emitTerraform(
  deployment: Deployment,
  target: Target,
  claims: readonly Claim[] = [],
): ExportedFiles {
  const { data, machines, calls, outputs, modules } = callsOf(deployment, target);
  const lookups = lookedUpGroups(deployment, target).map((place) => resourceGroupLookup(place, target));
  const main = [...lookups, ...calls];
  const inputs = variables(deployment, target);
  const zones = offsetTables(deployment, target);
  const adoption = adoptionBlocks(claims);
  const floor = floorFor(claims);
  // The user's own terraform block is not ours to change, and Terraform heeds every one.
  const ownFloor = floor !== null && block('terraform', [], attributes({ required_version: `>= ${floor}` }));
  const bodies: Readonly<Record<string, BodyNode>> =
    target.layout === 'embed'
      ? {
          'patching.tf': [...data, ...machines, ...inputs, ...main, ...outputs, ...zones],
          [adoptionFiles.embed]: [ownFloor, ...adoption],
        }
      : {
          'schedules.tf': data,
          'machines.tf': machines,
          'main.tf': main,
          'outputs.tf': outputs,
          'terraform.tf': providerSetup(deployment, target, floor ?? '1.5.0'),
          'variables.tf': inputs,
          'zones.tf': zones,
          [adoptionFiles.root]: adoption,
        };

  const files = new Map<string, string>();
  for (const [path, body] of Object.entries(bodies)) {
    if (body.some(Boolean)) files.set(path, banner + printHcl(body));
  }
  if (target.layout === 'root') files.set('README.md', rootReadme(deployment, target));
  return new Map([...files, ...moduleFiles(modules)]);
}
