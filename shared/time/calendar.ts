/** Milliseconds since 1970-01-01T00:00Z. */
export type Instant = number;
/** What a wall clock shows, held as the instant at which a clock in UTC shows the same. */
export type WallTime = number;
/** Days since 1970-01-01. */
export type Day = number;
/** Months since January of year 0. */
export type Month = number;

export const minuteMs = 60_000;
export const hourMs = 60 * minuteMs;
export const dayMs = 24 * hourMs;

export const weekdays = [
  'Monday',
  'Tuesday',
  'Wednesday',
  'Thursday',
  'Friday',
  'Saturday',
  'Sunday',
] as const;
export type Weekday = (typeof weekdays)[number];

/** The remainder that is never negative. */
export function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}

export function dayOf(time: WallTime): Day {
  return Math.floor(time / dayMs);
}

export function minuteOfDay(time: WallTime): number {
  return Math.floor(modulo(time, dayMs) / minuteMs);
}

export function wallTimeOf(day: Day, minute = 0): WallTime {
  return day * dayMs + minute * minuteMs;
}

export function monthOf(day: Day): Month {
  const date = new Date(day * dayMs);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

export function yearOf(day: Day): number {
  return Math.floor(monthOf(day) / 12);
}

export function firstDayOf(month: Month): Day {
  return Date.UTC(Math.floor(month / 12), month % 12) / dayMs;
}

export function lengthOf(month: Month): number {
  return firstDayOf(month + 1) - firstDayOf(month);
}

/** 0 for Monday to 6 for Sunday. */
export function weekdayIndex(day: Day): number {
  return modulo(day + 3, 7);
}

/** The nth such weekday of a month (-1 is the last), or null where the month has no fifth. */
export function nthWeekday(month: Month, week: number, weekday: Weekday): Day | null {
  const wanted = weekdays.indexOf(weekday);
  const first = firstDayOf(month);
  const last = firstDayOf(month + 1) - 1;
  if (week === -1) return last - modulo(weekdayIndex(last) - wanted, 7);
  const day = first + modulo(wanted - weekdayIndex(first), 7) + 7 * (week - 1);
  return day <= last ? day : null;
}

export function patchTuesday(month: Month): Day {
  const eighth = firstDayOf(month) + 7;
  return eighth + modulo(weekdays.indexOf('Tuesday') - weekdayIndex(eighth), 7);
}
