import { FieldReader } from '../../code/dialects/field-reader';
import { azureIdOf, idPart } from '../../code/dialects/ids';
import { assignedMachineOf } from '../../code/dialects/machines';
import { reachOfPolicy } from '../../code/dialects/policy';
import { exemptionsFrom } from '../../code/dialects/policy-parts';
import { isPolicy } from '../../code/dialects/recognise';
import { readAssignments } from '../../code/dialects/targets';
import { environmentsAt, rootOfLink } from '../../code/own-links';
import { homeOf } from '../../code/read/home';
import { followsLogin, subscriptionOf } from '../../code/read/subscription';
import type { ResourceInstance, Root } from '../../code/resource-instance';
import { Unknown, type Datum } from '../../evaluate/datum';
import { masked } from '../../evaluate/datum-paths';
import { isKnown } from '../../schedule/field';
import { bitsOf, without } from './bits';
import type { Fleet } from './fleet';
import { matchHome } from './home';
import {
  anyOf,
  doubting,
  everyOf,
  matchFact,
  matchFilter,
  matchSubscription,
  possibleIn,
  type Match,
} from './match';
import { inEachEnvironment } from './naming';

// Which machines an assignment or a policy in the code takes in, whatever its schedule is.

export interface LinkContext {
  readonly fleet: Fleet;
  readonly roots: readonly Root[];
  /** Only one root has schedules, so what comes with the login is one subscription: `id`, or else the machines' only one. */
  readonly login: { readonly id: string | undefined } | undefined;
}

/** Where a link is deployed. Empty if that is taken to be the machines' only subscription, and null if it is unknown. */
export function subscriptionsOfLink({ roots, login }: LinkContext, link: ResourceInstance): string[] | null {
  const root = rootOfLink(roots, link);
  const own = (root && subscriptionOf(link, root)) ?? (followsLogin(link) ? login?.id : undefined);
  if (own) return [own.toLowerCase()];
  return login && link.provider?.isDefault !== false ? [] : null;
}

function matchMachine({ fleet, roots }: LinkContext, link: ResourceInstance, id: Datum): Match {
  const named = inEachEnvironment(fleet, environmentsAt(roots, rootOfLink(roots, link)?.path ?? ''), id);
  return named
    ? (named.unsure ?? { yes: bitsOf(named.certain ?? []), doubts: [] })
    : doubting('targets', fleet.all());
}

/** The machines in a management group, a subscription or a resource group, or the one machine. */
function matchLevel(context: LinkContext, policy: ResourceInstance, level: Datum): Match {
  const { fleet } = context;
  if (level === null && policy.kind === 'arm' && homeOf(policy).level !== 'above')
    return everyOf(
      matchSubscription(fleet, subscriptionsOfLink(context, policy)),
      matchHome(context, policy),
    );
  const id = azureIdOf(level);
  const text = masked(id);
  const isMachine =
    policy.type.startsWith('azurerm_resource_policy_') || /\/(virtualMachines|machines)\/[^/]+$/i.test(text);
  if (isMachine) return matchMachine(context, policy, level);
  const isInSubscription =
    /^\/subscriptions\//i.test(text) || /^azurerm_(subscription|resource_group)_/.test(policy.type);
  // The files do not say what lies in a management group. The code's own machines are taken to.
  if (!isInSubscription)
    return anyOf([{ yes: fleet.inCode(), doubts: [] }, doubting('policy-level', fleet.all())]);
  const subscription = idPart(id, 'subscriptions');
  const isOwn = level instanceof Unknown && level.cause.kind === 'reference';
  const inSubscription = matchSubscription(
    fleet,
    subscription ? [subscription] : isOwn ? subscriptionsOfLink(context, policy) : null,
  );
  if (!/\/resourceGroups\//i.test(text) && !policy.type.startsWith('azurerm_resource_group_'))
    return inSubscription;
  const group = idPart(id, 'resourceGroups');
  return everyOf(
    inSubscription,
    group ? matchFact(fleet, 'resourceGroup', [group]) : doubting('policy-level', fleet.all()),
  );
}

function matchPolicy(context: LinkContext, policy: ResourceInstance): Match {
  const { fleet } = context;
  const { level, excluded, filter } = reachOfPolicy(policy);
  const isWhole = (id: Datum): boolean => idPart(azureIdOf(id), 'subscriptions') !== undefined;
  const notScope = { ...policy, type: '' };
  // An exemption can expire, and takes back no assignment that the policy has made.
  const exempt = exemptionsFrom(policy, context.roots).map((exemption) =>
    doubting('policy-exemption', possibleIn(matchLevel(context, exemption, reachOfPolicy(exemption).level))),
  );
  const out = anyOf([
    ...excluded.map((id) =>
      isWhole(id) ? matchLevel(context, notScope, id) : doubting('policy-level', fleet.all()),
    ),
    ...exempt,
  ]);
  const taken = everyOf(
    matchLevel(context, policy, level),
    { yes: without(fleet.all(), possibleIn(out)), doubts: out.doubts },
    filter ? matchFilter(fleet, filter, 'anywhere') : doubting('targets', fleet.all()),
  );
  return policy.doubt ? doubting('targets', possibleIn(taken)) : taken;
}

export function matchLink(context: LinkContext, link: ResourceInstance): Match {
  const { fleet } = context;
  if (isPolicy(link)) return matchPolicy(context, link);
  const reader = new FieldReader({ key: '', unknowns: new Map(), secrets: new Map(), extras: [] }, link);
  const { scopes } = readAssignments(reader, [link], '', ({ doubt }) => doubt);
  if (scopes.length === 0)
    return link.doubt
      ? doubting('targets', fleet.all())
      : matchMachine(context, link, assignedMachineOf(link));
  return anyOf(
    scopes.map(({ field }) => {
      if (!isKnown(field)) return doubting('targets', fleet.all());
      const { subscriptions } = field.value;
      return everyOf(
        matchFilter(
          fleet,
          field.value,
          subscriptions.length > 0 ? subscriptions : subscriptionsOfLink(context, link),
        ),
        matchHome(context, link, field.value.resourceGroups),
      );
    }),
  );
}
