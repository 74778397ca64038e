import { readingsOf } from '../../code/code-schedule';
import { roleOf } from '../../code/dialects/recognise';
import { subscriptionOf } from '../../code/read/subscription';
import { type ResourceInstance } from '../../code/resource-instance';
import { unreadIn } from '../../code/unread';
import { valueOf } from '../../schedule/field';
import { groupBy, unique } from '../../support/collections';
import { limits } from '../../support/limits';
import { once, rememberingEach } from '../../support/remember';
import { UserError } from '../../support/user-error';
import { placeOf, type Member, type Programme } from '../programme';
import { noBits, keyOf, positionsIn } from './bits';
import { fleetOf, type Fleet } from './fleet';
import { whyTooManyPairs } from './limits';
import { matchLink } from './links';
import type { ListedMachine } from './machine';
import { anyOf, doubting, possibleIn, type Match } from './match';
import { reachOf, type Reach } from './reach';

/** Which schedules take in which machines. It has no clock: `statesOf` says what that is worth today. */
export interface Coverage {
  readonly hasList: boolean;
  /** The machine list as it was read. */
  readonly listed: readonly ListedMachine[] | null;
  /** What is assumed about the list's subscription, as a sentence. Every answer here rests on it. */
  readonly assumption: string | null;
  /** Those of the list, then of the code, then those that only a schedule names. */
  readonly machines: readonly ListedMachine[];
  /** The machines that a schedule is known to patch. Schedules with the same machines get the same list. */
  readonly machinesOf: (member: Member) => readonly ListedMachine[];
  /** The schedules that are known to patch a machine. Machines with the same schedules get the same list. */
  readonly membersOf: (machine: ListedMachine) => readonly Member[];
  readonly reachOf: (member: Member) => Reach;
  /** The machines that a schedule may patch which is not in the source, or was not read. */
  readonly elsewhere: () => Match;
  /** Unless this gives null, `machinesOf` and `membersOf` refuse with it. */
  readonly whyPastLimit: () => string | null;
}

/** A list of groups of schedules that shares its beginning with others, so that like machines cost one list. */
class Chain {
  private longer: Chain | undefined;

  constructor(
    private readonly last?: readonly Member[],
    private readonly before?: Chain,
  ) {}

  /** All machines are given one group before any is given the next. */
  plus(group: readonly Member[]): Chain {
    if (this.longer?.last !== group) this.longer = new Chain(group, this);
    return this.longer;
  }

  members(): Member[] {
    const groups = [this.last ?? []];
    for (let link = this.before; link?.last; link = link.before) groups.push(link.last);
    return groups.flat();
  }
}

const signatureOf = rememberingEach(({ yes, strangers }: Reach) =>
  [yes.length, keyOf(yes), ...strangers.keys()].join('\n'),
);

/** Schedules with the same machines are joined as one, or scopes that take everything would cost a step for each pair. */
function joined(fleet: Fleet, members: readonly Member[], reach: Coverage['reachOf']) {
  const groups = groupBy(members, (member) => signatureOf(reach(member)));
  const reaches = Array.from(groups.values(), ([first]) => reach(first));
  const machines = [...fleet.machines];
  const strangers = new Map<string, number>();
  for (const [key, machine] of reaches.flatMap((each) => [...each.strangers]))
    if (!strangers.has(key)) strangers.set(key, machines.push(machine) - 1);

  const whyPastLimit = whyTooManyPairs(
    reaches.reduce((pairs, { count }) => pairs + count, 0),
    limits.items,
  );
  const positionsOf = (member: Member): number[] => {
    if (whyPastLimit) throw new UserError(whyPastLimit);
    const own = reach(member);
    return [...positionsIn(own.yes), ...[...own.strangers.keys()].flatMap((key) => strangers.get(key) ?? [])];
  };
  const none = new Chain();
  const chains = once(() => {
    const chainAt = machines.map(() => none);
    for (const group of groups.values())
      for (const position of positionsOf(group[0]))
        chainAt[position] = (chainAt[position] ?? none).plus(group);
    return new Map(machines.map((machine, at) => [machine, chainAt[at]]));
  });

  const order = new Map(members.map((member, index) => [member, index]));
  const membersIn = rememberingEach((chain: Chain) =>
    chain.members().sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0)),
  );
  const machinesOf = rememberingEach((member: Member) =>
    positionsOf(member).flatMap((position) => machines[position] ?? []),
  );
  return {
    machines,
    whyPastLimit,
    machinesOf: (member: Member) => machinesOf(groups.get(signatureOf(reach(member)))?.[0] ?? member),
    membersOf: (machine: ListedMachine) => membersIn(chains().get(machine) ?? none),
  };
}

const noLinks: readonly ResourceInstance[] = [];

/** `listed` is null when no machine list is loaded. Machines in the code count either way, and are read on first use. */
export function coverageOf(
  programme: Programme,
  listed: readonly ListedMachine[] | null,
  assumption: string | null = null,
): Coverage {
  const { roots, schedules, unjoined, assignedToExport } = programme.inCode;
  const fleet = once(() => fleetOf(listed, roots));
  const azure = programme.project?.azure;
  const isOneRoot = new Set(schedules.flatMap(readingsOf).map(({ root }) => root.key)).size <= 1;
  const login = isOneRoot ? { id: (azure && valueOf(azure.subscriptionId)) ?? undefined } : undefined;
  const reach = (member: Member): Reach => {
    const { code, schedule } = member;
    const home = code ? subscriptionOf(code.resource, code.root) : placeOf(programme, member).subscriptionId;
    const own = code?.policies ?? assignedToExport?.get(schedule.name);
    return reachOf({ fleet: fleet(), roots, login, home, links: own?.length ? own : noLinks }, member);
  };
  const elsewhere = once((): Match => {
    const assignments = unjoined.filter(({ link }) => roleOf(link.kind, link.type) !== 'runbook-link');
    const assigned = anyOf(assignments.map(({ link }) => matchLink({ fleet: fleet(), roots, login }, link)));
    const isWhole = unreadIn(roots).length === 0 && !programme.isPartial;
    return anyOf([
      doubting('other-schedule', possibleIn(assigned)),
      doubting('unread', isWhole ? noBits : fleet().all()),
    ]);
  });
  const join = once(() => joined(fleet(), programme.members, reach));
  return {
    hasList: listed !== null,
    listed,
    assumption,
    get machines() {
      return join().machines;
    },
    machinesOf: (member) => join().machinesOf(member),
    membersOf: (machine) => join().membersOf(machine),
    reachOf: reach,
    elsewhere,
    whyPastLimit: () => join().whyPastLimit,
  };
}

/** Each once. Schedules with the same machines, as a schedule and its extra runs have, cost no more than one. */
export function machinesOfAll(
  { machinesOf }: Coverage,
  members: readonly Member[],
): readonly ListedMachine[] {
  const lists = unique(members.map(machinesOf));
  return lists.length > 1 ? unique(lists.flat()) : (lists[0] ?? []);
}
