import ICAL from 'ical.js';
import type { Place } from '../../../support/place';
import { UserError } from '../../../support/user-error';
import { quoted } from '../../../support/words';
import { dayMs, hourMs, minuteMs, type Day } from '../../../time/calendar';
import { parseDay, parseDayOrTime } from '../../../time/parse';
import { findZone } from '../../../time/zone-names';
import { clockOf, fixedClock, type Clock } from './event';

export interface Cell {
  readonly place: Place;
  readonly text: string;
}

export function refuseCell({ place, text }: Cell, problem: string): never {
  throw new UserError(`${quoted(text)} ${problem}`, place);
}

const numericDate = /^(\d{1,2})[\s./-]+(\d{1,2})[\s./-]+(\d{4})$/;
const timeOfDay = /(?:^|T|[\s,]+(?:at |um |@ ?)?)(\d{1,2}(?::\d\d|\s*[ap]\.?m\b).*)$/i;
const longestCell = 120;

/** Without what spreadsheets write around a date, and with its year in full. */
function bareDate(text: string): string {
  return text
    .slice(0, longestCell)
    .replace(timeOfDay, '')
    .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[\s.,]+/i, '')
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/i, '')
    .replace(/\bsept\b/i, 'Sep')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .replace(/^(\d{1,2}[./]\d{1,2}[./]|\d{1,2}[\s-][a-z]+[\s-])(\d\d)$/i, '$120$2');
}

/** What follows the date, or the whole of a cell that holds a time alone. */
const timeTextIn = (text: string): string => timeOfDay.exec(text.slice(0, longestCell))?.[1] ?? '';

export const isTimeAlone = (text: string): boolean => text !== '' && timeTextIn(text) === text;

export function looksLikeDate(text: string): boolean {
  // Trying each spelling is slow, and most cells are words or short numbers.
  if (text.length < 6 || !/\d\d/.test(text)) return false;
  const parsed = parseDay(bareDate(text));
  return 'day' in parsed || parsed.suggestions.length > 0;
}

// A bare hyphen after a time begins an offset only where a program wrote it, with a T or with seconds.
const rangeSigns =
  /\s+(?:to|until|till|through|thru|bis|-+>?)\s+|\s*(?:[–—→~]|\.{2,3})\s*|(?<!(?:T\d\d:\d\d|:\d\d:\d\d(?:\.\d{1,9})?|\s|UTC|GMT))-|\//gi;

/** The two ends of a cell such as "18/12/2027 18:00 to 04/01/2028 06:00", "18–20 Dec 2027" or "18:00-22:00". */
export function rangeIn(written: string): [string, string] | null {
  const text = written.slice(0, longestCell).replace(/^(from|vom?n?) /i, '');
  for (const { 0: sign, index } of text.matchAll(rangeSigns)) {
    const [first, last] = [text.slice(0, index).trim(), text.slice(index + sign.length).trim()];
    if (isTimeAlone(last) && timeTextIn(first)) return [first, last];
    if (!looksLikeDate(last)) continue;
    if (looksLikeDate(first)) return [first, last];
    const monthAndYear = /^\d{1,2}(\s+[a-z]+\s+\d{4})$/i.exec(last)?.[1];
    if (monthAndYear && /^\d{1,2}$/.test(first)) return [first + monthAndYear, last];
  }
  return null;
}

/** Reads the dates of a table. One such as 18/12/2027 settles how all the others are meant. */
export function dateReader(cells: readonly Cell[]): (cell: Cell) => Day {
  const withDayAt = (position: 1 | 2): Cell | undefined =>
    cells.find(
      ({ text }) => Number(numericDate.exec(bareDate(text))?.[position]) > 12 && looksLikeDate(text),
    );
  const [dayFirst, monthFirst] = [withDayAt(1), withDayAt(2)];
  if (dayFirst && monthFirst)
    throw new UserError(
      `This row has the day first (${dayFirst.text}) and line ${monthFirst.place.line} the month (${monthFirst.text}). Write every date like 2027-12-18.`,
      dayFirst.place,
    );
  return (cell) => {
    const date = bareDate(cell.text);
    const order = dayFirst ? '$3-$2-$1' : monthFirst && '$3-$1-$2';
    const parsed = parseDay(order ? date.replace(numericDate, order) : date);
    return 'day' in parsed ? parsed.day : refuseCell(cell, parsed.problem.replace(/^".*" /, ''));
  };
}

/** Of the abbreviations, only those that mean one zone. People write CET in summer too. */
const abbreviations: Readonly<Record<string, string>> = Object.fromEntries(
  ['CET', 'CEST', 'MEZ', 'MESZ'].map((name) => [name, 'Europe/Berlin']),
);

/** Undefined for a text that names no zone and no offset. */
export function clockNamed(text: string): Clock | undefined {
  const offset = /^(?:z|utc|gmt|(?:utc|gmt)? ?([+-])(\d{1,2}):?(\d\d)?)$/i.exec(text);
  if (offset) {
    const [, sign = '+', hours = 0, minutes = 0] = offset;
    const isReal = Number(hours) <= 14 && Number(minutes) < 60;
    return isReal ? fixedClock(Number(`${sign}1`) * (60 * Number(hours) + Number(minutes)) || 0) : undefined;
  }
  const name = /[/ ]/.test(text) ? text : abbreviations[text.toUpperCase()];
  const zone = name === undefined ? undefined : findZone(name);
  return zone && clockOf(zone);
}

export function readZone(cell: Cell): Clock | undefined {
  if (/^(|-|local( time)?)$/i.test(cell.text)) return undefined;
  return (
    clockNamed(cell.text) ??
    refuseCell(cell, 'is no time zone with one meaning. Write it like Europe/Berlin, UTC or +01:00.')
  );
}

export interface TimeOfDay {
  /** Since midnight, in milliseconds. */
  readonly elapsed: number;
  readonly clock: Clock | undefined;
}

/** Null for a cell with a date alone. */
export function timeIn(cell: Cell): TimeOfDay | null {
  const text = timeTextIn(cell.text);
  if (!text) return null;
  const [, hours, rest = ':00', half = '', zone = ''] =
    /^(\d{1,2})(:\d\d(?::\d\d(?:\.\d+)?)?)?\s*(?:([ap])\.?m\b\.?|uhr\b|h\b)?\s*(.*)$/i.exec(text) ?? [];
  const parsed = parseDayOrTime(`1970-01-01 ${hours}${rest}${half && `${half}m`}`);
  if (!('time' in parsed)) refuseCell(cell, 'has no such time of day. Use 00:00 to 23:59.');
  const clock = clockNamed(zone.replace(/^\((.*)\)$/, '$1'));
  if (zone && !clock)
    refuseCell(
      cell,
      `has ${quoted(zone)} after its time, which is no time zone with one meaning. Write the time like 18:00, 18:00 UTC or 18:00 Europe/Berlin.`,
    );
  return { elapsed: parsed.time, clock };
}

const units = [
  [/^(w|wks?|weeks?|wochen?)$/i, 7 * dayMs],
  [/^(d|days?|tage?)$/i, dayMs],
  [/^(h|hrs?|hours?|stunden?)$/i, hourMs],
  [/^(mins?|minutes?)$/i, minuteMs],
] as const;

const unitNamed = (word: string): number | undefined => units.find(([names]) => names.test(word))?.[1];

/** In milliseconds, or null. A bare number has the unit that its heading names. */
export function lengthIn(text: string, heading: string): number | null {
  if (/^P(?=T?\d)(\d+W|(\d+D)?(T(\d+H)?(\d+M)?)?)$/.test(text))
    return 1000 * ICAL.Duration.fromString(text).toSeconds();
  const inHeading = unitNamed(/weeks|days|hours|minutes|(?<=\()\w+(?=\))/i.exec(heading)?.[0] ?? '');
  const clock = /^(\d+):([0-5]\d)(:00)?$/.exec(text);
  if (clock) return Number(clock[1]) * hourMs + Number(clock[2]) * minuteMs;
  // Three digits after a point or a comma could be thousands.
  const [, number = '', word] = /^(\d+(?:[.,]\d{1,2})?)\s*([a-z]+)?$/i.exec(text) ?? [];
  const unit = word ? unitNamed(word) : inHeading;
  return number && unit ? Number(number.replace(',', '.')) * unit : null;
}

const rulesInWords = [
  [/^(yearly|annual(ly)?|(every|each) year|jährlich)$/i, 'FREQ=YEARLY'],
  [/^(quarterly|(every|each) quarter)$/i, 'FREQ=MONTHLY;INTERVAL=3'],
  [/^(monthly|(every|each) month|monatlich)$/i, 'FREQ=MONTHLY'],
  [/^(fortnightly|every (2|two) weeks)$/i, 'FREQ=WEEKLY;INTERVAL=2'],
  [/^(weekly|(every|each) week|wöchentlich)$/i, 'FREQ=WEEKLY'],
] as const;

/** The rule that a word such as "Monthly" stands for. */
export const ruleInWords = (text: string): string | undefined =>
  rulesInWords.find(([words]) => words.test(text))?.[1];
