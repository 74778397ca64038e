import ICAL from 'ical.js';
import { groupBy } from '../../../support/collections';
import { dayOf, firstDayOf, modulo, monthOf, weekdayIndex, yearOf } from '../../../time/calendar';
import type { Day, WallTime } from '../../../time/calendar';
import { isoDay } from '../../../time/format';

// ical.js is right about a rule with one part. With several it can give wrong days, pass over BYSETPOS, or search
// for ever. So it expands each part alone, and a day of the rule is one that they all give.

const weekdayCodes = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'];
const knownParts = ['BYDAY', 'BYMONTHDAY', 'BYMONTH', 'BYSETPOS'];
/** The most days that one period has. */
const periodDays: Readonly<Record<string, number>> = { DAILY: 1, WEEKLY: 7, MONTHLY: 31, YEARLY: 366 };

export function canBeExpanded({ freq, parts }: ICAL.Recur): boolean {
  // The library reads one digit of a place such as the 20th Monday.
  const hasLatePlace = /\d\d/.test(String(parts.BYDAY));
  return freq in periodDays && !hasLatePlace && Object.keys(parts).every((part) => knownParts.includes(part));
}

export function wallTimeIn({ year, month, day, hour, minute, second }: ICAL.Time): WallTime {
  return Date.UTC(year, month - 1, day, hour, minute, second);
}

const monthNumberOf = (day: Day): number => (monthOf(day) % 12) + 1;

/** Numbers the days, weeks, months or years that the rule counts in. */
function periodOf({ freq, wkst }: ICAL.Recur, day: Day): number {
  // Day 0 is a Thursday, which the library numbers 5.
  if (freq === 'WEEKLY') return Math.floor((day + 5 - wkst) / 7);
  if (freq === 'DAILY') return day;
  return freq === 'MONTHLY' ? monthOf(day) : yearOf(day);
}

/** A rule for each part that picks days. Without such a part, the first day stands in for it. */
function singleParts({ freq, parts: { BYDAY, BYMONTHDAY, BYMONTH } }: ICAL.Recur, first: Day): string[] {
  const weekdaysIn = freq === 'DAILY' ? 'WEEKLY' : freq === 'YEARLY' && BYMONTH ? 'MONTHLY' : freq;
  const written = [
    ...(BYDAY ? [`FREQ=${weekdaysIn};BYDAY=${BYDAY.join()}`] : []),
    ...(BYMONTHDAY ? [`FREQ=MONTHLY;BYMONTHDAY=${BYMONTHDAY.join()}`] : []),
  ];
  if (written.length > 0) return written;
  if (freq === 'DAILY') return ['FREQ=DAILY'];
  if (freq === 'WEEKLY') return [`FREQ=WEEKLY;BYDAY=${weekdayCodes[weekdayIndex(first)]}`];
  return [`FREQ=MONTHLY;BYMONTHDAY=${first - firstDayOf(monthOf(first)) + 1}`];
}

function expanded(rule: string, from: Day, to: Day): Set<Day> {
  const start = ICAL.Time.fromDateString(isoDay(firstDayOf(monthOf(from) - 1)));
  const iterator = ICAL.Recur.fromString(rule).iterator(start);
  const days = new Set<Day>();
  for (let next = iterator.next(); next && dayOf(wallTimeIn(next)) <= to; next = iterator.next())
    days.add(dayOf(wallTimeIn(next)));
  return days;
}

/** The days from `from` to `to` that fit a rule which begins on `first`, however often it has come by then. */
function fittingDays(rule: ICAL.Recur, first: Day, from: Day, to: Day): Day[] {
  const { freq, interval, parts } = rule;
  const margin = periodDays[freq] ?? 0;
  const [candidates = [], ...others] = singleParts(rule, first).map((part) =>
    expanded(part, from - margin, to + margin),
  );
  const keepsMonth = freq === 'YEARLY' && !parts.BYDAY && !parts.BYMONTHDAY;
  const months = parts.BYMONTH ?? (keepsMonth ? [monthNumberOf(first)] : undefined);
  const fitting = [...candidates].filter(
    (day) =>
      others.every((days) => days.has(day)) &&
      (months?.includes(monthNumberOf(day)) ?? true) &&
      modulo(periodOf(rule, day) - periodOf(rule, first), interval) === 0,
  );
  const isPicked = (_: Day, index: number, all: readonly Day[]): boolean =>
    parts.BYSETPOS?.some((place) => place === index + 1 || place === index - all.length) ?? true;
  return [...groupBy(fitting, (day) => periodOf(rule, day)).values()]
    .flatMap((days) => days.filter(isPicked))
    .filter((day) => day >= from && day <= to);
}

/** The days from `from` to `to` of a rule that begins on `first`. UNTIL is left to the caller, who knows the clock. */
export function daysOfRule(rule: ICAL.Recur, first: Day, from: Day, to: Day): Day[] {
  const { count } = rule;
  if (!count) return fittingDays(rule, first, Math.max(first, from), to);
  // COUNT needs the repeats that are over too. Most such rules ended soon after they began.
  for (let reach = 32; ; reach *= 4) {
    const days = fittingDays(rule, first, first, Math.min(to, first + reach));
    if (days.length >= count || first + reach >= to) return days.slice(0, count).filter((day) => day >= from);
  }
}
