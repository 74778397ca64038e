import { Unknown, type Datum } from '../../evaluate/datum';
import { datumAt, isSet, masked } from '../../evaluate/datum-paths';
import { azureIdOf, idPart } from '../dialects/ids';
import type { DeploymentLevel, ResourceInstance } from '../resource-instance';

// A scope or a policy reaches no further than the subscription or the resource group that it is assigned to.

export interface Home {
  readonly level: DeploymentLevel;
  /** At the level of a group: its name. Null for the one that the root template is deployed to. */
  readonly group?: Datum;
}

function homeNamedBy(given: Datum): Home {
  const id = azureIdOf(given);
  if (/\/resourceGroups\//i.test(masked(id)))
    return { level: 'group', group: idPart(id, 'resourceGroups') ?? given };
  if (/^\/subscriptions\//i.test(masked(id))) return { level: 'subscription' };
  if (!(id instanceof Unknown) || /managementGroups/i.test(masked(id))) return { level: 'above' };
  // What cannot be told is taken for the narrowest.
  return id.cause.kind === 'reference' && /subscription|client_config/.test(id.cause.address)
    ? { level: 'subscription' }
    : { level: 'group', group: given };
}

function homeInside(deployment: ResourceInstance): Home {
  const at = (key: string): Datum => datumAt(deployment.body, [key]);
  const group = at('resourceGroup') ?? at('resource_group_name');
  if (isSet(group)) return { level: 'group', group };
  if (isSet(at('parent_id'))) return homeNamedBy(at('parent_id'));
  if (deployment.kind !== 'arm')
    return { level: /subscription/.test(deployment.type) ? 'subscription' : 'above' };
  if (isSet(at('scope'))) return { level: 'above' };
  const around = homeAround(deployment);
  // Only a deployment above a group has a location.
  const leaves = isSet(at('subscriptionId')) || (around.level === 'group' && isSet(at('location')));
  return leaves ? { level: 'subscription' } : around;
}

/** Where the template that declares it is deployed. */
export function homeAround({ parent, templateLevel = 'group' }: ResourceInstance): Home {
  if (parent && parent.kind !== 'module') return homeInside(parent);
  return templateLevel === 'group' ? { level: 'group', group: null } : { level: templateLevel };
}

/** What an assignment is assigned to. azurerm assigns each dynamic scope to a subscription. */
export function homeOf(link: ResourceInstance): Home {
  if (link.kind !== 'arm') return { level: 'subscription' };
  const id = ['parentId', 'id', 'scope'].map((key) => datumAt(link.body, [key])).find(isSet);
  if (id === undefined) return homeAround(link);
  const home = homeNamedBy(id);
  // `resourceGroup()` is the template's own.
  const isOwn = home.group instanceof Unknown && !isSet(datumAt(link.body, ['parentId']));
  return isOwn && homeAround(link).level === 'group' ? homeAround(link) : home;
}

export const groupNameOf = ({ group }: Home): string | undefined =>
  typeof group === 'string' ? group : undefined;
