import { groupBy } from '../../support/collections';
import { limits } from '../../support/limits';
import { rememberingLastOfEach } from '../../support/remember';
import type { Instant } from '../../time/calendar';
import type { Member, Programme } from '../programme';
import { windowsBetween, type Window } from '../windows';
import type { Coverage } from './coverage';
import type { ListedMachine } from './machine';
import { scopesWithinOthers } from './same-scopes';
import { mayRunAgain } from './status';

export interface Overlap {
  /** The first two windows that meet, the one that starts later last. */
  readonly windows: readonly [Window, Window];
  /** In groups of machines that have the same schedules. */
  readonly machines: (readonly ListedMachine[])[];
  /** Where no machine is known: a scope of one schedule whose machines the other takes in too. */
  scope?: string;
}

const windowsOf = rememberingLastOfEach((member: Member, from: Instant, to: Instant) =>
  windowsBetween([member], from, to),
);

/** Of a window whose length is unknown, only the start is certain. */
const endOf = ({ start, end }: Window): Instant => end ?? start + 1;

function firstMeeting(ours: readonly Window[], theirs: readonly Window[]): Overlap['windows'] | null {
  for (let [i, j] = [0, 0]; ;) {
    const [a, b] = [ours[i], theirs[j]];
    if (!a || !b) return null;
    if (endOf(a) <= b.start) i++;
    else if (endOf(b) <= a.start) j++;
    else return b.start < a.start ? [b, a] : [a, b];
  }
}

/** One for each pair of schedules that share a machine and a moment, up to `limits.listed`. */
export function overlapsOf(programme: Programme, coverage: Coverage, from: Instant, to: Instant): Overlap[] {
  const members = programme.members.filter((member) => member.timing && mayRunAgain(member, from));
  if (members.length < 2) return [];
  const order = new Map(members.map((member, index) => [member, index]));
  const overlaps: Overlap[] = [];
  const compared = new Map<number, Overlap | null>();
  const overlapOf = (a: Member, b: Member): Overlap | null => {
    const [i = 0, j = 0] = [order.get(a), order.get(b)];
    if (i > j) return overlapOf(b, a);
    const key = i * members.length + j;
    if (!compared.has(key)) {
      const windows = firstMeeting(windowsOf(a, from, to), windowsOf(b, from, to));
      const overlap = windows && { windows, machines: [] };
      compared.set(key, overlap);
      if (overlap) overlaps.push(overlap);
    }
    return compared.get(key) ?? null;
  };

  for (const [all, machines] of groupBy(coverage.machines, coverage.membersOf)) {
    const sharing = all.filter((member) => order.has(member));
    for (const [index, a] of sharing.entries())
      for (const b of sharing.slice(index + 1)) {
        overlapOf(a, b)?.machines.push(machines);
        if (overlaps.length === limits.listed) return overlaps;
      }
  }
  // Where a list says for certain which machines a schedule has, its filters add nothing.
  const open = members.filter((member) => !coverage.hasList || coverage.reachOf(member).doubts.length > 0);
  for (const { member, scope, other } of scopesWithinOthers(open, coverage)) {
    const overlap = overlapOf(member, other);
    if (overlap) overlap.scope ??= scope;
    if (overlaps.length === limits.listed) break;
  }
  return overlaps;
}
