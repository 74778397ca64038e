import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { inMegabytes, limits, refuseMoreThan } from './limits';
import type { Sheet } from './saved-list';
import { messageOf, UserError, withContext } from './user-error';

/** A time or a length is a date counted from here. */
const dayZero = Date.UTC(1899, 11, 30);

function dateAsText(date: Date): string {
  // A time is held as a fraction of a day, and so comes back a little off.
  const time = Math.round(date.getTime() / 1000) * 1000;
  const [day = '', clock = ''] = new Date(time).toISOString().slice(0, 19).split('T');
  if (date.getUTCFullYear() <= 1900)
    return `${Math.floor((time - dayZero) / 3_600_000)}:${clock.slice(3, 5)}`;
  return clock === '00:00:00' ? day : `${day} ${clock.replace(/:00$/, '')}`;
}

function cellAsText(cell: string | number | boolean | Date | null): string {
  return cell instanceof Date ? dateAsText(cell) : String(cell ?? '');
}

/** The library fills a rectangle up to the last value, however few there are. */
function refuseIfHuge(sheet: string): void {
  let [rows, columns] = [0, 0];
  for (const [, letters = '', row] of sheet.matchAll(/\br="([A-Z]{1,3})(\d+)"[^<>/]*>/g)) {
    const column = Array.from(letters).reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0);
    [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, column)];
  }
  refuseMoreThan(2 * limits.items, 'cells', rows * columns);
}

/** The library would unpack it without a limit, and in a worker of a kind that the page may not start. */
function uncompressed(bytes: Uint8Array): Uint8Array {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (!/\.(xml|rels)$/.test(name)) return false;
      refuseMoreThan(inMegabytes(limits.fileBytes), 'MB once unpacked', inMegabytes((size += originalSize)));
      return true;
    },
  });
  for (const [name, part] of Object.entries(parts)) {
    if (!name.includes('worksheets/')) continue;
    const sheet = strFromU8(part);
    refuseIfHuge(sheet);
    // The library takes an error such as #N/A for an empty cell. As text it is named.
    parts[name] = strToU8(sheet.replace(/(?<=\s)t="e"(?=[^<>]{0,200}>)/g, 't="str"'));
  }
  return zipSync(parts, { level: 0 });
}

export async function readWorkbook(bytes: Uint8Array, label: string): Promise<Sheet[]> {
  try {
    const sheets = await readXlsxFile(uncompressed(bytes));
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(cellAsText)) }));
  } catch (error) {
    if (error instanceof UserError) throw withContext(`Cannot read ${label}.`, error);
    throw new UserError(
      `Cannot read ${label} as a workbook (${messageOf(error).slice(0, 120)}). In Excel, save it as "Excel Workbook (.xlsx)" with no password or encrypting label, or as "CSV UTF-8".`,
    );
  }
}
