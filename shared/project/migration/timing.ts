import { isMonthly, type Recurrence } from '../../schedule/recurrence';
import { endInstantOf, firstRun, firstRunIn, runsOfRule, type Run } from '../../schedule/rule-runs';
import { nextRun } from '../../schedule/runs';
import { describeRecurrence } from '../../schedule/sentence';
import { services } from '../../schedule/services';
import { withoutExceptions, type Timing } from '../../schedule/timing';
import { take } from '../../support/collections';
import { dayOf, firstDayOf, monthOf, weekdayIndex, weekdays } from '../../time/calendar';
import type { Day, Instant, Weekday } from '../../time/calendar';
import { formatInZone, isoWallTime } from '../../time/format';
import { endOfZoneTable, offsetAt, periodsBetween, readClock } from '../../time/zone';
import { recurrenceEntry } from '../spell';
import type { MigrationStep } from './step';

const { interval: intervals, hourlyInterval: hours } = services['update-manager'];
const weeksInMonth = 365.25 / 7 / 12;

const weekdayOf = (day: Day): Weekday => weekdays[weekdayIndex(day)] ?? 'Monday';

/** A rule in the next larger unit, or at the limit, that runs on `day`. Null if this one is in range. */
function nearerRule(rule: Recurrence, day: Day): Recurrence | null {
  if (rule.kind === 'once') return null;
  const { interval } = rule;
  if (rule.kind === 'hourly') {
    if (interval < hours.min) return { kind: 'hourly', interval: hours.min };
    return interval > hours.max ? { kind: 'daily', interval: Math.round(interval / 24) } : null;
  }
  if (interval <= intervals.max) return null;
  if (isMonthly(rule)) return { ...rule, interval: intervals.max };
  const weekday = weekdayOf(day);
  if (rule.kind === 'daily')
    return { kind: 'weekly', interval: Math.round(interval / 7), weekdays: [weekday] };
  const week = Math.floor((day - firstDayOf(monthOf(day))) / 7) + 1;
  return {
    kind: 'monthWeekday',
    interval: Math.round(interval / weeksInMonth),
    week,
    weekday,
    offsetDays: 0,
  };
}

function acceptedRule(rule: Recurrence, day: Day): Recurrence {
  const nearer = nearerRule(rule, day);
  if (nearer) return acceptedRule(nearer, day);
  return rule.kind === 'monthWeekday' && rule.week === 5 ? { ...rule, week: -1 } : rule;
}

function periodInHours(rule: Recurrence): number | null {
  if (rule.kind === 'hourly') return rule.interval;
  if (rule.kind === 'daily') return 24 * rule.interval;
  return rule.kind === 'weekly' ? 168 * rule.interval : null;
}

/** Hours are elapsed time and days follow the clock, so the two agree only in a zone whose clocks never change. */
function* keepElapsedHours(timing: Timing, next: Run): Generator<MigrationStep> {
  const { zone, end, exceptions: { skips, extras } = { skips: [], extras: [] } } = timing;
  const offset = offsetAt(zone, next.start);
  const until = Math.min(endInstantOf(timing), endOfZoneTable);
  if (periodsBetween(zone, next.start, until).every(({ offsetMinutes }) => offsetMinutes === offset)) return;
  yield {
    set: {
      timeZone: 'UTC',
      start: isoWallTime(next.start),
      ...(skips.length > 0 && {
        skipRuns: skips
          .flatMap((skip) => firstRunIn(timing, skip) ?? [])
          .map(({ start }) => isoWallTime(start)),
      }),
      ...(extras.length > 0 && {
        extraRuns: extras.map((time) => isoWallTime(readClock(zone, time).instant)),
      }),
      ...(end !== null && {
        end: isoWallTime(Math.min(endInstantOf(timing), Math.max(end, endOfZoneTable))),
      }),
    },
    change: `The zone becomes UTC, so that the runs keep their distance when the clocks of ${zone.name} change.`,
  };
}

function* replaceRule(timing: Timing, rule: Recurrence, next: Run): Generator<MigrationStep> {
  const old = timing.recurrence;
  const isExact = periodInHours(old) !== null && periodInHours(old) === periodInHours(rule);
  const outcome = isExact
    ? 'which gives the same runs'
    : `counted from ${formatInZone(next.start, timing.zone)}. The dates change`;
  const limit = `Update Manager cannot repeat ${describeRecurrence(old)}.`;
  yield {
    set: { recurrence: recurrenceEntry(rule), start: isoWallTime(next.nominal) },
    change: `${limit} The rule becomes ${describeRecurrence(rule)}, ${outcome}.`,
    limit,
  };
  if (isExact && old.kind === 'hourly') yield* keepElapsedHours(timing, next);
}

/** Update Manager documents that a start lies ahead. It moves only if every run stays where it is. */
function* bringStartForward(timing: Timing, next: Run, now: Instant): Generator<MigrationStep> {
  if (dayOf(timing.start) >= dayOf(now) || next.start < now) return;
  const startsOf = (each: Timing): string =>
    take(runsOfRule(each, now), 3)
      .map(({ start }) => start)
      .join();
  if (startsOf({ ...timing, start: next.nominal }) !== startsOf(timing)) return;
  yield {
    set: { start: isoWallTime(next.nominal) },
    change: `The start is in the past, and becomes the next run, ${formatInZone(next.start, timing.zone)}. No run moves.`,
  };
}

export function* migrateTiming(timing: Timing, now: Instant): Generator<MigrationStep> {
  if (!nextRun(timing, now)) return yield { refusal: 'It has no run left.' };
  // A new start must be a run of the rule. With only extra runs to come, its first will do.
  const next = nextRun(withoutExceptions(timing), now) ?? firstRun(timing);
  if (!next) return yield { refusal: 'Its rule never runs.' };
  const rule = acceptedRule(timing.recurrence, dayOf(next.nominal));
  if (rule !== timing.recurrence) return yield* replaceRule(timing, rule, next);
  if (rule.kind !== 'once') return yield* bringStartForward(timing, next, now);
  yield {
    change: 'Update Manager cannot run once, so the export is a rule that expires before its second run.',
  };
}
