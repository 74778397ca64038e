import { createScanner } from 'jsonc-parser';
import { isList, isRecord, valueAt } from '../../../support/json';
import { limits, refuseMoreThan } from '../../../support/limits';
import { messageOf, UserError } from '../../../support/user-error';
import { findColumns, type Cells } from './columns';
import { isWholeResource, type ListRow } from './facts';

/** Before any parsing, so signs in strings count too. */
function refuseIfHuge(text: string): void {
  const beforeValue = /[,[{]/g;
  for (let count = 1; beforeValue.test(text); count++) refuseMoreThan(limits.items, 'values', count);
}

/** The line of each object in the list at the top, or in the one under `key`. */
function* linesOf(text: string, key: string | undefined): Generator<number, undefined> {
  const scanner = createScanner(text, true);
  let depth = 0;
  let lastKey: string | undefined;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const first = text.charAt(scanner.getTokenOffset());
    if (first === '"' && depth === 1) lastKey = scanner.getTokenValue();
    if (first === '{' && (key ? depth === 2 && lastKey === key : depth === 1))
      yield scanner.getTokenStartLine() + 1;
    if (first === '{' || first === '[') depth++;
    if (first === '}' || first === ']') depth--;
  }
}

/** The machines on the other pages would pass every check unseen. */
function refuseIfCutShort(page: unknown, count: number): void {
  const at = (...keys: string[]): unknown => keys.map((key) => valueAt(page, [key])).find(Boolean);
  const total = Number(at('total_records', 'totalRecords') ?? 0);
  const hasMore =
    at('skip_token', '$skipToken', 'skipToken', 'nextLink') !== undefined ||
    /^true$/i.test(String(at('result_truncated', 'resultTruncated')));
  if (total > count || (hasMore && total === 0))
    throw new UserError(
      `It is one page of a longer result (${count} of ${total || 'more'} machines). Add --first 1000 to az graph query or, for more, download the CSV from Resource Graph Explorer.`,
    );
}

function cellsOf(record: Readonly<Record<string, unknown>>): Cells {
  const values = Object.values(record);
  const cells: Cells = {};
  for (const [column, position] of findColumns(Object.keys(record))) cells[column] = values[position];
  // The az command lifts the properties to the top.
  cells.properties ??= record;
  // A whole resource with no tags may leave the key out.
  if (isWholeResource(cells.properties)) cells.tags ??= null;
  return cells;
}

export function* entriesInJson(text: string): Generator<ListRow> {
  refuseIfHuge(text);
  let top: unknown;
  try {
    top = JSON.parse(text);
  } catch (error) {
    throw new UserError(`It is not valid JSON: ${messageOf(error).replace(/\s+/g, ' ')}.`);
  }
  const key = ['data', 'value'].find((name) => isRecord(top) && isList(top[name]));
  const list = key ? valueAt(top, [key]) : top;
  const records = isList(list) ? list : [list];
  if (!records.every(isRecord)) throw new UserError('Each machine must be an object with a name or an id.');
  if (key) refuseIfCutShort(top, records.length);
  const lines = linesOf(isList(list) ? text : '', key);
  for (const record of records) yield { line: lines.next().value ?? 1, cells: cellsOf(record) };
}
