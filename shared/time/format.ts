import { DateTime } from 'luxon';
import { counted } from '../support/words';
import {
  dayMs,
  dayOf,
  firstDayOf,
  hourMs,
  minuteMs,
  minuteOfDay,
  monthOf,
  wallTimeOf,
  yearOf,
} from './calendar';
import type { Day, Instant, Month, WallTime } from './calendar';
import { offsetAt, periodAt, wallTimeAt, type Zone } from './zone';

const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** Formats with Luxon's tokens. The locale is fixed so that every machine prints the same. */
export function formatWallTime(time: WallTime, pattern: string): string {
  return DateTime.fromMillis(time, { zone: 'utc', locale: 'en-US' }).toFormat(pattern);
}

/** "Sat 16 Jan 2027". */
export function formatDay(day: Day): string {
  // Reports hold many thousands of these, and Luxon takes ten times as long.
  const [weekday = '', date, month, year] = new Date(wallTimeOf(day)).toUTCString().split(' ');
  return `${weekday.slice(0, 3)} ${Number(date)} ${month} ${year}`;
}

/** "January 2027". */
export function formatMonth(month: Month, pattern = 'LLLL yyyy'): string {
  return formatWallTime(wallTimeOf(firstDayOf(month)), pattern);
}

/** "03:55", for a time of day or a length. */
export function formatClock(minutes: number): string {
  return `${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
}

/** "+05:45". */
export function formatOffset(minutes: number): string {
  return `${minutes < 0 ? '-' : '+'}${formatClock(Math.abs(minutes))}`;
}

/** "2027-01-16T22:00", as the project file spells it. */
export function isoWallTime(time: WallTime): string {
  return `${isoDay(dayOf(time))}T${formatClock(minuteOfDay(time))}`;
}

/** "2027-01-16 22:00", which is also how Update Manager takes a time. */
export function spacedWallTime(time: WallTime): string {
  return isoWallTime(time).replace('T', ' ');
}

/** "2027-01-16T21:00:00Z", to the minute. */
export function isoInUtc(instant: Instant): string {
  return `${isoWallTime(instant)}:00Z`;
}

/** "2027-01-16". */
export function isoDay(day: Day): string {
  const month = monthOf(day);
  const year = String(yearOf(day)).padStart(4, '0');
  return `${year}-${twoDigits((month % 12) + 1)}-${twoDigits(day - firstDayOf(month) + 1)}`;
}

/** "2027-01-16T22:00:00+01:00". */
function isoWithOffset(instant: Instant, offsetMinutes: number): string {
  return `${isoWallTime(instant + offsetMinutes * minuteMs)}:00${formatOffset(offsetMinutes)}`;
}

export function isoInZone(instant: Instant, zone: Zone): string {
  return isoWithOffset(instant, offsetAt(zone, instant));
}

/** "CET", or "UTC+05:45" where the zone has no abbreviation of its own. */
export function zoneLabelAt(zone: Zone, instant: Instant): string {
  const { abbreviation, offsetMinutes } = periodAt(zone, instant);
  return /^[+-]/.test(abbreviation) ? `UTC${formatOffset(offsetMinutes)}` : abbreviation;
}

/** "Sat 16 Jan 2027 22:00 CET". */
export function formatInZone(instant: Instant, zone: Zone, pattern?: string): string {
  const time = wallTimeAt(zone, instant);
  const text = pattern
    ? formatWallTime(time, pattern)
    : `${formatDay(dayOf(time))} ${formatClock(minuteOfDay(time))}`;
  return `${text} ${zoneLabelAt(zone, instant)}`;
}

/** "3 h 55 min", "2 h", "45 min". */
export function formatDuration(minutes: number): string {
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ''}`;
}

/** "in 22 days". */
export function formatWait(from: Instant, to: Instant): string {
  const wait = to - from;
  if (wait < hourMs) return `in ${counted(Math.ceil(wait / minuteMs), 'minute')}`;
  if (wait < 2 * dayMs) return `in ${counted(Math.floor(wait / hourMs), 'hour')}`;
  return `in ${counted(Math.floor(wait / dayMs), 'day')}`;
}
