import { attributes, block, comment, ref, type Body, type Item } from '../../hcl/nodes';
import { printHcl } from '../../hcl/print';
import { firstExportedYear } from '../../project/read/project';
import { sortedBy, unique } from '../../support/collections';
import { formatOffset, isoWallTime } from '../../time/format';
import { periodsBetween, type Zone } from '../../time/zone';
import { zoneTableVersion } from '../../time/zone-names';
import { adoptionBlocks, adoptionFiles, floorFor } from '../adoption/blocks';
import type { Claim } from '../adoption/claims';
import { placedFor, type Deployment, type Files, type Target } from '../deployment';
import { webhooksOf } from '../event-values';
import type { Module } from './brick';
import {
  aliasOf,
  callsOf,
  offsetsLocalOf,
  lookupLabel,
  ownResourceGroup,
  providerOf,
  variableName,
  type Calls,
} from './calls';
import { moduleReadme, rootReadme } from './readme';

const banner = '# Written by Patchwindow from patchwindow.json. Change that file and export again.\n\n';

function variable(name: string, description: string, sensitive?: true): Item {
  return block('variable', [name], attributes({ description, type: ref('string'), sensitive }));
}

/** One view of the deployment for each group that holds a schedule, unless the user's own code makes it. */
function lookedUpGroups(deployment: Deployment, target: Target): Deployment[] {
  const places = deployment.schedules
    .map((schedule) => placedFor(schedule, deployment))
    .filter((place) => !ownResourceGroup(place, target));
  return sortedBy(new Map(places.map((place) => [lookupLabel(place), place])).values(), lookupLabel);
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
      variable(variableName('resource_group_name', target), 'The resource group that holds the schedules.'),
    needsAccount &&
      variable(variableName('automation_account_name', target), 'The Automation account in that group.'),
    ...webhooksOf(deployment.schedules).map(({ name, description }) =>
      variable(variableName(name, target), description, true),
    ),
  ].filter((item) => item !== false);
}

function resourceGroupLookup(deployment: Deployment, target: Target): Item {
  const { resourceGroup, subscriptionId } = deployment.azure;
  const name = resourceGroup ?? ref(`var.${variableName('resource_group_name', target)}`);
  if (providerOf(target) === 'azurerm')
    return block('data', ['azurerm_resource_group', lookupLabel(deployment)], attributes({ name }));
  const parent = subscriptionId ? `/subscriptions/${subscriptionId}` : undefined;
  const type = 'Microsoft.Resources/resourceGroups@2021-04-01';
  return block(
    'data',
    ['azapi_resource', lookupLabel(deployment)],
    attributes({ type, name, parent_id: parent }),
  );
}

function offsetTables(zones: readonly Zone[], horizonYear: number): Body {
  if (zones.length === 0) return [];
  const [from, until] = [Date.UTC(firstExportedYear, 0), Date.UTC(horizonYear + 1, 0)];
  const utc = (instant: number): string => `${isoWallTime(instant)}:00Z`;
  const tables = sortedBy(unique(zones), ({ name }) => name).map((zone) => {
    const changes = periodsBetween(zone, from, until).map(
      (period) => [utc(period.from), formatOffset(period.offsetMinutes)] as const,
    );
    return attributes({ [offsetsLocalOf(zone)]: { until: utc(until), from: Object.fromEntries(changes) } });
  });
  return [
    comment(
      `UTC offsets from IANA release ${zoneTableVersion}. A newer or longer table changes no resource.`,
    ),
    block('locals', [], ...tables),
  ];
}

function providerSetup(deployment: Deployment, target: Target, calls: readonly Calls[], floor: string): Body {
  const { azure, schedules } = deployment;
  const usesAzurerm = providerOf(target) === 'azurerm';
  const usesAzapi = !usesAzurerm || calls.some((each) => each.usesAzapi);
  const subscription_id = azure.subscriptionId ?? undefined;
  const services = schedules.map(({ kind }) =>
    kind === 'update-manager' ? 'Microsoft.Maintenance' : 'Microsoft.Automation',
  );
  const hasEvents = schedules.some(({ events }) => events.length > 0);
  const namespaces = unique([...services, ...(hasEvents ? ['Microsoft.EventGrid'] : [])]).sort();
  const azurerm = (
    alias: string | undefined,
    subscription: string | undefined,
    register: readonly string[],
  ): Item =>
    block(
      'provider',
      ['azurerm'],
      attributes({ alias, subscription_id: subscription, resource_providers_to_register: register }),
      block('features', []),
    );
  const inUse = new Set(calls.flatMap(({ aliases }) => aliases));
  const kept = usesAzurerm ? deployment.keptSubscriptions.filter((id) => id !== azure.subscriptionId) : [];
  const aliases = unique([...inUse, ...kept])
    .sort()
    .flatMap((id) => [
      !inUse.has(id) &&
        comment(
          'Kept so that its last scope can be destroyed. After that, take it out of azure.otherSubscriptions.\ntflint-ignore: terraform_unused_declarations',
        ),
      azurerm(aliasOf(id), id, ['Microsoft.Maintenance']),
    ]);
  const required = {
    azapi: usesAzapi ? { source: 'Azure/azapi', version: '>= 2.0.0, < 3.0.0' } : undefined,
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
    usesAzurerm && azurerm(undefined, subscription_id, namespaces),
    ...aliases,
    usesAzapi && block('provider', ['azapi'], attributes({ subscription_id })),
  ];
}

function moduleFiles(modules: readonly Module[]): [string, string][] {
  return [...new Map(modules.map((module) => [module.name, module])).values()].flatMap((module) =>
    [...module.files, ['README.md', moduleReadme(module)] as const].map(([file, text]): [string, string] => [
      `modules/${module.name}/${file}`,
      text,
    ]),
  );
}

export function emitTerraform(deployment: Deployment, target: Target, claims: readonly Claim[] = []): Files {
  const calls = callsOf(deployment, target);
  const lookups = lookedUpGroups(deployment, target).map((place) => resourceGroupLookup(place, target));
  const main = [...lookups, ...calls.flatMap(({ body }) => body)];
  const inputs = variables(deployment, target);
  const zones = offsetTables(
    calls.flatMap(({ zone }) => zone ?? []),
    deployment.horizonYear,
  );
  const adoption = adoptionBlocks(claims);
  const floor = floorFor(claims);
  // The user's own terraform block is not ours to change, and Terraform heeds every one.
  const ownFloor = floor !== null && block('terraform', [], attributes({ required_version: `>= ${floor}` }));
  const bodies: Readonly<Record<string, Body>> =
    target.layout === 'embed'
      ? { 'patching.tf': [...inputs, ...main, ...zones], [adoptionFiles.embed]: [ownFloor, ...adoption] }
      : {
          'main.tf': main,
          'terraform.tf': providerSetup(deployment, target, calls, floor ?? '1.5.0'),
          'variables.tf': inputs,
          'zones.tf': zones,
          [adoptionFiles.root]: adoption,
        };

  const files = new Map<string, string>();
  for (const [path, body] of Object.entries(bodies)) {
    if (body.some(Boolean)) files.set(path, banner + printHcl(body));
  }
  if (target.layout === 'root') files.set('README.md', rootReadme(deployment, target));
  return new Map([...files, ...moduleFiles(calls.flatMap(({ modules }) => modules))]);
}
