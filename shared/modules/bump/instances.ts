import type { JsonPath } from '../../support/json';
import { listFirstFew } from '../../support/words';
import { argumentOf } from '../../syntax/hcl/query';
import { major, minor, patch, unlessPlanShows, type Reason } from './level';
import type { Meaning } from './meaning';
import { blockNamedBy, destinationOf, isForgotten } from './moves';
import type { Print } from './prints';
import { isResource, keysOfManaged, labelOf, managedIn, type Managed, type ModuleUpgrade } from './side';

/** Null is the key of a block with neither `count` nor `for_each`. */
type Key = string | number | null;

interface Repetition {
  readonly mode: 'count' | 'for_each' | 'single';
  readonly print: Print;
  /** Undefined where the caller decides. */
  readonly keys: ReadonlySet<Key> | undefined;
  /** All that a caller can have, where `keys` is not known but that is. */
  readonly possibleKeys: ReadonlySet<Key> | undefined;
}

/** What becomes of a block's instances. */
export interface Fate {
  readonly heirs: readonly Managed[];
  readonly reasons: readonly Reason[];
}

const mostCounted = 1024;

function repetitionOf({ block }: Managed, meaning: Meaning): Repetition {
  const [count, forEach] = [argumentOf(block, 'count'), argumentOf(block, 'for_each')];
  const print = meaning.of(count ?? forEach);
  const indexesOf = (number: Print): Set<Key> | undefined => {
    const value = meaning.prints.valueOf(number);
    return value?.kind === 'number' && value.value <= mostCounted
      ? new Set(Array.from({ length: value.value }, (_, index) => index))
      : undefined;
  };
  if (count) {
    const keys = indexesOf(print);
    const [one, other] =
      count.kind === 'conditional'
        ? [count.whenTrue, count.whenFalse].map((part) => indexesOf(meaning.of(part)))
        : [];
    return {
      mode: 'count',
      print,
      keys,
      possibleKeys: keys ?? (one && other && new Set([...one, ...other])),
    };
  }
  const entries = meaning.prints.entriesOf(print);
  const keys = forEach ? entries && new Set(entries.keys()) : new Set([null]);
  return { mode: forEach ? 'for_each' : 'single', print, keys, possibleKeys: keys };
}

const modeOf = (key: Key): Repetition['mode'] =>
  key === null ? 'single' : typeof key === 'number' ? 'count' : 'for_each';

function addressInWords([first, second, ...rest]: JsonPath): string {
  return `${first}.${second}${rest.length === 1 ? `[${JSON.stringify(rest[0])}]` : rest.map((key) => `.${key}`).join('')}`;
}

const someOf = (addresses: readonly JsonPath[]): string => listFirstFew(addresses.map(addressInWords), 3);

/** Follows each resource and module call of the earlier version to where the later one has it. */
export class Succession {
  private readonly current: ReadonlyMap<string, Managed>;

  constructor(private readonly upgrade: ModuleUpgrade) {
    this.current = new Map(managedIn(upgrade.after.module).map((managed) => [labelOf(managed), managed]));
  }

  fateOf(was: Managed): Fate {
    const { before, after, moves } = this.upgrade;
    const label = labelOf(was);
    const old = repetitionOf(was, before.meaning);
    const whole = destinationOf(keysOfManaged(was), moves, true);
    const heir = this.at(whole);
    if (heir && whole.length > 2) return this.movedInto(was, heir, whole);
    const now = heir && repetitionOf(heir, after.meaning);
    const ends = [...(old.possibleKeys ?? [])].map((key) => {
      const from = key === null ? keysOfManaged(was) : [...keysOfManaged(was), key];
      return { from, to: destinationOf(from, moves, false) };
    });
    const heirs = new Set([heir, ...ends.map(({ to }) => this.at(to))].filter((each) => each !== undefined));
    if (heirs.size === 0) return { heirs: [], reasons: [this.removalOf(was, whole)] };
    const reasons = [...heirs].flatMap((each) =>
      labelOf(each) === label ? [] : patch(`${label} moves to ${labelOf(each)}, which destroys nothing.`),
    );
    const isAsBefore =
      now?.mode === old.mode && now.print === old.print && ends.every(({ from, to }) => from[2] === to[2]);
    if (!isAsBefore)
      reasons.push(
        old.possibleKeys ? this.changeOf(was, old, ends, now) : this.unknownChangeOf(label, old, now),
      );
    return { heirs: [...heirs], reasons };
  }

  private at(address: JsonPath): Managed | undefined {
    return this.current.get(blockNamedBy(address));
  }

  private movedInto(was: Managed, call: Managed, address: JsonPath): Fate {
    const callee = isResource(call) ? undefined : this.upgrade.after.tree.calleeOf(call);
    const inner = address.slice(-2).join('.');
    const isMissing =
      callee && address.length <= 5 && !managedIn(callee).some((each) => labelOf(each) === inner);
    const reason = isMissing
      ? major(`${labelOf(was)} moves into ${labelOf(call)}, which has no ${inner}, so it is destroyed.`)
      : patch(
          `${labelOf(was)} moves into ${labelOf(call)}, and may be replaced if its arguments differ there. ${unlessPlanShows}`,
        );
    return { heirs: [], reasons: [reason] };
  }

  private removalOf(was: Managed, address: JsonPath): Reason {
    const { before, after, moves } = this.upgrade;
    const label = labelOf(was);
    if (isForgotten(after.module, address))
      return minor(`${label} is no longer managed. A removed block keeps it from being destroyed.`);
    const callee = isResource(was) ? undefined : before.tree.calleeOf(was);
    const isTakenOver = (inner: Managed): boolean => {
      const end = destinationOf([...keysOfManaged(was), ...keysOfManaged(inner)], moves, true);
      return this.at(end) !== undefined;
    };
    return callee && managedIn(callee).length > 0 && managedIn(callee).every(isTakenOver)
      ? patch(
          `Every resource of ${label} moves out of it, and may be replaced if its arguments differ. ${unlessPlanShows}`,
        )
      : major(`${label} is removed, so it is destroyed. If it is only renamed, add a moved block.`);
  }

  private unknownChangeOf(label: string, old: Repetition, now: Repetition | undefined): Reason {
    return old.mode === now?.mode
      ? major(`The ${old.mode} of ${label} changes, which may destroy or replace instances.`)
      : major(`${label} no longer has ${old.mode}, which destroys each instance that no moved block names.`);
  }

  /** Whether the instance is in the later version. Undefined where the caller decides. */
  private survives(to: JsonPath): boolean | undefined {
    const heir = this.at(to);
    if (!heir) return false;
    const { mode, keys } = repetitionOf(heir, this.upgrade.after.meaning);
    const key = to[2] ?? null;
    return modeOf(key) === mode && keys?.has(key);
  }

  private changeOf(
    was: Managed,
    old: Repetition,
    ends: readonly { from: JsonPath; to: JsonPath }[],
    now: Repetition | undefined,
  ): Reason {
    const label = labelOf(was);
    const change =
      old.mode === now?.mode
        ? `The ${old.mode} of ${label} changes`
        : `The instances of ${label} get other addresses`;
    const lost = ends.filter(({ to }) => this.survives(to) === false).map(({ from }) => from);
    if (lost.length > 0)
      return major(`${change}, which destroys ${someOf(lost)}. A moved block can keep what is only renamed.`);
    const doubtful = ends.filter(({ to }) => this.survives(to) === undefined);
    const unnamed = doubtful
      .filter(({ from, to }) => typeof to[2] !== 'string' || from[2] === to[2])
      .map(({ from }) => from);
    if (unnamed.length > 0) return major(`${change}, which may destroy ${someOf(unnamed)}.`);
    if (doubtful.length > 0)
      return patch(
        `${change}, so an instance may be replaced if a caller lacks the key that the moved block names. ${unlessPlanShows}`,
      );
    const hasMore = (now?.keys?.size ?? 0) > (old.keys?.size ?? 0);
    return hasMore
      ? minor(`${change}, which adds instances and destroys none.`)
      : patch(`${change}, which destroys none.`);
  }
}
