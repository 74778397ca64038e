import { assertNever } from '../support/assert-never';
import { capitalised, counted, listInWords, ordinal } from '../support/words';
import { dayOf } from '../time/calendar';
import { formatClock, formatDay, formatDuration } from '../time/format';
import { cityOf } from '../time/zone-names';
import { valueOf } from './field';
import type { RunField } from './fields/table';
import type { Schedule } from './model';
import { followsPatchTuesday, type MonthWeekday, type Recurrence } from './recurrence';
import { firstRunIn } from './rule-runs';
import { timingOf, unmoved } from './timing';

export function weekName(week: number): string {
  return ['first', 'second', 'third', 'fourth', 'fifth'][week - 1] ?? 'last';
}

const every = (interval: number, unit: string): string =>
  `every ${interval === 1 ? unit : counted(interval, unit)}`;

function describeMonthWeekday(rule: MonthWeekday): string {
  const { week, weekday, offsetDays, interval } = rule;
  const shift = offsetDays
    ? `${counted(Math.abs(offsetDays), 'day')} ${offsetDays < 0 ? 'before' : 'after'}`
    : 'on';
  const base = followsPatchTuesday(rule) ? 'Patch Tuesday' : `the ${weekName(week)} ${weekday}`;
  return `${every(interval, 'month')}, ${shift} ${base}`;
}

/** "every month, 4 days after Patch Tuesday". */
export function describeRecurrence(rule: Recurrence): string {
  switch (rule.kind) {
    case 'once':
      return 'once';
    case 'hourly':
      return every(rule.interval, 'hour');
    case 'daily':
      return every(rule.interval, 'day');
    case 'weekly':
      return rule.interval === 1
        ? `every ${listInWords(rule.weekdays)}`
        : `${every(rule.interval, 'week')} on ${listInWords(rule.weekdays)}`;
    case 'monthDays': {
      const days = rule.days.map((day) => (day === -1 ? 'last day' : ordinal(day)));
      return `${every(rule.interval, 'month')} on the ${listInWords(days)}`;
    }
    case 'monthWeekday':
      return describeMonthWeekday(rule);
    default:
      return assertNever(rule);
  }
}

function describeClock(schedule: Schedule): string {
  const minute = valueOf(schedule.timeOfDay);
  const zone = valueOf(schedule.zone);
  const time = minute === undefined ? 'an unknown time' : formatClock(minute);
  if (!zone) return `${time} in an unknown zone`;
  const city = cityOf(zone.name);
  if (minute === undefined) return `${time} in ${city}`;
  return /UTC|GMT/.test(city) ? `${time} ${city}` : `${time} ${city} time`;
}

function isFrozen(schedule: Schedule): boolean {
  const timing = timingOf(schedule);
  return timing !== null && (schedule.frozen ?? []).some((stretch) => firstRunIn(unmoved(timing), stretch));
}

function describeListedRuns({ skipRuns = [], extraRuns = [] }: Schedule): string | false {
  const changes = [
    ...(skipRuns.length > 0 ? [counted(skipRuns.length, 'skipped date')] : []),
    ...(extraRuns.length > 0 ? [counted(extraRuns.length, 'extra run')] : []),
  ];
  return changes.length > 0 && `with ${listInWords(changes)}`;
}

/** "Every month, 4 days after Patch Tuesday, at 22:00 Berlin time, for 3 h 55 min." */
export function describeSchedule(schedule: Schedule): string {
  const rule = valueOf(schedule.recurrence);
  const date = valueOf(schedule.startDate);
  const duration = valueOf(schedule.durationMinutes);
  const end = valueOf(schedule.end);
  const runbook = valueOf(schedule.runbook);
  const parts: Record<RunField | 'runbook', string | false | null | undefined> = {
    recurrence: rule ? describeRecurrence(rule) : 'on days that cannot be worked out',
    start: rule?.kind === 'once' && date !== undefined && `on ${formatDay(date)}`,
    localTime: `${rule?.kind === 'hourly' ? 'counted from' : 'at'} ${describeClock(schedule)}`,
    durationMinutes: typeof duration === 'number' && `for ${formatDuration(duration)}`,
    runbook: runbook && `starting runbook ${runbook.name}`,
    end: typeof end === 'number' && rule?.kind !== 'once' && `ending ${formatDay(dayOf(end))}`,
    freezes: isFrozen(schedule) && 'except in enforced freezes',
    skipRuns: describeListedRuns(schedule),
    disabled: schedule.isDisabled && 'but disabled',
    // The zone is said with the time, the extra runs with the skipped ones, and the time to apply with each pause.
    timeZone: null,
    extraRuns: null,
    applyHours: null,
  };
  return `${capitalised(
    Object.values(parts)
      .filter((part) => typeof part === 'string')
      .join(', '),
  )}.`;
}
