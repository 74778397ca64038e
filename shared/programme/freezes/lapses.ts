import { runsOfRule, type Run } from '../../schedule/rule-runs';
import { runsBetween } from '../../schedule/runs';
import { unmoved, type Timing } from '../../schedule/timing';
import { take } from '../../support/collections';
import { rememberingLastOfEach } from '../../support/remember';
import { dayMs, dayOf, type Instant } from '../../time/calendar';
import type { WithCopies } from '../copies';
import type { Member } from '../programme';

/** How far before and after the time checked the two ends of a gap are looked for. */
const reachMs = 3 * 366 * dayMs;

/** A time without a window, between two runs. */
export interface Lapse {
  readonly member: Member;
  readonly timing: Timing;
  readonly after: Instant;
  readonly before: Instant;
  /** The runs of the rule that do not happen. */
  readonly missed: readonly [Run, ...Run[]];
  /** The project's limit, or the longest gap of the rule itself if that is more. */
  readonly allowedDays: number;
}

export function pairsOf(instants: readonly Instant[]): [after: Instant, before: Instant][] {
  const sorted = [...instants].sort((a, b) => a - b);
  return sorted.slice(1).map((instant, index) => [sorted[index] ?? instant, instant]);
}

/** The starts in the time checked, with the one before it and the one after it. */
function startsAround(timing: Timing, from: Instant, to: Instant): Instant[] {
  let earlier: Run | undefined;
  for (let back = dayMs; !earlier && back < 4 * reachMs; back *= 4)
    earlier = [...runsBetween(timing, from - back, from)].at(-1);
  const later = take(runsBetween(timing, to, to + reachMs), 1);
  return [...(earlier ? [earlier] : []), ...runsBetween(timing, from, to), ...later].map(
    ({ start }) => start,
  );
}

/** Four years of a monthly rule hold each length of its gaps, and fewer do for a shorter rule. */
function longestGapOf(rule: Timing, from: Instant): number {
  const days = take(runsOfRule({ ...rule, end: null }, from), 48).map(({ nominal }) => dayOf(nominal));
  return Math.max(0, ...pairsOf(days).map(([after, before]) => before - after));
}

function lapsesOf([member, ...copies]: WithCopies, maxDays: number, from: Instant, to: Instant): Lapse[] {
  if (!member.timing?.exceptions || member.timing.recurrence.kind === 'once') return [];
  const timing = unmoved(member.timing);
  const timings = [timing, ...copies.flatMap((copy) => copy.timing ?? [])];
  return pairsOf(timings.flatMap((each) => startsAround(each, from, to))).flatMap(([after, before]) => {
    // An hour more or less, for a clock change, is settled by the days below.
    if (before - after < (maxDays - 1) * dayMs || before < from) return [];
    const [first, ...rest] = runsOfRule(timing, after + 1, before);
    if (!first || first.start >= to) return [];
    const allowedDays = Math.max(maxDays, longestGapOf(timing, after));
    return [{ member, timing, after, before, missed: [first, ...rest], allowedDays }];
  });
}

// An unchanged schedule keeps its member, so a keystroke looks at one schedule again.
const lapsesOfOne = rememberingLastOfEach((member: Member, maxDays: number, from: Instant, to: Instant) =>
  lapsesOf([member], maxDays, from, to),
);

export function lapsesOnce(
  members: WithCopies,
  maxDays: number,
  from: Instant,
  to: Instant,
): readonly Lapse[] {
  return members.length > 1
    ? lapsesOf(members, maxDays, from, to)
    : lapsesOfOne(members[0], maxDays, from, to);
}
