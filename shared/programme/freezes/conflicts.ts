import { instantsOf, stretchesBetween, touches } from '../../schedule/freeze';
import type { Freeze, FrozenTime, Stretch } from '../../schedule/freeze';
import type { Run } from '../../schedule/rule-runs';
import { runsBetween } from '../../schedule/runs';
import type { Timing } from '../../schedule/timing';
import { dayMs, dayOf, hourMs, minuteMs, wallTimeOf, type Instant } from '../../time/calendar';
import type { Zone } from '../../time/zone';
import type { Member } from '../programme';

export interface Touch extends Run {
  readonly stretch: Stretch;
  /** It starts before the freeze, and runs on into it. */
  readonly onlyEndsInside: boolean;
}

/** The windows of one schedule that touch a freeze and still run. */
export interface Conflict {
  readonly member: Member;
  readonly freeze: Freeze;
  readonly zone: Zone;
  readonly windows: readonly [Touch, ...Touch[]];
}

/** The occurrences that lie between two instants on any clock in the world. */
export function stretchesAround(freeze: Freeze, from: Instant, to: Instant): Stretch[] {
  return stretchesBetween(freeze, dayOf(from - 12 * hourMs), dayOf(to + 14 * hourMs));
}

/** The runs that start at or after `from` and before `to`, and touch that time. */
export function* runsTouching(
  timing: Timing,
  frozen: FrozenTime,
  from: Instant,
  to: Instant,
): Generator<Run> {
  // A day's margin each way covers every UTC offset.
  const earliest = wallTimeOf(frozen.from) - dayMs - (timing.durationMinutes ?? 0) * minuteMs;
  const latest = wallTimeOf(frozen.to + 2);
  for (const run of runsBetween(timing, Math.max(from, earliest), Math.min(to, latest))) {
    if (touches(frozen, run, timing.zone)) yield run;
  }
}

export function conflictOf(
  member: Member,
  stretches: readonly Stretch[],
  from: Instant,
  to: Instant,
): Conflict | null {
  const { timing } = member;
  if (!timing) return null;
  const [first, ...rest] = stretches.flatMap((stretch) =>
    Array.from(runsTouching(timing, stretch, from, to), (run): Touch => ({
      ...run,
      stretch,
      onlyEndsInside: run.start < instantsOf(stretch, timing.zone)[0],
    })),
  );
  return first
    ? { member, freeze: first.stretch.freeze, zone: timing.zone, windows: [first, ...rest] }
    : null;
}

/** A run of the rule is at fault, and not only extra ones. */
export function isOfRule({ windows }: Conflict): boolean {
  return windows.some(({ isExtra }) => !isExtra);
}
