import type { CodeSchedule } from '../code/code-schedule';
import { isOwnLink } from '../code/own-links';
import { groupNameOf, homeOf } from '../code/read/home';
import type { ResourceInstance } from '../code/resource-instance';
import type { Scope } from '../schedule/model';
import { sameIgnoringCase } from '../support/spelling';
import { providerNameOf, subscriptionOf, subscriptionOfProvider } from './providers';

// An export assigns each scope to a subscription, wherever the code has assigned it.

/** The scope with the subscription of its provider, or why an export would give it other machines. */
export function scopeInItsPlace(
  scope: Scope,
  link: ResourceInstance | undefined,
  code: CodeSchedule,
): Scope | string {
  if (!link) return scope;
  const home = homeOf(link);
  const group = groupNameOf(home);
  const { resourceGroups, subscriptions } = scope;
  const staysInGroup =
    resourceGroups.length > 0 && resourceGroups.every((each) => !group || sameIgnoringCase(each, group));
  if (home.level === 'group' && !staysInGroup)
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
