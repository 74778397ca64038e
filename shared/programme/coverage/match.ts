import type { Scope } from '../../schedule/model';
import { once } from '../../support/remember';
import { both, isEmpty, noBits, union, without, type Bits } from './bits';
import type { Fact, Fleet } from './fleet';

/** Why it is unknown whether a machine is patched. */
export type DoubtCause =
  | Fact
  | 'tags'
  | 'patch-settings'
  | 'home'
  | 'home-group'
  | 'targets'
  | 'dates'
  | 'unlisted'
  | 'policy-level'
  | 'policy-exemption'
  | 'may-not-exist'
  | 'other-schedule'
  | 'unread';

export interface Doubt {
  readonly cause: DoubtCause;
  readonly machines: Bits;
}

/** The machines for which the answer is yes, and those for which it is unknown. For the others it is no. */
export interface Match {
  readonly yes: Bits;
  readonly doubts: readonly Doubt[];
}

export const nothing: Match = { yes: noBits, doubts: [] };
export const doubting = (cause: DoubtCause, machines: Bits): Match => ({
  yes: noBits,
  doubts: [{ cause, machines }],
});

export const possibleIn = ({ yes, doubts }: Match): Bits =>
  union([yes, ...doubts.map(({ machines }) => machines)]);

function narrowed(doubts: readonly Doubt[], narrow: (machines: Bits) => Bits): Doubt[] {
  const byCause = new Map<DoubtCause, Bits>();
  for (const { cause, machines } of doubts)
    byCause.set(cause, union([byCause.get(cause) ?? noBits, machines]));
  return [...byCause]
    .flatMap(([cause, machines]) => (isEmpty(machines) ? [] : { cause, machines: narrow(machines) }))
    .filter(({ machines }) => !isEmpty(machines));
}

export function anyOf(matches: readonly Match[]): Match {
  const yes = union(matches.map((match) => match.yes));
  const doubts = matches.flatMap((match) => match.doubts);
  return { yes, doubts: narrowed(doubts, (machines) => without(machines, yes)) };
}

export function everyOf(first: Match, ...others: readonly Match[]): Match {
  const possible = once(() => others.map(possibleIn).reduce(both, possibleIn(first)));
  const doubts = [first, ...others].flatMap((match) => match.doubts);
  return {
    yes: others.map(({ yes }) => yes).reduce(both, first.yes),
    doubts: narrowed(doubts, (machines) => both(machines, possible())),
  };
}

/** An empty filter lets every machine through, as does one that names both of only two values. */
export function matchFact(fleet: Fleet, fact: Fact, values: readonly string[]): Match {
  if (values.length === 0 || ((fact === 'os' || fact === 'type') && values.length === 2))
    return { yes: fleet.all(), doubts: [] };
  const yes = union(values.map((value) => fleet.having(fact, value)));
  return { yes, doubts: [{ cause: fact, machines: fleet.having(fact, null) }] };
}

function matchTag(fleet: Fleet, { name, values }: Scope['tags'][number]): Match {
  return {
    yes: union(values.map((value) => fleet.tagged(name, value))),
    doubts: [{ cause: 'tags', machines: without(union(fleet.openOnTag(name)), fleet.knownToHaveTag(name)) }],
  };
}

/** Null if they are unknown. None stands for the machines' only one. See docs/reference/coverage.md for what is assumed. */
export function matchSubscription(fleet: Fleet, subscriptions: readonly string[] | null): Match {
  const undeployed = { yes: both(fleet.from('code'), fleet.having('subscription', null)), doubts: [] };
  if (subscriptions?.length) return anyOf([undeployed, matchFact(fleet, 'subscription', subscriptions)]);
  const unplaced = fleet.having('subscription', null);
  const placed = without(fleet.all(), unplaced);
  return anyOf([
    undeployed,
    doubting('subscription', unplaced),
    !subscriptions || fleet.subscriptionCount > 1 ? doubting('home', placed) : { yes: placed, doubts: [] },
  ]);
}

/** A scope with what its surroundings add. Its subscriptions are empty only where they are unknown. */
export type ScopeFilter = Scope;

export function matchFilter(
  fleet: Fleet,
  filter: ScopeFilter,
  subscriptions: readonly string[] | null | 'anywhere' = filter.subscriptions,
): Match {
  const tags = filter.tags.map((tag) => matchTag(fleet, tag));
  return everyOf(
    subscriptions === 'anywhere' ? { yes: fleet.all(), doubts: [] } : matchSubscription(fleet, subscriptions),
    matchFact(fleet, 'resourceGroup', filter.resourceGroups),
    matchFact(fleet, 'location', filter.locations),
    matchFact(fleet, 'os', filter.osTypes),
    matchFact(fleet, 'type', filter.machineTypes),
    ...(filter.tagOperator === 'Any' && tags.length > 0 ? [anyOf(tags)] : tags),
  );
}
