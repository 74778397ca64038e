import Papa from 'papaparse';
import { resourceTypes } from '../../../schedule/services';
import { unique } from '../../../support/collections';
import { isDecoration, readsAsTotal, refuseIfWider, tablesIn } from '../../../support/saved-list';
import type { ListTable, ListTables, SavedList } from '../../../support/saved-list';
import { UserError } from '../../../support/user-error';
import { quoted, someInWords } from '../../../support/words';
import type { ListedMachine } from '../machine';
import { findColumns, findTagColumns, type Cells } from './columns';
import { systemIn, unknownCell, type ListRow } from './facts';
import { textOf } from './tags';

// An apostrophe in front keeps a spreadsheet from reading a cell as a formula.
const needsGuard = /^['=+\-@\t\r]/;
const unguarded = (cell: string): string =>
  cell.startsWith("'") && needsGuard.test(cell.slice(1)) ? cell.slice(1) : cell;

/** What a kept list has in the column of a tag whose value is not known. */
const unknownTag = '(unknown)';

function namesMachines(headings: readonly string[]): boolean {
  const columns = findColumns(headings);
  return columns.has('name') || columns.has('id');
}

function machineTables(list: SavedList, file: string): ListTables {
  const hasSeveral = (cells: string[]): boolean => findColumns(cells).size > 1;
  const sure = tablesIn(list, file, (cells) => hasSeveral(cells) && namesMachines(cells));
  if (sure.tables.length > 0) return sure;
  // A title can read "Virtual machine" too, and so can a cell under a header that lacks the name.
  const found = tablesIn(list, file, (cells) => hasSeveral(cells) || namesMachines(cells));
  if (found.tables.length === 0 || !found.tables.every(({ header }) => namesMachines(header.cells)))
    throw new UserError(
      'No row has the heading "name" or "id". A table needs a header in English, and JSON must start with [ or {.',
    );
  return found;
}

/** A total, or a line of text under the table. No machine has a space in its name, and such a row has no system or ID. */
function isRemark(written: readonly string[], cells: Cells): boolean {
  const [name, filled] = [textOf(cells.name), written.filter(Boolean)];
  if (textOf(cells.id).includes('/') || systemIn(textOf(cells.osType))) return false;
  if (name && filled.length === 1 && written.length > 1 && /\s|^\d+$/.test(name)) return true;
  const hasName = name !== '' && !/^\d+$/.test(name);
  return hasName ? readsAsTotal(name) : filled.some(readsAsTotal);
}

function* entriesInTable(table: ListTable, note: (text: string) => void): Generator<ListRow> {
  const { header, rows, label } = table;
  const columns = findColumns(header.cells);
  const tagColumns = findTagColumns(header.cells);
  const guessed = tagColumns.filter(({ isMarked }) => !isMarked).map(({ name }) => quoted(name));
  if (columns.has('tags') && guessed.length > 0)
    note(
      `These columns were read as tags too: ${someInWords(guessed, 10)}. Remove any that is no tag in Azure.`,
    );
  const remarks: string[] = [];
  for (const row of rows) {
    const { line, cells: written } = row;
    if (isDecoration(written, header.cells)) continue;
    refuseIfWider(row, table);
    const at = (position: number): string => unguarded(written[position] ?? '');
    const cells: Cells = {};
    for (const [column, position] of columns) cells[column] = at(position);
    const tags = tagColumns
      .map(({ name, position }) => ({ name, value: at(position) }))
      .filter(({ value }) => value !== unknownTag);
    if (
      isRemark(
        header.cells.map((_, position) => at(position)),
        cells,
      )
    )
      remarks.push(`line ${line} (${quoted(written.filter(Boolean).join(' '))})`);
    else yield { line, label, cells, tags };
  }
  if (remarks.length > 0) note(`These rows were left out as totals or remarks: ${someInWords(remarks, 5)}.`);
}

export function* entriesInTables(
  list: SavedList,
  file: string,
  note: (text: string) => void,
): Generator<ListRow> {
  const { tables, notes } = machineTables(list, file);
  notes.forEach(note);
  for (const table of tables) yield* entriesInTable(table, note);
}

/** Only the facts that are used, in the columns of our query. It reads back the same. */
export function machinesAsCsv(machines: readonly ListedMachine[]): string {
  const hasAllTags = machines.every(({ unknownTags }) => unknownTags !== 'rest');
  const tagNames = hasAllTags ? [] : unique(machines.flatMap(({ tags }) => tags.map(({ name }) => name)));
  const hasNames = machines.some(({ subscriptionName }) => subscriptionName);
  const rows = machines.map((machine) => {
    const tags = new Map(machine.tags.map(({ name, value }) => [name, value]));
    const absent = machine.unknownTags === 'rest' ? unknownTag : '';
    return {
      id: machine.id,
      name: machine.name,
      type: machine.type && resourceTypes[machine.type],
      subscriptionId: machine.subscription,
      ...(hasNames && { subscriptionName: machine.subscriptionName }),
      resourceGroup: machine.resourceGroup,
      location: machine.location,
      osType: machine.os,
      patchMode: machine.patchMode ?? unknownCell,
      bypassSafetyChecks: machine.bypassesSafetyChecks ?? unknownCell,
      ...(hasAllTags && { tags: JSON.stringify(Object.fromEntries(tags)) }),
      ...Object.fromEntries(tagNames.map((name) => [`tag:${name}`, tags.get(name) ?? absent])),
    };
  });
  return `${Papa.unparse(rows, { escapeFormulae: needsGuard, newline: '\n' })}\n`;
}
