import type { Target } from '../../project/export-formats';
import { homeProvider } from '../../project/export-roots';
import { sortedBy } from '../../support/collections';
import {
  attributes,
  block,
  code,
  ref,
  type Item,
  type Reference,
  type ValueNode,
} from '../../syntax/hcl/nodes';
import { placedFor, type Deployment } from '../deployment';
import { identifier, shortHash } from '../identifier';
import { nameIn, prefix, providerOf } from './addresses';

// The resource groups and Automation accounts that hold the schedules. A deployment here may be one from `placedFor`.

function ownResourceGroup({ azure }: Deployment, { layout }: Target): string | null {
  return layout === 'embed' ? azure.resourceGroupExpression : null;
}

/** azurerm minds the case of a group's name, so the hash tells two spellings apart. */
function lookupLabel({ azure: { resourceGroup: name }, isOtherGroup }: Deployment): string {
  return isOtherGroup && name ? `${prefix}_${identifier(name)}_${shortHash(name)}` : prefix;
}

export function resourceGroup(deployment: Deployment, target: Target): Reference {
  const type = providerOf(target) === 'azapi' ? 'azapi_resource' : 'azurerm_resource_group';
  return ref(ownResourceGroup(deployment, target) ?? `data.${type}.${lookupLabel(deployment)}`);
}

export function automationAccount({ azure }: Deployment, target: Target): ValueNode {
  return azure.automationAccount ?? ref(`var.${nameIn(target, 'automation_account_name')}`);
}

/** One view of the deployment for each group that holds a schedule, unless the user's own code makes it. */
export function lookedUpGroups(deployment: Deployment, target: Target): Deployment[] {
  const places = deployment.schedules
    .map((schedule) => placedFor(schedule, deployment))
    .filter((place) => !ownResourceGroup(place, target));
  return sortedBy(new Map(places.map((place) => [lookupLabel(place), place])).values(), lookupLabel);
}

export function resourceGroupLookup(deployment: Deployment, target: Target): Item {
  const { azure } = deployment;
  const name = azure.resourceGroup ?? ref(`var.${nameIn(target, 'resource_group_name')}`);
  if (providerOf(target) === 'azurerm') {
    const home = deployment.providers.get(homeProvider);
    const settings = attributes({ provider: home === undefined ? undefined : code(home), name });
    return block('data', ['azurerm_resource_group', lookupLabel(deployment)], settings);
  }
  const parent = azure.subscriptionId ? `/subscriptions/${azure.subscriptionId}` : undefined;
  const type = 'Microsoft.Resources/resourceGroups@2021-04-01';
  return block(
    'data',
    ['azapi_resource', lookupLabel(deployment)],
    attributes({ type, name, parent_id: parent }),
  );
}
