import { readFreezes } from '../../../project/read/exceptions';
import type { FreezeEntry } from '../../../project/schema';
import { readTable, type Table, type TableRow } from '../../../support/csv';
import { UserError } from '../../../support/user-error';
import { quoted } from '../../../support/words';
import { isoDay } from '../../../time/format';
import { dateReader, looksLikeDate, type DateCell } from './date-column';
import { refuseTooMany, type ImportedFreezes } from './imported';

// Each is matched against a heading's letters alone. The first pattern that some column fits wins.
const headings = {
  from: [/^(freeze|blackout|date)?(from|starts?|begins?|first)(date|day|on)?$/, /^(holiday|freeze)?date$/],
  to: [/^(freeze|blackout|date)?(to|ends?|until|till|through|finish|last)(date|day|on)?$/],
  endTime: [/^endtime$/],
  name: [/^(freeze|holiday|event)?(name|title|subject|summary)?$/, /^(description|reason|comment|notes?)$/],
  yearly: [/^(yearly|annual(ly)?|(repeats?|recurring|recurs)(yearly)?|everyyear)$/],
  rings: [/^rings?$/],
} as const;
type Column = keyof typeof headings;

function positionOf(column: Column, header: readonly string[]): number {
  const words = header.map((cell) => cell.toLowerCase().replace(/\([^()]*\)|[^a-z]/g, ''));
  const positions = headings[column].map((pattern) => words.findIndex((word) => word && pattern.test(word)));
  return positions.find((position) => position >= 0) ?? -1;
}

function isHeader(cells: readonly string[]): boolean {
  return positionOf('from', cells) >= 0 && !cells.some(looksLikeDate);
}

function isYes({ place, text }: DateCell): boolean {
  if (/^(y|yes|true|1|x|yearly|annual(ly)?)$/i.test(text)) return true;
  if (/^(|n|no|false|0|-|once|none|never)$/i.test(text)) return false;
  throw new UserError(`${quoted(text)} is neither yes nor no.`, place);
}

/** Last days under a heading that is not known would make each freeze one day long. */
function refuseUnnamedEnd({ header, rows }: Table, file: string): void {
  const from = positionOf('from', header.cells);
  const isOtherDate = (text: string, position: number): boolean => position !== from && looksLikeDate(text);
  const row = rows.find(({ cells }) => cells.some(isOtherDate));
  if (!row) return;
  const heading = quoted(header.cells[row.cells.findIndex(isOtherDate)] ?? '');
  throw new UserError(
    `This row has a second date, under ${heading}. Call that column To if it holds the last day, or remove it.`,
    { file, line: row.line },
  );
}

export function freezesInCsv(text: string, file: string): ImportedFreezes {
  const table = readTable(text, file, isHeader);
  if (!table)
    throw new UserError('It is no calendar, and has no column From or Date. Add a header like Name,From,To.');
  const { header, rows } = table;
  refuseTooMany(rows.length);
  if (positionOf('to', header.cells) < 0) refuseUnnamedEnd(table, file);
  const cell = ({ line, cells }: TableRow, column: Column): DateCell => ({
    place: { file, line },
    text: cells[positionOf(column, header.cells)] ?? '',
  });
  const dayIn = dateReader(rows.flatMap((row) => [cell(row, 'from'), cell(row, 'to')]));

  const entries = rows.map((row): FreezeEntry => {
    if (!cell(row, 'from').text)
      throw new UserError('This row has no first day. Add one, or remove the row.', { file, line: row.line });
    const from = dayIn(cell(row, 'from'));
    const end = cell(row, 'to').text ? dayIn(cell(row, 'to')) : from;
    // Outlook ends a whole day at the midnight after it.
    const endsAtMidnight = end > from && /^(0?0:00(:00)?|12:00(:00)?\s*am)$/i.test(cell(row, 'endTime').text);
    const name = cell(row, 'name').text.replace(/\s+/g, ' ');
    const rings = cell(row, 'rings')
      .text.split(/[,;|]/)
      .map((ring) => ring.trim())
      .filter((ring) => ring && ring.toLowerCase() !== 'all');
    return {
      ...(name && { name }),
      from: isoDay(from),
      to: isoDay(endsAtMidnight ? end - 1 : end),
      ...(isYes(cell(row, 'yearly')) && { yearly: true }),
      ...(rings.length > 0 && { rings }),
    };
  });
  for (const [index, freeze] of readFreezes(entries, undefined).freezes.entries()) {
    if (freeze.state === 'invalid')
      throw new UserError(freeze.reason, { file, line: (rows[index] ?? header).line });
  }
  return { entries, notes: [] };
}
