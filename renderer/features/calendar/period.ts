import type { DayRange } from '../../../shared/schedule/freeze';
import { firstDayOf, monthOf, weekdayIndex, yearOf, type Day } from '../../../shared/time/calendar';
import { formatDay, formatMonth } from '../../../shared/time/format';

export const spans = ['Year', 'Quarter', 'Month', 'Week'] as const;
export type CalendarSpan = (typeof spans)[number];

const monthsIn = { Year: 12, Quarter: 3, Month: 1 } as const;

export function periodAround(day: Day, span: CalendarSpan): DayRange {
  if (span === 'Week') return { from: day - weekdayIndex(day), to: day - weekdayIndex(day) + 6 };
  const first = monthOf(day) - (monthOf(day) % monthsIn[span]);
  return { from: firstDayOf(first), to: firstDayOf(first + monthsIn[span]) - 1 };
}

export function wholeWeeksOf({ from, to }: DayRange): DayRange {
  return { from: periodAround(from, 'Week').from, to: periodAround(to, 'Week').to };
}

export function daysIn({ from, to }: DayRange): Day[] {
  return Array.from({ length: to - from + 1 }, (_, index) => from + index);
}

export function dayOfMonth(day: Day): number {
  return day - firstDayOf(monthOf(day)) + 1;
}

export function titleOf({ from, to }: DayRange, span: CalendarSpan): string {
  if (span === 'Year') return String(yearOf(from));
  if (span === 'Month') return formatMonth(monthOf(from));
  if (span === 'Week') return `From ${formatDay(from)}`;
  return `${formatMonth(monthOf(from), 'LLL')} to ${formatMonth(monthOf(to), 'LLL yyyy')}`;
}
