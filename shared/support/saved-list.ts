import { readTable, rowsAsTable, type Table, type TableRow } from './csv';
import { decodeText } from './text';
import { UserError } from './user-error';
import { quoted, someInWords } from './words';

export interface Sheet {
  readonly name: string;
  /** Each cell as text, from the first row and column of the sheet on. */
  readonly rows: readonly (readonly string[])[];
}

/** A list of machines or freezes: its text, or the sheets of a workbook. It is plain data. */
export type SavedList = string | readonly Sheet[];

/** `label` ends in the file's name. */
export async function readSavedList(bytes: Uint8Array, label: string): Promise<SavedList> {
  // The library is large, and most lists are text.
  if (/\.xls[xm]$/i.test(label)) return (await import('./workbook')).readWorkbook(bytes, label);
  return decodeText(
    bytes,
    label,
    'Save it as UTF-8. In Excel, choose "CSV UTF-8" or "Excel Workbook (.xlsx)".',
  );
}

export interface ListTable extends Table {
  /** The file, and the sheet if there are several. */
  readonly label: string;
}

export interface ListTables {
  readonly tables: readonly ListTable[];
  /** Names the sheets that hold something else. */
  readonly notes: readonly string[];
}

/** The table of a text, or of each sheet that has a row that `isHeader` takes. */
export function tablesIn(list: SavedList, file: string, isHeader: (cells: string[]) => boolean): ListTables {
  if (typeof list === 'string') {
    const table = readTable(list, file, isHeader);
    return { tables: table ? [{ ...table, label: file }] : [], notes: [] };
  }
  const sheets = list
    .filter(({ rows }) => rows.length > 0)
    .map(({ name, rows }) => ({ name, table: rowsAsTable(rows, isHeader) }));
  const others = sheets.flatMap(({ name, table }) => (table ? [] : quoted(name)));
  return {
    tables: sheets.flatMap(({ name, table }) =>
      table ? { ...table, label: sheets.length > 1 ? `${file} (${name})` : file } : [],
    ),
    notes: others.length > 0 ? [`Sheets without such a list were not read: ${someInWords(others, 10)}.`] : [],
  };
}

/** A line of dashes, or the header again at the top of a page. */
export function isDecoration(cells: readonly string[], header: readonly string[]): boolean {
  const joined = cells.join();
  return joined === header.join() || !/[\p{L}\p{N}]/u.test(joined);
}

export function refuseIfWider({ line, cells }: TableRow, { header, label }: ListTable): void {
  if (cells.slice(header.cells.length).some(Boolean))
    throw new UserError(
      'This row has more cells than the header. Put quotes around a cell that holds the separator.',
      { file: label, line },
    );
}

const totalWords = String.raw`(?:grand |sub-?)?totals?|sum|count|summe|gesamt(?:ergebnis|summe)?|ergebnis|anzahl|totaal|totale|total général|somme`;
const totalPattern = new RegExp(
  String.raw`^(?:${totalWords})(?:$|[\s:=(])|\s(?:${totalWords}):?$|^\d+ (?:machine|server|vm|host|row|item|freeze|day)s?\b`,
  'i',
);

/** Such as "Total: 8", "Production Count" or "8 machines". */
export const readsAsTotal = (cell: string): boolean => totalPattern.test(cell);
