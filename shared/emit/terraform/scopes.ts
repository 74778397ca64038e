import { attributes, block, code, comment, ref, unlessEmpty } from '../../hcl/nodes';
import type { Attributes, Body, Reference } from '../../hcl/nodes';
import { indexed, oneLine } from '../../hcl/print';
import type { CompleteSchedule } from '../../schedule/complete';
import { assignmentName, type Scope } from '../../schedule/model';
import { sortedBy, unique } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import { scopesBySubscription } from '../azure-values';
import type { Deployment, Target } from '../deployment';
import { shortHash } from '../identifier';
import { aliasOf, nameIn, scheduleLabels, scopeCall } from './addresses';
import { builtInBrick } from './brick';
import { localOf, moduleCall, type Family, type Section } from './family';
import { filterInput } from './inputs';

// Dynamic scopes are written once, in their schedule's entry, and made by one call for each subscription.
// So a scope that goes to another schedule keeps its address.

/** What the data calls a subscription. Null is the project's own. */
const shortNameOf = (subscription: string | null): string =>
  subscription === null ? 'home' : `sub_${shortHash(subscription)}`;

export const subscriptionIdIn = (target: Target, subscription: string): Reference =>
  ref(`${localOf(target, 'subscriptions').code}.${shortNameOf(subscription)}`);

/** Those with a scope, null for the project's own, in the order of their IDs. */
const subscriptionsWithScopes = rememberingEach(({ schedules, azure }: Deployment): (string | null)[] => {
  const groups = schedules
    .filter(({ kind }) => kind === 'update-manager')
    .map((schedule) => scopesBySubscription(schedule, azure.subscriptionId));
  const elsewhere = unique(groups.flatMap(({ others }) => others.map(([id]) => id))).sort();
  return groups.some(({ own }) => own.length > 0) ? [null, ...elsewhere] : elsewhere;
});

/** The subscriptions besides the project's own that have a call. A provider alias needs one to stay in use. */
export function otherSubscriptionsOf(deployment: Deployment, target: Target): string[] {
  const kept = deployment.keptSubscriptions.filter((id) => scopeCall(id, target).provider === 'azurerm');
  return unique([...subscriptionsWithScopes(deployment), ...kept])
    .filter((id) => id !== null)
    .filter((id) => id !== deployment.azure.subscriptionId)
    .sort();
}

/** Fewer than this are quicker to read where they stand. */
const leastForOneName = 3;

function scopeEntry(scope: Scope, { deployment, target }: Family): Attributes {
  const { subscriptionId } = deployment.azure;
  const names = unique(scope.subscriptions.map((id) => shortNameOf(id === subscriptionId ? null : id)));
  const isEverywhere =
    names.length >= leastForOneName && names.length === subscriptionsWithScopes(deployment).length;
  const listed = names.some((name) => name !== shortNameOf(null)) ? names : undefined;
  return {
    os_types: unlessEmpty(scope.osTypes),
    ...filterInput(scope),
    subscriptions: isEverywhere ? localOf(target, 'all_subscriptions') : listed,
  };
}

const inOrder = ({ scopes }: CompleteSchedule): Scope[] => sortedBy(scopes, ({ name }) => name);

/** By the names of their assignments. */
export function scopeEntries(schedule: CompleteSchedule, family: Family): Attributes {
  return Object.fromEntries(
    inOrder(schedule).map((scope) => [
      assignmentName(schedule.name, scope),
      oneLine(scopeEntry(scope, family)),
    ]),
  );
}

/** The original's filters, under the names that the extra run's assignments have. */
export function copiedScopes(run: CompleteSchedule, family: Family): Attributes {
  const original = family.originalOf(run);
  const filters = code(`${indexed(family.local('schedules'), original.name).code}.scopes`);
  const copies = inOrder(run);
  return Object.fromEntries(
    inOrder(original).map((scope, index) => [
      assignmentName(run.name, copies[index] ?? scope),
      indexed(filters, assignmentName(original.name, scope)),
    ]),
  );
}

/** Every scope with its schedule's ID. With several subscriptions, it is a map of those for each. */
function gathered(family: Family, isSpread: boolean): Body {
  const { target } = family;
  const id = `module.${scheduleLabels['update-manager']}[key].configuration.id`;
  const home = `["${shortNameOf(null)}"]`;
  const all = [
    `  for key, schedule in ${family.local('deployed').code} : {`,
    `    for name, scope in schedule.scopes : name => merge(scope, { configuration_id = ${id} })`,
    ...(isSpread ? [`    if contains(try(scope.subscriptions, ${home}), subscription)`] : []),
    '  }',
  ];
  const every = localOf(target, 'all_subscriptions').code;
  const value = isSpread
    ? code(`{ for subscription in ${every} : subscription => merge([`, ...all, ']...) }')
    : code('merge([', ...all, ']...)');
  return [
    comment(
      `The scopes of ${isSpread ? 'each subscription' : 'all schedules'} together, so that one which goes to another schedule keeps its address.`,
    ),
    block('locals', [], attributes({ [nameIn(target, 'scopes')]: value })),
  ];
}

export function scopeSection(family: Family): Section {
  const { deployment, target } = family;
  const inUse = subscriptionsWithScopes(deployment);
  const others = otherSubscriptionsOf(deployment, target);
  const isSpread = inUse.some((id) => id !== null);
  const scopes = localOf(target, 'scopes');
  const calls = [...(inUse.includes(null) ? [null] : []), ...others].map((id) => {
    const { label, provider } = scopeCall(id, target);
    const brick = builtInBrick(provider, 'scope');
    const alias = id !== null && provider === 'azurerm' ? ref(`azurerm.${aliasOf(id)}`) : undefined;
    const filters = isSpread ? ref(`${scopes.code}.${shortNameOf(id)}`) : scopes;
    const isEmpty = !inUse.includes(id);
    const inputs = {
      subscription_id: id !== null && provider === 'azapi' ? subscriptionIdIn(target, id) : undefined,
      scope_filters: isEmpty ? {} : filters,
    };
    const body: Body = [
      isEmpty &&
        comment('No scope is left in this subscription. The call stays so that the last can be destroyed.'),
      moduleCall(label, brick, deployment, { providers: alias && oneLine({ azurerm: alias }) }, inputs),
    ];
    return { brick, body };
  });
  const table = {
    [nameIn(target, 'subscriptions')]: Object.fromEntries(others.map((id) => [shortNameOf(id), id])),
    [nameIn(target, 'all_subscriptions')]: isSpread ? oneLine(inUse.map(shortNameOf)) : undefined,
  };
  const note = `Short names for the subscriptions. "${shortNameOf(null)}" holds the schedules, and every scope that names none.`;
  return {
    shared: others.length > 0 ? [comment(note), attributes(table)] : [],
    calls: [...(inUse.length > 0 ? gathered(family, isSpread) : []), ...calls.flatMap(({ body }) => body)],
    modules: calls.map(({ brick }) => brick),
  };
}
