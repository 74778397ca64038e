import ICAL from 'ical.js';
import { readFreezes } from '../../../project/read/exceptions';
import { boundsOf, spellFrozenTime, type DayRange } from '../../../schedule/freeze';
import { unique } from '../../../support/collections';
import type { TableRow } from '../../../support/csv';
import {
  isDecoration,
  readsAsTotal,
  refuseIfWider,
  tablesIn,
  type ListTable,
  type SavedList,
} from '../../../support/saved-list';
import { switchIn } from '../../../support/switches';
import { UserError } from '../../../support/user-error';
import { quoted, someInWords } from '../../../support/words';
import { dayMs, dayOf, firstDayOf, minuteMs, monthOf, wallTimeOf, type Day } from '../../../time/calendar';
import {
  clockNamed,
  dateReader,
  isTimeAlone,
  lengthIn,
  looksLikeDate,
  rangeIn,
  readZone,
  refuseCell,
  ruleInWords,
  timeIn,
} from './cells';
import type { Cell, TimeOfDay } from './cells';
import { findColumns, isBookkeeping, type Column } from './columns';
import { freezesFrom, occurrencesOf, ownClock, shownOn } from './event';
import type { Clock, EventTime, FreezeEvent, NamedOccurrences } from './event';
import { refuseTooMany, type ImportedFreezes } from './imported';

type Cells = (column: Column) => Cell;
type Headings = (column: Column) => string;
type Times = Pick<FreezeEvent, 'begins' | 'ends'>;

interface Row {
  readonly cell: Cells;
  readonly heading: Headings;
  readonly dayIn: (cell: Cell) => Day;
  /** Programs write a date as its midnight. In a table with no other time, that is what 00:00 means. */
  readonly hasTimes: boolean;
}

const isEmpty = (text: string): boolean => /^(|-|–|n\/a)$/i.test(text);
const holdsDate = (text: string): boolean => looksLikeDate(rangeIn(text)?.[0] ?? text);

function isHeader(cells: readonly string[]): boolean {
  return findColumns(cells).has('from') && !cells.some(holdsDate);
}

/** With a range in one cell parted into its two columns. */
function cellsOf({ line, cells }: TableRow, columns: ReadonlyMap<Column, number>, file: string): Cells {
  const place = { file, line };
  const texts = new Map(Array.from(columns, ([column, position]) => [column, cells[position] ?? '']));
  const part = (first: Column, last: Column): void => {
    const text = texts.get(first) ?? '';
    const range = rangeIn(text);
    if (!range) return;
    if (!isEmpty(texts.get(last) ?? ''))
      refuseCell({ place, text }, 'has an end, and so has another cell of the row.');
    texts.set(first, range[0]).set(last, range[1]);
  };
  part('from', 'to');
  part('startTime', 'endTime');
  // "End time" can hold a date too, and "To" a time alone.
  const [to = '', endTime = ''] = [texts.get('to'), texts.get('endTime')];
  if (isEmpty(to) ? looksLikeDate(endTime) : isTimeAlone(to) && isEmpty(endTime))
    texts.set('to', endTime).set('endTime', to);
  return (column) => {
    const text = texts.get(column) ?? '';
    return { place, text: isEmpty(text) ? '' : text };
  };
}

/** Null for a text that says neither. */
function saysYes(text: string): boolean | null {
  if (/^(|once|none|never|one[ -]?(off|time)|does not repeat|einmalig)$/i.test(text)) return false;
  return /^x$/i.test(text) || switchIn(text);
}

const isYes = (cell: Cell): boolean => saysYes(cell.text) ?? refuseCell(cell, 'is neither yes nor no.');

function clockInHeading(heading: string): Clock | undefined {
  const [, inBrackets, last] = /[([]([^()[\]]*)[)\]]|(utc|gmt)$/i.exec(heading) ?? [];
  return clockNamed((inBrackets ?? last ?? '').trim());
}

/** Null for a whole day. */
function timeOf({ cell, hasTimes }: Row, date: Column, time: Column): TimeOfDay | null {
  if (!cell(time).text) return hasTimes ? timeIn(cell(date)) : null;
  return timeIn(cell(time)) ?? refuseCell(cell(time), 'is no time of day. Write it like 18:00.');
}

function readLength({ cell, heading }: Row): number | null {
  const length = cell('length').text ? lengthIn(cell('length').text, heading('length')) : undefined;
  if (length === undefined) return null;
  return (
    length ||
    refuseCell(
      cell('length'),
      `under ${quoted(heading('length'))} is no length. Write it like 14 days or 36 hours.`,
    )
  );
}

/** The end that the columns for it give, as a time on its clock. Null if they are empty. */
function endOf(row: Row, begins: EventTime, time: TimeOfDay | null): number | null {
  const { cell, heading, dayIn } = row;
  const day = cell('to').text ? dayIn(cell('to')) : null;
  if (!time) return day === null ? null : wallTimeOf(/\bexcl|exclusive/i.test(heading('to')) ? day : day + 1);
  // People write 23:59 for the end of a day.
  const elapsed = time.elapsed >= dayMs - minuteMs ? dayMs : time.elapsed;
  if (day !== null) return wallTimeOf(day) + elapsed;
  const sameDay = wallTimeOf(dayOf(begins.time)) + elapsed;
  return sameDay > begins.time ? sameDay : sameDay + dayMs;
}

function timesOf(row: Row): Times & { readonly isEndless: boolean } {
  const { cell, heading, dayIn } = row;
  if (!cell('from').text)
    throw new UserError('This row has no first day. Add one, or remove the row.', cell('from').place);
  const [start, end] = [timeOf(row, 'from', 'startTime'), timeOf(row, 'to', 'endTime')];
  const isAllDay = isYes(cell('allDay'));
  const zone = readZone(cell('zone'));
  const clockFor = (time: TimeOfDay | null, ...columns: Column[]): Clock | undefined =>
    time?.clock ?? zone ?? columns.map((column) => clockInHeading(heading(column))).find(Boolean);
  // A zone that is written once holds for both ends. Whole days are on each schedule's own clock.
  const written = [clockFor(start, 'startTime', 'from'), clockFor(end, 'endTime', 'to')];
  const [first, last] = isAllDay || !(start ?? end) ? [] : written;
  const day = dayIn(cell('from'));
  const begins = {
    time: wallTimeOf(day) + (isAllDay ? 0 : (start?.elapsed ?? 0)),
    clock: first ?? last ?? ownClock,
  };
  const [until, length] = [endOf(row, begins, isAllDay && end?.elapsed ? null : end), readLength(row)];
  const time = until ?? (length === null ? wallTimeOf(day + 1) : begins.time + length);
  const ends = { time: isAllDay ? Math.max(time, wallTimeOf(day + 1)) : time, clock: last ?? begins.clock };
  // A count of working days is less than the range, and one of calendar days can be a part of a day more.
  if (length !== null && length >= shownOn(begins.clock, ends) - begins.time + (start ? 2 : 1) * dayMs)
    refuseCell(
      cell('length'),
      `under ${quoted(heading('length'))} is longer than the row's dates. Mend one of them.`,
    );
  const couldEnd = begins.time > wallTimeOf(day) || Boolean(heading('to') || heading('length'));
  return { begins, ends, isEndless: couldEnd && (until ?? length) === null };
}

function ruleWritten(cell: Cell): ICAL.Recur | null {
  try {
    return /\bFREQ=/i.test(cell.text)
      ? ICAL.Recur.fromString(cell.text.toUpperCase().replace(/^RRULE:/, ''))
      : null;
  } catch {
    return null;
  }
}

function rulesOf({ cell, heading }: Row, { begins, ends }: Times): ICAL.Recur[] {
  const column = cell('repeat').text ? 'repeat' : 'yearly';
  const { text } = cell(column);
  const inWords = ruleInWords(text);
  const lastDay = dayOf(ends.time - 1) - firstDayOf(monthOf(dayOf(begins.time))) + 1;
  if (inWords?.includes('MONTHLY') && lastDay > 28)
    refuseCell(
      cell(column),
      'has several meanings past the 28th of a month. Give each freeze a row, or write a rule such as FREQ=MONTHLY;BYMONTHDAY=-3 for the third day from the end.',
    );
  const rule = inWords ? ICAL.Recur.fromString(inWords) : ruleWritten(cell(column));
  if (rule) return [rule];
  if (column === 'repeat' && saysYes(text) === null)
    refuseCell(
      cell(column),
      `under ${quoted(heading(column))} is no repeat that can be read. Write Yearly, Quarterly, Monthly, Weekly, None, or a rule such as FREQ=YEARLY;BYMONTH=11;BYDAY=4TH.`,
    );
  return isYes(cell(column)) ? [ICAL.Recur.fromString('FREQ=YEARLY')] : [];
}

function readRow(row: Row, span: DayRange): NamedOccurrences {
  const { cell } = row;
  const { isEndless, ...times } = timesOf(row);
  const [once] = occurrencesOf(times, span).times;
  const [read] = once ? readFreezes([spellFrozenTime(once)], undefined).freezes : [];
  if (read?.state === 'invalid') throw new UserError(read.reason, cell('from').place);
  const found = occurrencesOf({ ...times, rules: rulesOf(row, times) }, span);
  const [one, next] = found.times.map(boundsOf);
  if (one && next && next[0].time < one[1].time)
    throw new UserError(
      'This freeze lasts longer than the time between its repeats. Give the end of its first occurrence.',
      cell('from').place,
    );
  const rings = cell('rings')
    .text.split(/[,;|\n]/)
    .map((ring) => ring.trim());
  return {
    ...found,
    remark: found.remark ?? (isEndless ? 'endless' : undefined),
    name: cell('name').text,
    rings: rings.some((ring) => /^(all( rings)?|\*)$/i.test(ring)) ? [] : rings.filter(Boolean),
  };
}

/** An end or a repeat under a heading that is not known would leave days unfrozen, so those are refused. */
function unreadHeadings({ header, rows, label }: ListTable, columns: ReadonlyMap<Column, number>): string[] {
  const read = new Set(columns.values());
  const hasEnd = columns.has('to') || columns.has('length');
  const hasRepeat = columns.has('repeat') || columns.has('yearly');
  const adviceOn = (text: string): string | false =>
    (!hasEnd && holdsDate(text) && 'Call that column To if it holds the last day') ||
    (!hasEnd && lengthIn(text, 'days') !== null && 'Call that column Days or Hours if it holds the length') ||
    (!hasRepeat && ruleInWords(text) !== undefined && 'Call that column Recurrence if it holds the repeat');
  return unique(
    rows.flatMap(({ line, cells }) =>
      cells.flatMap((text, position) => {
        if (!text || read.has(position)) return [];
        const heading = header.cells[position] ?? '';
        const isCounter = isBookkeeping(heading) && (heading !== '' || position === 0);
        const advice = !isCounter && adviceOn(text);
        if (advice)
          refuseCell(
            { text, place: { file: label, line } },
            `under ${quoted(heading)} is not understood. ${advice}, or remove it.`,
          );
        return heading ? quoted(heading) : `column ${position + 1}`;
      }),
    ),
  );
}

function readTable(all: ListTable, span: DayRange): { events: NamedOccurrences[]; unread: string[] } {
  const { header, label } = all;
  const isTotal = (cells: readonly string[]): boolean => cells.some(readsAsTotal) && !cells.some(holdsDate);
  refuseTooMany(all.rows.length);
  const rows = all.rows.filter(({ cells }) => !isDecoration(cells, header.cells) && !isTotal(cells));
  for (const row of rows) refuseIfWider(row, all);
  const columns = findColumns(header.cells, (position) =>
    rows.some(({ cells }) => holdsDate(cells[position] ?? '')),
  );
  const unread = unreadHeadings({ ...all, rows }, columns);
  const heading: Headings = (column) => header.cells[columns.get(column) ?? -1] ?? '';
  const cells = rows.map((row) => cellsOf(row, columns, label));
  const dates = cells.flatMap((cell) => [cell('from'), cell('to')]);
  const dayIn = dateReader(dates);
  const hasTimes = dates.some((date) => timeIn(date)?.elapsed);
  return { events: cells.map((cell) => readRow({ cell, heading, dayIn, hasTimes }, span)), unread };
}

export function freezesInTables(list: SavedList, file: string, span: DayRange): ImportedFreezes {
  const { tables, notes: onSheets } = tablesIn(list, file, isHeader);
  if (tables.length === 0)
    throw new UserError('It is no calendar, and has no column From or Date. Add a header like Name,From,To.');
  const read = tables.map((table) => readTable(table, span));
  const { entries, notes } = freezesFrom(
    read.flatMap(({ events }) => events),
    span,
  );
  const unread = unique(read.flatMap((each) => each.unread));
  const onColumns = unread.length > 0 ? [`These columns were not read: ${someInWords(unread, 20)}.`] : [];
  return { entries, notes: [...notes, ...onColumns, ...onSheets] };
}
