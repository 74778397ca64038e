import { setTo } from '../../diagnostics/finding';
import { within, type Origin } from '../../diagnostics/origin';
import { allOf, invalid, isKnown, known, mapField, type Field } from '../../schedule/field';
import { recurrenceKinds, type MonthWeekday, type Recurrence } from '../../schedule/recurrence';
import { unique } from '../../support/collections';
import { weekdays, type Weekday } from '../../time/calendar';
import type { RecurrenceEntry } from '../schema';
import { choiceOf, readEach, type Reader } from './values';

// Far above what any service takes. They only keep the arithmetic in range.
const largestInterval = 10_000;
const largestOffset = 366;

const isWholeBetween = (value: number, min: number, max: number): boolean =>
  Number.isInteger(value) && value >= min && value <= max;

export function weekdayNamed(text: string): Weekday | undefined {
  const start = text.trim().toLowerCase();
  return start.length >= 3 ? weekdays.find((day) => day.toLowerCase().startsWith(start)) : undefined;
}

const readWeekday: Reader<Weekday> = (text, origin) =>
  choiceOf(weekdays, 'a weekday')(weekdayNamed(text) ?? text, origin);

function readWeekdays(entry: RecurrenceEntry, origin: Origin): Field<Weekday[]> {
  const chosen = readEach(entry.weekdays, origin, readWeekday);
  if (chosen.length === 0) return invalid(entry.weekdays, origin, 'Choose at least one weekday.');
  return mapField(allOf(chosen, origin), (days) => weekdays.filter((day) => days.includes(day)));
}

function readDays({ days = [] }: RecurrenceEntry, origin: Origin): Field<number[]> {
  if (days.length === 0) return invalid(days, origin, 'Choose at least one day of the month.');
  const isDay = (day: number): boolean => day === -1 || isWholeBetween(day, 1, 31);
  const wrong = days.find((day) => !isDay(day));
  if (wrong !== undefined) {
    return invalid(days, origin, `No month has a day ${wrong}. Use 1 to 31, or -1 for the last day.`, [
      setTo('Remove it', origin, days.filter(isDay)),
    ]);
  }
  const rank = (day: number): number => (day === -1 ? 32 : day);
  return known(
    unique(days).sort((a, b) => rank(a) - rank(b)),
    origin,
  );
}

function readMonthWeekday(entry: RecurrenceEntry, interval: number, origin: Origin): Field<MonthWeekday> {
  const { week, offsetDays = 0 } = entry;
  if (week === undefined || (week !== -1 && !isWholeBetween(week, 1, 5))) {
    return invalid(week, within(origin, 'week'), 'Choose a week of the month: 1 to 5, or -1 for the last.');
  }
  if (!isWholeBetween(offsetDays, -largestOffset, largestOffset)) {
    return invalid(
      offsetDays,
      within(origin, 'offsetDays'),
      'The offset must be a whole number of days, under a year.',
    );
  }
  const weekday = readWeekday(entry.weekday ?? '', within(origin, 'weekday'));
  if (!isKnown(weekday)) return weekday;
  return known({ kind: 'monthWeekday', interval, week, weekday: weekday.value, offsetDays }, origin);
}

/** Reads what the rule means. Whether a service takes it is for the checks to say. */
export function readRecurrence(entry: RecurrenceEntry, origin: Origin): Field<Recurrence> {
  const kindField = choiceOf(recurrenceKinds, 'a kind of recurrence')(entry.kind, within(origin, 'kind'));
  if (!isKnown(kindField)) return kindField;
  const kind = kindField.value;
  if (kind === 'once') return known({ kind }, origin);

  const { interval = 1 } = entry;
  if (!isWholeBetween(interval, 1, largestInterval)) {
    const place = within(origin, 'interval');
    return invalid(interval, place, `${interval} is not an interval. Use a small whole number, from 1.`, [
      setTo('Use 1', place, 1),
    ]);
  }
  if (kind === 'monthWeekday') return readMonthWeekday(entry, interval, origin);
  if (kind === 'weekly') {
    const days = readWeekdays(entry, within(origin, 'weekdays'));
    return isKnown(days) ? known({ kind, interval, weekdays: days.value }, origin) : days;
  }
  if (kind === 'monthDays') {
    const days = readDays(entry, within(origin, 'days'));
    return isKnown(days) ? known({ kind, interval, days: days.value }, origin) : days;
  }
  return known({ kind, interval }, origin);
}
