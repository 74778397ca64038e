import Papa from 'papaparse';
import { limits, refuseMoreThan } from './limits';
import { UserError } from './user-error';

const separators = [',', ';', '\t', '|'];
/** How many rows may stand above the header. */
const mostTitleRows = 50;

export interface TableRow {
  /** The line of the file on which the row starts, from 1. */
  readonly line: number;
  /** Where it starts in the text. */
  readonly offset: number;
  /** Trimmed. A row can have fewer or more cells than the header. */
  readonly cells: readonly string[];
}

export interface Table {
  readonly header: TableRow;
  readonly rows: readonly TableRow[];
}

interface ParsedRow extends TableRow {
  readonly isBroken: boolean;
}

/** Before any parsing, so every separator counts, in quotes or not. The cells of an empty row are not kept. */
function refuseIfHuge(text: string): void {
  const codes = separators.map((separator) => separator.charCodeAt(0));
  let [lines, cells, columns, isEmpty] = [0, 0, 1, true];
  for (let index = 0; index <= text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === 10 || index === text.length || (code === 13 && text[index + 1] !== '\n')) {
      refuseMoreThan(limits.items, 'lines', ++lines);
      if (!isEmpty) refuseMoreThan(2 * limits.items, 'cells', (cells += columns));
      [columns, isEmpty] = [1, true];
    } else if (codes.includes(code)) refuseMoreThan(limits.entries, 'cells in a line', ++columns);
    else if (code !== 13) isEmpty = false;
  }
}

/** The rows that are not empty, until `isEnough` says so. */
function rowsOf(
  text: string,
  delimiter: string,
  isEnough?: (last: ParsedRow, count: number) => boolean,
): ParsedRow[] {
  const rows: ParsedRow[] = [];
  const lines = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const lineBreak = /\r\n?|\n/g;
  let [line, offset, cursor] = [1, 0, 0];
  Papa.parse<string[]>(lines, {
    delimiter,
    newline: '\n',
    step: ({ data, errors, meta }, parser) => {
      const cells = data.map((cell) => cell.trim());
      const row = { line, offset, cells, isBroken: errors.length > 0 };
      if (cells.some(Boolean)) {
        rows.push(row);
        if (isEnough?.(row, rows.length)) parser.abort();
      }
      for (; cursor < meta.cursor; cursor++) {
        if (lines[cursor] !== '\n') continue;
        lineBreak.test(text);
        [line, offset] = [line + 1, lineBreak.lastIndex];
      }
    },
  });
  return rows;
}

function headerIn(
  text: string,
  separator: string,
  isHeader: (cells: string[]) => boolean,
): ParsedRow | undefined {
  const last = rowsOf(
    text,
    separator,
    ({ cells }, count) => isHeader([...cells]) || count > mostTitleRows,
  ).at(-1);
  return last && isHeader([...last.cells]) ? last : undefined;
}

/**
 * A table as people save one: with any common separator, title rows above the header and empty rows.
 * The header is the first row that `isHeader` takes. Null when there is none.
 */
export function readTable(text: string, file: string, isHeader: (cells: string[]) => boolean): Table | null {
  refuseIfHuge(text);
  const [best] = separators
    // The first also serves for a single column.
    .filter((separator, index) => index === 0 || text.includes(separator))
    .flatMap((separator) => {
      const header = headerIn(text, separator, isHeader);
      return header ? [{ separator, header }] : [];
    })
    .sort((a, b) => b.header.cells.length - a.header.cells.length);
  if (!best) return null;
  const rows = rowsOf(text, best.separator).filter(({ line }) => line > best.header.line);
  const broken = [best.header, ...rows].find(({ isBroken }) => isBroken);
  if (broken)
    throw new UserError('A quotation mark is not closed, or text follows it.', { file, line: broken.line });
  return { header: best.header, rows };
}

/** The same for rows that are in cells already, as those of a workbook are. */
export function rowsAsTable(
  all: readonly (readonly string[])[],
  isHeader: (cells: string[]) => boolean,
): Table | null {
  const rows = all.flatMap((cells, index) =>
    cells.some(Boolean) ? { line: index + 1, offset: 0, cells } : [],
  );
  const position = rows.slice(0, mostTitleRows + 1).findIndex(({ cells }) => isHeader([...cells]));
  const header = rows[position];
  return header ? { header, rows: rows.slice(position + 1) } : null;
}
