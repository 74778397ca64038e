import { dayOf, minuteOfDay, wallTimeOf, type Day, type WallTime } from '../time/calendar';
import { readClock, wallTimeAt } from '../time/zone';
import { withSmallestOffset, type Recurrence } from './recurrence';
import { firstRun, type Run } from './rule-runs';
import type { Timing } from './timing';

// Each candidate is tried against the rule. A start that gives the right first run has kept the interval's phase.

/** Azure refuses a start at a time that the clocks skip. */
function isOnTheClocks({ zone, serviceZone = zone }: Timing, start: WallTime): boolean {
  return [zone, serviceZone].every((each) => readClock(each, start).clock !== 'skipped');
}

function leadsTo(rule: Timing, start: WallTime, run: Run | undefined): boolean {
  return isOnTheClocks(rule, start) && firstRun({ ...rule, start })?.start === run?.start;
}

/** Azure may look for the base weekday from the start on, so a start after it could cost that month's run. */
function latestStartDay(recurrence: Recurrence, day: Day): Day {
  if (recurrence.kind !== 'monthWeekday') return day;
  return day - Math.max(0, withSmallestOffset(recurrence).offsetDays);
}

/** The start from which the rule goes on with this run, or null if Azure takes none that does. */
export function startResumingAt(rule: Timing, run: Run): WallTime | null {
  const { recurrence, zone } = rule;
  if (recurrence.kind === 'once') return wallTimeAt(zone, run.start);
  if (recurrence.kind === 'hourly' || rule.startsWithRun)
    return leadsTo(rule, run.nominal, run) ? run.nominal : null;
  const latest = latestStartDay(recurrence, dayOf(run.nominal));
  for (let day = latest; day >= latest - 31 * recurrence.interval; day--) {
    const start = wallTimeOf(day, minuteOfDay(run.nominal));
    if (leadsTo(rule, start, run)) return start;
  }
  return null;
}

/** A start between the rule's last run and its end, from which nothing runs. Null if there is no room for one. */
export function idleStartAfter(rule: Timing, last: Run): WallTime | null {
  const start = wallTimeOf(dayOf(last.nominal) + 1, minuteOfDay(last.nominal));
  const isBeforeEnd = rule.end !== null && start < rule.end;
  return isBeforeEnd && !rule.startsWithRun && leadsTo(rule, start, undefined) ? start : null;
}
