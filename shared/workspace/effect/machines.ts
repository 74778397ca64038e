import type { Root } from '../../code/resource-instance';
import {
  bitsOf,
  both,
  noBits,
  positionsIn,
  sizeOf,
  union,
  without,
  type Bits,
} from '../../programme/coverage/bits';
import { machinesInCode } from '../../programme/coverage/code-machines';
import { mayBeSame, type ListedMachine } from '../../programme/coverage/machine';
import { possibleIn } from '../../programme/coverage/match';
import { patchFaultsOf } from '../../programme/coverage/patch-settings';
import type { Reach } from '../../programme/coverage/reach';
import type { Member } from '../../programme/programme';
import { nextRun } from '../../schedule/runs';
import { groupBy } from '../../support/collections';
import { once, rememberingEach } from '../../support/remember';
import type { Instant } from '../../time/calendar';
import { workspaceOf, type Workspace } from '../workspace';
import type { Compared } from './sides';
import type { AimChange } from './targets';

/** Some machines, which may be too many to list. */
export interface MachineSet {
  readonly count: number;
  readonly names: (most: number) => string[];
}

export interface MachineChange {
  readonly gained: MachineSet;
  readonly lost: MachineSet;
  /** A fact that decides is unknown. */
  readonly mayGain: MachineSet;
  readonly mayLose: MachineSet;
  /** Those of the lost that no schedule with a coming run is known to take in. */
  readonly unscheduled: () => Unscheduled;
}

export interface Unscheduled {
  readonly surely: MachineSet;
  /** A scope may take them in, but not enough is known of them to tell. */
  readonly perhaps: MachineSet;
}

const none: MachineSet = { count: 0, names: () => [] };
const noneUnscheduled: Unscheduled = { surely: none, perhaps: none };
export const sameMachines: MachineChange = {
  gained: none,
  lost: none,
  mayGain: none,
  mayLose: none,
  unscheduled: () => noneUnscheduled,
};

/** Positions in the newer side's machines, and those that only a schedule names. */
interface Held {
  readonly bits: Bits;
  readonly strangers: readonly ListedMachine[];
}

const keyOf = ({ id, name, resourceGroup }: ListedMachine): string =>
  (id ?? `${resourceGroup}/${name}`).toLowerCase();

const isUnpatchable = (machine: ListedMachine): boolean => Boolean(patchFaultsOf(machine)?.length);

const factsInCode = rememberingEach(
  (roots: readonly Root[]) =>
    new Map(
      machinesInCode(roots).map(({ machine }) => {
        const { subscription, location, os, tags, unknownTags } = machine;
        return [
          keyOf(machine),
          JSON.stringify([subscription, location, os, tags, unknownTags, isUnpatchable(machine)]),
        ];
      }),
    ),
);

/** Tells which machines the schedules of two workspaces take in differently. */
export class MachineComparison {
  private readonly before: Workspace;
  private readonly after: Workspace;
  private readonly losses = new Map<MachineChange, Held>();
  readonly hasList: boolean;

  /** Both sides are given the newer list, because a list that was refreshed is no change of a schedule. */
  constructor(
    before: Workspace,
    after: Workspace,
    private readonly from: Instant,
  ) {
    const machines = after.contents.machines ?? before.contents.machines;
    const withList = (side: Workspace): Workspace =>
      side.contents.machines === machines ? side : workspaceOf({ ...side.contents, machines }, side);
    [this.before, this.after, this.hasList] = [withList(before), withList(after), machines !== null];
  }

  /** Whether the code gives one of its machines another tag, region or patch setting, which decide what patches it. */
  readonly isRetagged = once((): boolean => {
    const [older, newer] = [this.before.inCode.roots, this.after.inCode.roots];
    if (older === newer || older.length === 0 || newer.length === 0) return false;
    const old = factsInCode(older);
    return [...factsInCode(newer)].some(([key, facts]) => (old.get(key) ?? facts) !== facts);
  });

  /** The list comes first on both sides, so only the machines of the code can change their positions. */
  private readonly positions = once(() => {
    const known = (side: Workspace): ListedMachine[] =>
      side.coverage().machines.filter(({ source }) => source !== 'schedule');
    const [older, newer] = [known(this.before), known(this.after)];
    const listed = this.after.contents.machines?.length ?? 0;
    const byKey = groupBy([...newer.entries()].slice(listed), ([, machine]) => keyOf(machine));
    const now = older.map((machine, at) => (at < listed ? at : byKey.get(keyOf(machine))?.shift()?.[0]));
    const isSame = now.every((position, at) => position === at);
    return {
      machines: newer,
      // Update Manager passes over a machine that has lost its patch settings.
      spoilt: bitsOf(
        older.flatMap((machine, at) => {
          const fresh = newer[now[at] ?? -1];
          return fresh && isUnpatchable(fresh) && !isUnpatchable(machine) ? (now[at] ?? []) : [];
        }),
      ),
      // A machine that the code creates or destroys is not one that a schedule gains or loses.
      shared: bitsOf(now.flatMap((position) => position ?? [])),
      carried: (bits: Bits): Bits =>
        isSame ? bits : bitsOf(positionsIn(bits).flatMap((at) => now[at] ?? [])),
    };
  });

  private setOf({ bits, strangers }: Held): MachineSet {
    const names = (most: number): string[] => {
      let filled = 0;
      const end = bits.findIndex((word) => word !== 0 && ++filled > most);
      const { machines } = this.positions();
      const first = positionsIn(end < 0 ? bits : bits.subarray(0, end)).flatMap((at) => machines[at] ?? []);
      return [...strangers, ...first].slice(0, most).map(({ name }) => name);
    };
    return { count: sizeOf(bits) + strangers.length, names };
  }

  private readonly stillPatched = once(() => {
    const [{ reachOf, elsewhere }, { spoilt }] = [this.after.coverage(), this.positions()];
    const runsAgain = ({ timing }: Member): boolean => !timing || Boolean(nextRun(timing, this.from));
    const reaches = this.after.programme.members.filter(runsAgain).map(reachOf);
    return {
      yes: without(union(reaches.map(({ yes }) => yes)), spoilt),
      possible: without(union([...reaches, elsewhere()].map(possibleIn)), spoilt),
      strangers: new Set(reaches.flatMap(({ strangers }) => [...strangers.values()].map(keyOf))),
      hasScopes: reaches.some(({ filters }) => filters.length > 0),
    };
  });

  private unscheduledAmong({ bits, strangers }: Held): Unscheduled {
    if (sizeOf(bits) + strangers.length === 0) return noneUnscheduled;
    const still = this.stillPatched();
    const left = strangers.filter((machine) => !still.strangers.has(keyOf(machine)));
    return {
      surely: this.setOf({ bits: without(bits, still.possible), strangers: still.hasScopes ? [] : left }),
      perhaps: this.setOf({
        bits: without(both(bits, still.possible), still.yes),
        strangers: still.hasScopes ? left : [],
      }),
    };
  }

  /** A machine that several schedules lose counts once. */
  unscheduled(changes: readonly MachineChange[]): Unscheduled {
    const losses = changes.flatMap((change) => this.losses.get(change) ?? []);
    const strangers = groupBy(
      losses.flatMap((each) => each.strangers),
      keyOf,
    );
    return this.unscheduledAmong({
      bits: union(losses.map(({ bits }) => bits)),
      strangers: Array.from(strangers.values(), ([first]) => first),
    });
  }

  between(older: Compared | undefined, newer: Compared | undefined, aims: AimChange): MachineChange {
    const before = older && this.before.coverage().reachOf(older.member);
    const after = newer && this.after.coverage().reachOf(newer.member);
    const { carried, shared: all, spoilt } = this.positions();
    const shared = newer?.member.schedule.kind === 'update-manager' ? without(all, spoilt) : all;
    const [had, mayHaveHad] = before ? [carried(before.yes), carried(possibleIn(before))] : [noBits, noBits];
    const [has, mayHave] = after
      ? [both(after.yes, shared), both(possibleIn(after), shared)]
      : [noBits, noBits];
    const inDoubt = both(without(mayHaveHad, had), without(mayHave, has));
    const [gained, lost] = [without(has, mayHaveHad), without(had, mayHave)];
    const loss = { bits: lost, strangers: strangersOnlyIn(before, after) };
    const doubted = (moved: Bits, scopes: readonly string[], sure: Bits): MachineSet =>
      this.setOf({
        bits: without(union([moved, scopes.length > 0 ? inDoubt : noBits]), sure),
        strangers: [],
      });
    const change = {
      gained: this.setOf({ bits: gained, strangers: strangersOnlyIn(after, before) }),
      lost: this.setOf(loss),
      mayGain: doubted(union([without(has, had), without(mayHave, mayHaveHad)]), aims.widened, gained),
      mayLose: doubted(union([without(had, has), without(mayHaveHad, mayHave)]), aims.narrowed, lost),
      unscheduled: once(() => this.unscheduledAmong(loss)),
    };
    this.losses.set(change, loss);
    return change;
  }
}

/** The other side may know the same machine from its code, or by the same expression in another root. */
function strangersOnlyIn(one: Reach | undefined, other: Reach | undefined): ListedMachine[] {
  const named = groupBy(other?.named ?? [], ({ machine }) => machine.name.toLowerCase());
  return [...(one?.strangers.values() ?? [])].filter(
    (stranger) =>
      !named.get(stranger.name.toLowerCase())?.some(({ machine }) => mayBeSame(machine, stranger)),
  );
}
