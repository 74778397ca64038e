import { firstDayOf, lengthOf, modulo, monthOf, nthWeekday, weekdayIndex, weekdays } from '../time/calendar';
import type { Day, Month, Weekday } from '../time/calendar';

export const recurrenceKinds = ['once', 'hourly', 'daily', 'weekly', 'monthDays', 'monthWeekday'] as const;

export interface Weekly {
  readonly kind: 'weekly';
  readonly interval: number;
  /** Monday first, without repeats. */
  readonly weekdays: readonly Weekday[];
}

export interface MonthDays {
  readonly kind: 'monthDays';
  readonly interval: number;
  /** Ascending, with -1 (the last day) at the end. */
  readonly days: readonly number[];
}

export interface MonthWeekday {
  readonly kind: 'monthWeekday';
  readonly interval: number;
  readonly week: number;
  readonly weekday: Weekday;
  readonly offsetDays: number;
}

export type Monthly = MonthDays | MonthWeekday;

export type Recurrence =
  | { readonly kind: 'once' }
  | { readonly kind: 'hourly'; readonly interval: number }
  | { readonly kind: 'daily'; readonly interval: number }
  | Weekly
  | Monthly;

export function isMonthly(rule: Recurrence): rule is Monthly {
  return rule.kind === 'monthDays' || rule.kind === 'monthWeekday';
}

/** Its runs are instants. Those of the other kinds keep a time of day, whatever the clocks do. */
export function runsAtInstants(rule: Recurrence): boolean {
  return rule.kind === 'once' || rule.kind === 'hourly';
}

export function followsPatchTuesday(rule: MonthWeekday): boolean {
  return rule.week === 2 && rule.weekday === 'Tuesday' && rule.offsetDays >= 0;
}

/**
 * The same dates with whole weeks of the offset moved into the week: second Tuesday + 11 is
 * third Tuesday + 4. Only the first four weeks exist in every month, so only they can be traded.
 */
export function withSmallestOffset(rule: MonthWeekday): MonthWeekday {
  if (rule.week < 1 || rule.week > 4) return rule;
  const week = Math.min(4, Math.max(1, rule.week + Math.trunc(rule.offsetDays / 7)));
  return { ...rule, week, offsetDays: rule.offsetDays - 7 * (week - rule.week) };
}

export interface MonthOfRuns {
  /** The month that the rule counts. With an offset, a day may lie in a neighbouring one. */
  readonly month: Month;
  readonly days: readonly Day[];
  /** The rule names a day that this month does not have. */
  readonly lacksDay: boolean;
}

function runsInMonth(rule: Monthly, month: Month): MonthOfRuns {
  if (rule.kind === 'monthWeekday') {
    const base = nthWeekday(month, rule.week, rule.weekday);
    return { month, days: base === null ? [] : [base + rule.offsetDays], lacksDay: base === null };
  }
  const length = lengthOf(month);
  const present = new Set(rule.days.map((day) => (day === -1 ? length : day)).filter((day) => day <= length));
  return {
    month,
    days: [...present].map((day) => firstDayOf(month) + day - 1),
    lacksDay: !rule.days.includes(-1) && rule.days.some((day) => day > length),
  };
}

/** The first of anchor, anchor ± step, anchor ± 2 × step… that is not below `least`. */
export function firstOnPhase(anchor: number, step: number, least: number): number {
  return least + modulo(anchor - least, step);
}

/** The months that the rule counts and whose days can lie in the range. */
export function* countedMonths(rule: Monthly, start: Day, from: Day, to: Day): Generator<MonthOfRuns> {
  const offset = rule.kind === 'monthWeekday' ? rule.offsetDays : 0;
  const first = firstOnPhase(monthOf(start), rule.interval, monthOf(from - offset));
  const last = monthOf(to - offset);
  for (let month = first; month <= last; month += rule.interval) yield runsInMonth(rule, month);
}

/** The rule's days in each week that it counts, from the week of `from` on. Weeks begin on Monday. */
export function* weeklyDays(rule: Weekly, start: Day, from: Day, to: Day): Generator<Day> {
  const step = 7 * rule.interval;
  const first = firstOnPhase(start - weekdayIndex(start), step, from - weekdayIndex(from));
  for (let monday = first; monday <= to; monday += step) {
    for (const weekday of rule.weekdays) yield monday + weekdays.indexOf(weekday);
  }
}
