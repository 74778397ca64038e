import type { Origin } from '../diagnostics/origin';
import { dayMs, dayOf, minuteMs, minuteOfDay, monthsLater, wallTimeOf, yearOf } from '../time/calendar';
import type { Day, Instant, WallTime } from '../time/calendar';
import { formatClock, formatDay, formatOffset, isoDay, isoWallTime } from '../time/format';
import type { ClockTime } from '../time/parse';
import { dayAt, readClock, type Zone } from '../time/zone';

/** Both days are included. */
export interface DayRange {
  readonly from: Day;
  readonly to: Day;
}

/** Whole days on each schedule's own clock, unless an end has a time. The days are those that it lies on as written. */
export interface FrozenTime extends DayRange {
  readonly begins?: ClockTime | undefined;
  /** It is not included. */
  readonly ends?: ClockTime | undefined;
}

export interface Freeze extends FrozenTime {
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
export interface Stretch extends FrozenTime {
  readonly freeze: Freeze;
}

type RunTimes = { readonly start: Instant; readonly end: Instant | null };

/** Two clocks can be 26 hours apart. */
const mostDaysApart = 2;

/** Windows start and end on whole minutes, so seconds widen it to those. */
export function frozenTime(from: Day | ClockTime, to: Day | ClockTime): FrozenTime {
  const rounded = (bound: ClockTime, round: (minutes: number) => number): ClockTime => ({
    time: round(bound.time / minuteMs) * minuteMs,
    offsetMinutes: bound.offsetMinutes,
  });
  return {
    ...(typeof from === 'number' ? { from } : { from: dayOf(from.time), begins: rounded(from, Math.floor) }),
    ...(typeof to === 'number' ? { to } : { to: dayOf(to.time - 1), ends: rounded(to, Math.ceil) }),
  };
}

/** Both ends as times. */
export function boundsOf({ from, to, begins, ends }: FrozenTime): [ClockTime, ClockTime] {
  const midnight = (day: Day): ClockTime => ({ time: wallTimeOf(day), offsetMinutes: null });
  return [begins ?? midnight(from), ends ?? midnight(to + 1)];
}

/** An instant as the clock in UTC shows it, and any other time as it is. */
export function withoutOffset({ time, offsetMinutes }: ClockTime): WallTime {
  return time - (offsetMinutes ?? 0) * minuteMs;
}

function instantOf(bound: ClockTime, zone: Zone): Instant {
  return bound.offsetMinutes === null ? readClock(zone, bound.time).instant : withoutOffset(bound);
}

/** When it begins and ends for a schedule in this zone. */
export function instantsOf(frozen: FrozenTime, zone: Zone): [Instant, Instant] {
  const [begins, ends] = boundsOf(frozen);
  return [instantOf(begins, zone), instantOf(ends, zone)];
}

/** In milliseconds. If only one end is an instant, the other is taken to be on its clock. */
export function lengthOfFreeze(frozen: FrozenTime): number {
  const [begins, ends] = boundsOf(frozen);
  const areInstants = begins.offsetMinutes !== null && ends.offsetMinutes !== null;
  return areInstants ? withoutOffset(ends) - withoutOffset(begins) : ends.time - begins.time;
}

export function yearsLater({ from, to, begins, ends }: FrozenTime, years: number): FrozenTime {
  const later = (day: Day, bound: ClockTime | undefined): Day | ClockTime =>
    bound
      ? { ...bound, time: monthsLater(bound.time, 12 * years) }
      : dayOf(monthsLater(wallTimeOf(day), 12 * years));
  return frozenTime(later(from, begins), later(to, ends));
}

/** From a time to the end of its day, on the same clock. */
export function restOfDay(begins: ClockTime): FrozenTime {
  const day = dayOf(begins.time);
  return frozenTime(begins, begins.offsetMinutes === null ? day : { ...begins, time: wallTimeOf(day + 1) });
}

/** The 24 hours before it begins. */
export function eveOf(frozen: FrozenTime): FrozenTime {
  const [begins] = boundsOf(frozen);
  return frozenTime({ ...begins, time: begins.time - dayMs }, begins);
}

/** The occurrences that have a day from `from` to `to` as they are written, in order. */
export function stretchesBetween(freeze: Freeze, from: Day, to: Day): Stretch[] {
  const first = freeze.isYearly ? Math.max(0, yearOf(from) - yearOf(freeze.to + 1)) : 0;
  const last = freeze.isYearly ? yearOf(to) - yearOf(freeze.from) : 0;
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => ({
    freeze,
    ...yearsLater(freeze, first + index),
  })).filter((stretch) => overlap(stretch, { from, to }));
}

/** The same with the days of a zone, where an instant can fall on another than the one written. */
export function stretchesInZone(freeze: Freeze, from: Day, to: Day, zone: Zone): Stretch[] {
  return stretchesBetween(freeze, from - mostDaysApart, to + mostDaysApart)
    .map((stretch) => ({
      ...stretch,
      ...(stretch.begins && { from: dayAt(zone, instantOf(stretch.begins, zone)) }),
      ...(stretch.ends && { to: dayAt(zone, instantOf(stretch.ends, zone) - 1) }),
    }))
    .filter((stretch) => overlap(stretch, { from, to }));
}

export function overlap(a: DayRange, b: DayRange): boolean {
  return a.from <= b.to && b.from <= a.to;
}

/** The days that a window lies on. One that ends at midnight does not reach the next day. */
export function daysOfRun({ start, end }: RunTimes, zone: Zone): DayRange {
  return {
    from: dayAt(zone, start),
    to: dayAt(zone, end === null ? start : end - 1),
  };
}

/** A window that ends as it begins does not touch it, nor one that starts as it ends. */
export function touches(frozen: FrozenTime, run: RunTimes, zone: Zone, days = daysOfRun(run, zone)): boolean {
  const { from, to, begins, ends } = frozen;
  if (days.to < from - mostDaysApart || days.from > to + mostDaysApart) return false;
  return (
    (begins ? (run.end ?? run.start + 1) > instantOf(begins, zone) : days.to >= from) &&
    (ends ? run.start < instantOf(ends, zone) : days.from <= to)
  );
}

export function runsInFreeze(freeze: Freeze, run: RunTimes, zone: Zone): boolean {
  const days = daysOfRun(run, zone);
  return stretchesInZone(freeze, days.from, days.to, zone).some((each) => touches(each, run, zone, days));
}

/** "2027-12-18T18:00", "2027-12-18T17:00Z" or "2027-12-18T18:00+01:00". */
export function spellClockTime({ time, offsetMinutes }: ClockTime): string {
  if (offsetMinutes === null) return isoWallTime(time);
  return isoWallTime(time) + (offsetMinutes === 0 ? 'Z' : formatOffset(offsetMinutes));
}

/** As the project file has it. */
export function spellFrozenTime({ from, to, begins, ends }: FrozenTime): { from: string; to: string } {
  return {
    from: begins ? spellClockTime(begins) : isoDay(from),
    to: ends ? spellClockTime(ends) : isoDay(to),
  };
}

/** "UTC" or "UTC+01:00". */
export function describeOffset(minutes: number): string {
  return minutes === 0 ? 'UTC' : `UTC${formatOffset(minutes)}`;
}

function describeClockTime({ time, offsetMinutes }: ClockTime): string {
  const clock = offsetMinutes === null ? '' : ` ${describeOffset(offsetMinutes)}`;
  return `${formatDay(dayOf(time))} ${formatClock(minuteOfDay(time))}${clock}`;
}

/** "Sat 18 Dec 2027 to Tue 4 Jan 2028", or "Sat 18 Dec 2027 18:00 UTC to the end of Tue 4 Jan 2028". */
export function describeFrozenTime({ from, to, begins, ends }: FrozenTime): string {
  if (from === to && !begins && !ends) return formatDay(from);
  const lastDay = `${begins ? 'the end of ' : ''}${formatDay(to)}`;
  return `${begins ? describeClockTime(begins) : formatDay(from)} to ${ends ? describeClockTime(ends) : lastDay}`;
}

/** Its name, with its times if it has any. Where only days are marked, it would seem to fill them. */
export function nameWithTimes(stretch: Stretch): string {
  const { freeze, begins, ends } = stretch;
  return begins || ends ? `${freeze.name}, ${describeFrozenTime(stretch)}` : freeze.name;
}
