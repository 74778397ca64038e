import { findNodeAtLocation } from 'jsonc-parser';
import type { CodeSchedule } from '../code/code-schedule';
import { idPart } from '../code/dialects/ids';
import { isOwnLink } from '../code/own-links';
import { isSavedFromAzure } from '../code/read/saved-resource';
import type { ResourceInstance } from '../code/resource-instance';
import { Unknown, type Datum } from '../evaluate/datum';
import { datumAt, isSet, masked } from '../evaluate/datum-paths';
import { jsonTreeOf } from '../evaluate/terraform/json-syntax';
import type { Source } from '../modules/tree/tree';
import type { Scope } from '../schedule/model';
import { sameIgnoringCase } from '../support/spelling';
import { providerNameOf, subscriptionOf, subscriptionOfProvider } from './providers';

// A scope reaches no further than the subscription or group that it is assigned to. An export assigns each to a subscription.

/** Null stands for a group whose name is not known, and undefined for a subscription. */
type Group = string | null | undefined;

const groupNamed = (name: Datum): Group => (typeof name === 'string' ? name : null);

function groupOfId(id: Datum): Group {
  if (/\/resourceGroups\//i.test(masked(id))) return idPart(id, 'resourceGroups') ?? null;
  if (!(id instanceof Unknown) || /^\/subscriptions\//i.test(masked(id))) return undefined;
  return id.cause.kind === 'reference' && /subscription|client_config/.test(id.cause.address)
    ? undefined
    : null;
}

function isAboveGroups(template: string): boolean {
  const tree = jsonTreeOf(template);
  const schema: unknown = 'type' in tree && findNodeAtLocation(tree, ['$schema'])?.value;
  return /(subscription|managementGroup|tenant)DeploymentTemplate/i.test(String(schema));
}

function groupOfDeployment(deployment: ResourceInstance | null, template: string): Group {
  if (!deployment) return isAboveGroups(template) ? undefined : null;
  const at = (key: string): Datum => datumAt(deployment.body, [key]);
  const name = at('resourceGroup') ?? at('resource_group_name');
  if (name !== null) return groupNamed(name);
  if (at('parent_id') !== null) return groupOfId(at('parent_id'));
  // Only a deployment above a group has a location.
  if (deployment.kind !== 'arm' || isSet(at('location')) || isSet(at('subscriptionId'))) return undefined;
  return groupOfDeployment(deployment.parent, template);
}

function groupHolding(link: ResourceInstance, { root }: CodeSchedule, source: Source | undefined): Group {
  if (link.kind !== 'arm') return undefined;
  const id = ['parentId', 'id', 'scope'].map((key) => datumAt(link.body, [key])).find(isSet);
  if (id !== undefined || isSavedFromAzure(root, link)) return groupOfId(id ?? null);
  const template = source?.files.get(root.path);
  return link.parent || template !== undefined ? groupOfDeployment(link.parent, template ?? '') : undefined;
}

/** The scope with the subscription of its provider, or why an export would give it other machines. */
export function scopeInItsPlace(
  scope: Scope,
  link: ResourceInstance | undefined,
  code: CodeSchedule,
  source: Source | undefined,
): Scope | string {
  if (!link) return scope;
  const group = groupHolding(link, code, source);
  const { resourceGroups, subscriptions } = scope;
  const staysInGroup =
    resourceGroups.length > 0 && resourceGroups.every((each) => !group || sameIgnoringCase(each, group));
  if (group !== undefined && !staysInGroup)
    return `It is assigned to ${group ? `the resource group ${group}` : 'a resource group whose name is not known'}, and an exported scope would reach beyond that. Make that group its filter's only resource group.`;
  const isBeside = isOwnLink(code, link) && providerNameOf(link) === providerNameOf(code.resource);
  const subscription = subscriptionOfProvider(link);
  if (link.kind !== 'terraform' || subscriptions.length > 0) return scope;
  if (subscription && subscription !== subscriptionOf(code))
    return { ...scope, subscriptions: [subscription] };
  return subscription || isBeside
    ? scope
    : `The subscription of its provider, ${providerNameOf(link)}, is not known. Give its subscription_id with --var or --var-file.`;
}
