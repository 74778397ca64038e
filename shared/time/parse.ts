import { DateTime, FixedOffsetZone } from 'luxon';
import { unique } from '../support/collections';
import { quoted } from '../support/words';
import {
  dayOf,
  minuteMs,
  minuteOfDay,
  wallTimeOf,
  yearOf,
  type Day,
  type Instant,
  type WallTime,
} from './calendar';
import { formatClock, isoDay, isoWallTime } from './format';
import { wallTimeAt, zoneYears, type Zone } from './zone';

export type Unreadable = { readonly problem: string; readonly suggestions: readonly string[] };
export type ParsedWallTime = { readonly time: WallTime } | Unreadable;

const timePart =
  /(?:^|[T\s,]+)(\d{1,2}):(\d{2})(?::(\d{2}(?:\.\d+)?))?\s*([ap]m)?\s*(z|utc|[+-]\d{2}:?\d{2})?$/i;
// Day-first and month-first are both tried, so that a date that reads two ways is noticed.
const datePatterns = [
  'yyyy M d',
  'd M yyyy',
  'M d yyyy',
  'd LLL yyyy',
  'd LLLL yyyy',
  'LLL d yyyy',
  'LLLL d yyyy',
];

function readingsOf(date: string): WallTime[] {
  // Nearly every date is spelt as we write it, and Luxon builds a parser for each call.
  const plain = /^\d{4}-\d\d-\d\d$/.test(date) ? Date.parse(date) : NaN;
  if (!Number.isNaN(plain) && isoDay(dayOf(plain)) === date) return [plain];
  const words = date.replace(/[\s./,-]+/g, ' ').trim();
  const patterns = /^\d{4} /.test(words) ? datePatterns.slice(0, 1) : datePatterns.slice(1);
  const readings = patterns
    .map((pattern) => DateTime.fromFormat(words, pattern, { zone: 'utc', locale: 'en-US' }))
    .filter((reading) => reading.isValid);
  return unique(readings.map((reading) => reading.toMillis()));
}

function minutesOf(hours: number, minutes: number, half: string | undefined): number | null {
  if (minutes > 59 || hours > (half ? 12 : 23)) return null;
  if (!half) return hours * 60 + minutes;
  return ((hours % 12) + (half.toLowerCase() === 'pm' ? 12 : 0)) * 60 + minutes;
}

/** In minutes, of "Z", "UTC" or "+01:00". */
function offsetIn(text: string): number {
  return FixedOffsetZone.parseSpecifier(`utc${text.replace(/(\d\d):?(\d\d)/, '$1:$2')}`)?.offset(0) ?? 0;
}

/** Reads a date and a time of day in the spellings that people type. It never guesses between two readings. */
export function parseWallTime(written: string, zone?: Zone): ParsedWallTime {
  const text = written.trim().slice(0, 64);
  const clock = timePart.exec(text);
  const dates = readingsOf(text.slice(0, clock?.index));
  const minute = clock ? minutesOf(Number(clock[1]), Number(clock[2]), clock[4]) : 0;
  const times = dates.map((date) => wallTimeOf(dayOf(date), minute ?? 0));
  const refuse = (problem: string, suggested: readonly WallTime[] = times): ParsedWallTime => ({
    problem: `${quoted(written)} ${problem}`,
    suggestions: suggested.map(isoWallTime),
  });

  const [time, otherReading] = times;
  if (time === undefined) return refuse('is not a date and time. Write it like 2027-01-16T22:00.');
  if (minute === null) return refuse('has no such time of day. Use 00:00 to 23:59.', []);
  if (otherReading !== undefined) return refuse('could be day first or month first. Write the year first.');
  if (!clock) return refuse('has no time of day. Add one.');
  if (clock[5]) {
    const sameInstant = zone ? [wallTimeAt(zone, time - offsetIn(clock[5]) * minuteMs)] : [];
    return refuse(
      "has a UTC offset. Write the time on the zone's own clock, without one.",
      unique([...sameInstant, time]),
    );
  }
  if (Number(clock[3] ?? 0) !== 0) return refuse('has seconds, and Azure schedules to the minute.');
  return { time };
}

/** "9:30", "930" and "9.30 am" are all 09:30, and "21" is 21:00. */
export function clockOf(typed: string): string | null {
  const [, hours, minutes = '00', half = ''] =
    /^(\d\d?)(?:[:.]?(\d\d))?\s*([ap]m)?$/i.exec(typed.trim()) ?? [];
  const parsed = parseWallTime(`2000-01-01 ${hours}:${minutes}${half}`);
  return 'time' in parsed ? formatClock(minuteOfDay(parsed.time)) : null;
}

/** An ISO 8601 instant. Without an offset it is UTC, never the machine's zone. */
export function parseInstant(text: string): Instant | null {
  // Luxon would complete a bare time with today's date, which is the machine's clock.
  if (!/^\d{4}-\d{2}-\d{2}/.test(text)) return null;
  const parsed = DateTime.fromISO(text.replace(' ', 'T'), { zone: 'utc', locale: 'en-US' });
  return parsed.isValid ? parsed.toMillis() : null;
}

export type ParsedDay = { readonly day: Day } | Unreadable;

/** Reads a date alone, in the same spellings. */
export function parseDay(written: string): ParsedDay {
  const days = readingsOf(written.trim().slice(0, 64)).map(dayOf);
  const [day, otherReading] = days;
  const refuse = (problem: string, suggested: readonly Day[] = []): ParsedDay => ({
    problem: `${quoted(written)} ${problem}`,
    suggestions: suggested.map(isoDay),
  });
  if (day === undefined) return refuse('is not a date. Write it like 2027-12-18.');
  if (otherReading !== undefined)
    return refuse('could be day first or month first. Write the year first.', days);
  if (yearOf(day) < zoneYears.first || yearOf(day) > zoneYears.last)
    return refuse(`is outside the zone data, which covers ${zoneYears.first} to ${zoneYears.last}.`);
  return { day };
}

/** A time on a clock. With an offset from UTC it is an instant, and without one it is on any clock. */
export interface ClockTime {
  readonly time: WallTime;
  readonly offsetMinutes: number | null;
}

const mostOffsetMinutes = 14 * 60;

/** Reads a date that may have a time of day, and that may have an offset. Seconds are kept, and 24:00 ends a day. */
export function parseDayOrTime(written: string): ParsedDay | ClockTime {
  const text = written.trim().slice(0, 64);
  const clock = timePart.exec(text);
  if (!clock?.index) return parseDay(written);
  const date = parseDay(text.slice(0, clock.index));
  if (!('day' in date)) return { ...date, suggestions: date.suggestions.map((day) => day + clock[0]) };
  const [hours, minutes, seconds] = [Number(clock[1]), Number(clock[2]), Number(clock[3] ?? 0)];
  const endsDay = hours === 24 && minutes + seconds === 0 && !clock[4];
  const minute = endsDay ? 24 * 60 : minutesOf(hours, minutes, clock[4]);
  const offsetMinutes = clock[5] ? offsetIn(clock[5]) : null;
  const refuse = (problem: string): ParsedDay => ({
    problem: `${quoted(written)} ${problem}`,
    suggestions: [],
  });
  if (minute === null || seconds >= 60) return refuse('has no such time of day. Use 00:00 to 23:59.');
  if (Math.abs(offsetMinutes ?? 0) > mostOffsetMinutes)
    return refuse('has no such offset from UTC. Write it like 2027-12-18T18:00+01:00.');
  return { time: wallTimeOf(date.day, minute) + Math.round(seconds * 1000), offsetMinutes };
}
