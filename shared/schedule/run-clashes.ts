import { take } from '../support/collections';
import { UserError } from '../support/user-error';
import { dayOf, minuteMs, monthsLater, type Instant, type WallTime } from '../time/calendar';
import { formatDay, formatInZone } from '../time/format';
import { readClock } from '../time/zone';
import { keptRuns, runsOfRule, type Run } from './rule-runs';
import { runsBetween } from './runs';
import { unmoved, type Timing } from './timing';

/** Four years of a monthly rule hold each length of its gaps, and fewer do for a shorter rule. */
const runsToCompare = 48;

/** The first two runs of the rule of which one starts before the other has ended. */
export function firstOverlapOfRule(timing: Timing, from: Instant): [Run, Run] | undefined {
  const runs = take(runsOfRule(timing, from), runsToCompare);
  for (const [index, later] of runs.entries()) {
    const earlier = runs[index - 1];
    if (earlier && later.start < (earlier.end ?? earlier.start)) return [earlier, later];
  }
  return undefined;
}

/** Why a run that is added at this time gets no window to itself, or null if it does. */
export function clashOfExtraRun(own: Timing, time: WallTime): string | null {
  const timing = unmoved(own);
  const { instant } = readClock(timing.zone, time);
  const when = formatInZone(instant, timing.zone);
  if (!keptRuns(timing, instant, instant + 1).next().done) return `The schedule already runs on ${when}.`;
  const length = (timing.durationMinutes ?? 0) * minuteMs;
  for (const { start } of runsBetween(timing, instant - length + 1, instant + length))
    if (start !== instant)
      return `A run on ${when} overlaps the schedule's own run on ${formatInZone(start, timing.zone)}.`;
  return null;
}

const mostYearsAhead = 5;

/** Nobody plans a single run that far ahead, so its year is most likely a slip of the hand. */
export function whyFarOff({ start }: Timing, time: WallTime, now: Instant): string | null {
  if (time <= monthsLater(Math.max(now, start), 12 * mostYearsAhead)) return null;
  return `${formatDay(dayOf(time))} is more than ${mostYearsAhead} years away.`;
}

/** `timing` is without the old run. A move that went through would lose that run, and give nothing for it. */
export function refuseMisplacedMove(timing: Timing, time: WallTime, now: Instant): void {
  const problem = whyFarOff(timing, time, now) ?? clashOfExtraRun(timing, time);
  if (problem) throw new UserError(`${problem} Move the run to another time.`);
}

/** As it would be with the run at this time skipped or, if that is an extra one, removed. */
export function withoutRun(timing: Timing, time: WallTime): Timing {
  const { skips = [], extras = [], frozen = [] } = timing.exceptions ?? {};
  const exceptions = {
    skips: [...skips, { from: time, to: time + minuteMs }],
    extras: extras.filter((extra) => extra !== time),
    frozen,
  };
  return { ...timing, exceptions };
}
