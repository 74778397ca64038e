import type { Origin } from '../diagnostics/origin';
import { dayOf, monthsLater, wallTimeOf, yearOf, type Day, type Instant } from '../time/calendar';
import { dayAt, type Zone } from '../time/zone';

/** Both days are included, and are read on each schedule's own clock. */
export interface DayRange {
  readonly from: Day;
  readonly to: Day;
}

export interface Freeze extends DayRange {
  readonly origin: Origin;
  readonly name: string;
  /** It comes again in each year after the one written. */
  readonly isYearly: boolean;
  /** The schedules pause for it. */
  readonly isEnforced: boolean;
  /** Empty for every ring, and for schedules without one. */
  readonly rings: readonly string[];
}

/** One occurrence of a freeze. */
export interface Stretch extends DayRange {
  readonly freeze: Freeze;
}

export function yearsLater(day: Day, years: number): Day {
  return dayOf(monthsLater(wallTimeOf(day), 12 * years));
}

/** The occurrences that have a day from `from` to `to`, in order. */
export function stretchesBetween(freeze: Freeze, from: Day, to: Day): Stretch[] {
  const first = freeze.isYearly ? Math.max(0, yearOf(from) - yearOf(freeze.to)) : 0;
  const last = freeze.isYearly ? yearOf(to) - yearOf(freeze.from) : 0;
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => ({
    freeze,
    from: yearsLater(freeze.from, first + index),
    to: yearsLater(freeze.to, first + index),
  })).filter((stretch) => overlap(stretch, { from, to }));
}

export function overlap(a: DayRange, b: DayRange): boolean {
  return a.from <= b.to && b.from <= a.to;
}

/** The days that a window lies on. One that ends at midnight does not reach the next day. */
export function daysOfRun(
  { start, end }: { readonly start: Instant; readonly end: Instant | null },
  zone: Zone,
): DayRange {
  return {
    from: dayAt(zone, start),
    to: dayAt(zone, end === null ? start : end - 1),
  };
}
