import type { Target } from '../../project/export-formats';
import { resourceTypesOf, scopesBySubscription } from '../../schedule/azure-values';
import type { CompleteSchedule } from '../../schedule/complete';
import { assignmentName, soleTypeOf, type Scope } from '../../schedule/model';
import { groupBy, sortedBy, unique } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import { attributes, block, call, code, comment, ref, unlessEmpty } from '../../syntax/hcl/nodes';
import type { Attributes, BodyNode, Reference } from '../../syntax/hcl/nodes';
import { indexed, oneLine } from '../../syntax/hcl/print';
import type { Deployment } from '../deployment';
import { shortHash } from '../identifier';
import { aliasOf, nameIn, scheduleLabels, scopeCall } from './addresses';
import { builtInBrick } from './brick';
import { localOf, moduleCall, passing, type Family, type RootSection } from './family';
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
  const kept = deployment.keptSubscriptions.filter(
    (id) => scopeCall(id, deployment, target).provider === 'azurerm',
  );
  return unique([...subscriptionsWithScopes(deployment), ...kept])
    .filter((id) => id !== null)
    .filter((id) => id !== deployment.azure.subscriptionId)
    .sort();
}

/** Fewer than this are quicker to read where they stand. */
const leastForOneName = 3;

function shortNamesOf({ subscriptions }: Scope, { azure }: Deployment): string[] {
  return unique(subscriptions.map((id) => shortNameOf(id === azure.subscriptionId ? null : id)));
}

function isEverywhere(scope: Scope, deployment: Deployment): boolean {
  const { length } = shortNamesOf(scope, deployment);
  return length >= leastForOneName && length === subscriptionsWithScopes(deployment).length;
}

function scopeEntry(scope: Scope, { deployment, target }: Family): Attributes {
  const names = shortNamesOf(scope, deployment);
  const listed = names.some((name) => name !== shortNameOf(null)) ? names : undefined;
  return {
    resource_types: soleTypeOf(scope) && resourceTypesOf(scope),
    os_types: unlessEmpty(scope.osTypes),
    ...filterInput(scope),
    subscriptions: isEverywhere(scope, deployment) ? localOf(target, 'all_subscriptions') : listed,
  };
}

const inOrder = ({ scopes }: CompleteSchedule): Scope[] => sortedBy(scopes, ({ name }) => name);

interface KeyedScope {
  readonly scope: Scope;
  readonly key: string;
  /** Of its assignment, where the key is not that. */
  readonly name: string | undefined;
}

/** A scope goes by the name of its assignment. Two subscriptions can each have one of that name. */
function keyed(schedule: CompleteSchedule, deployment: Deployment): KeyedScope[] {
  const byName = groupBy(inOrder(schedule), (scope) => assignmentName(schedule.name, scope));
  return [...byName].flatMap(([name, scopes]) =>
    scopes.map((scope): KeyedScope => {
      if (scopes.length === 1) return { scope, key: name, name: undefined };
      const [where = shortNameOf(null)] = shortNamesOf(scope, deployment);
      return { scope, key: `${name} in ${where}`, name };
    }),
  );
}

export function scopeEntries(schedule: CompleteSchedule, family: Family): Attributes {
  return Object.fromEntries(
    keyed(schedule, family.deployment).map(({ scope, key, name }) => [
      key,
      oneLine({ name, ...scopeEntry(scope, family) }),
    ]),
  );
}

/** The original's filters, under the names that the extra run's assignments have. */
export function copiedScopes(run: CompleteSchedule, family: Family): Attributes {
  const original = family.originalOf(run);
  const filters = code(`${indexed(family.local('schedules'), original.name).code}.scopes`);
  const copies = keyed(run, family.deployment);
  return Object.fromEntries(
    keyed(original, family.deployment).map((own, index) => {
      const { key, name } = copies[index] ?? own;
      const filter = indexed(filters, own.key);
      return [key, name === undefined ? filter : call('merge', filter, oneLine({ name }))];
    }),
  );
}

const isSpread = (deployment: Deployment): boolean =>
  subscriptionsWithScopes(deployment).some((id) => id !== null);

/** Every scope, with its name and its schedule's ID. */
function gathered(family: Family): BodyNode {
  const id = `module.${scheduleLabels['update-manager']}[key].configuration.id`;
  const { deployment, originals } = family;
  const usual = isSpread(deployment) ? `{ subscriptions = ["${shortNameOf(null)}"] }, ` : '';
  const hasNamesakes = originals.some((each) => keyed(each, deployment).some(({ name }) => name));
  const scopes = code(
    `flatten([for key, schedule in ${family.local('deployed').code} : [`,
    '  for name, scope in schedule.scopes :',
    `  merge(${usual}scope, { name = ${hasNamesakes ? 'try(scope.name, name)' : 'name'}, configuration_id = ${id} })`,
    ']])',
  );
  return [
    comment(
      'The scopes of all schedules together, so that one which goes to another schedule keeps its address.',
    ),
    block('locals', [], attributes({ [nameIn(family.target, 'scopes')]: scopes })),
  ];
}

function subscriptionSection(subscription: string | null, { deployment, target }: Family): RootSection {
  const { label, provider } = scopeCall(subscription, deployment, target);
  const brick = builtInBrick(provider, 'scope');
  const isOther = subscription !== null;
  const alias =
    isOther &&
    provider === 'azurerm' &&
    (deployment.providers.get(subscription) ?? `azurerm.${aliasOf(subscription)}`);
  const isEmpty = !subscriptionsWithScopes(deployment).includes(subscription);
  const filter = isSpread(deployment)
    ? ` if contains(scope.subscriptions, "${shortNameOf(subscription)}")`
    : '';
  const inputs = {
    subscription_id: isOther && provider === 'azapi' ? subscriptionIdIn(target, subscription) : undefined,
    scope_filters: isEmpty
      ? {}
      : code(`{ for scope in ${localOf(target, 'scopes').code} : scope.name => scope${filter} }`),
  };
  return {
    calls: [
      isEmpty && comment('No scope is left in this subscription. Its provider stays, to destroy the last.'),
      moduleCall(label, brick, deployment, alias ? passing(alias) : {}, inputs),
    ],
    modules: [brick],
  };
}

function shortNames({ deployment, target, originals }: Family): BodyNode {
  const others = otherSubscriptionsOf(deployment, target);
  if (others.length === 0) return [];
  const needsAll = originals.some(({ scopes }) => scopes.some((scope) => isEverywhere(scope, deployment)));
  const all = oneLine(subscriptionsWithScopes(deployment).map(shortNameOf));
  return [
    comment(
      `Short names for the subscriptions. "${shortNameOf(null)}" holds the schedules, and every scope that names none.`,
    ),
    attributes({
      [nameIn(target, 'subscriptions')]: Object.fromEntries(others.map((id) => [shortNameOf(id), id])),
      [nameIn(target, 'all_subscriptions')]: needsAll ? all : undefined,
    }),
  ];
}

export function scopeSections(family: Family): RootSection[] {
  const { deployment, target } = family;
  const inUse = subscriptionsWithScopes(deployment);
  const called = [...inUse.filter((id) => id === null), ...otherSubscriptionsOf(deployment, target)];
  return [
    { shared: shortNames(family), calls: inUse.length > 0 ? gathered(family) : [], modules: [] },
    ...called.map((id) => subscriptionSection(id, family)),
  ];
}
