import Papa from 'papaparse';
import { resourceTypes } from '../../../schedule/services';
import { unique } from '../../../support/collections';
import { readTable, type Table } from '../../../support/csv';
import { UserError } from '../../../support/user-error';
import type { ListedMachine } from '../machine';
import { findColumns, findTagColumns, type Cells } from './columns';
import { unknownCell, type ListRow } from './facts';

// An apostrophe in front keeps a spreadsheet from reading a cell as a formula.
const needsGuard = /^['=+\-@\t\r]/;
const unguarded = (cell: string): string =>
  cell.startsWith("'") && needsGuard.test(cell.slice(1)) ? cell.slice(1) : cell;

function tableIn(text: string, file: string): Table {
  const withColumns = (fewest: number): Table | null =>
    readTable(text, file, (cells) => {
      const columns = findColumns(cells);
      return columns.size >= fewest && (columns.has('name') || columns.has('id'));
    });
  // A title can read "Virtual machine" too, so one known heading is the last resort.
  const table = withColumns(2) ?? withColumns(1);
  if (!table)
    throw new UserError(
      'No row has the heading "name" or "id". CSV needs a header in English, and JSON must start with [ or {.',
    );
  return table;
}

export function* entriesInCsv(text: string, file: string): Generator<ListRow> {
  const { header, rows } = tableIn(text, file);
  const columns = findColumns(header.cells);
  const tagColumns = findTagColumns(header.cells);
  const headings = header.cells.join();
  for (const { line, cells: written } of rows) {
    const joined = written.join();
    if (joined === headings || !/[\p{L}\p{N}]/u.test(joined)) continue;
    if (written.slice(header.cells.length).some(Boolean))
      throw new UserError(
        'This row has more cells than the header. Put quotes around a cell that holds the separator.',
        { file, line },
      );
    const at = (position: number): string => unguarded(written[position] ?? '');
    const cells: Cells = {};
    for (const [column, position] of columns) cells[column] = at(position);
    yield { line, cells, tags: tagColumns.map(({ name, position }) => ({ name, value: at(position) })) };
  }
}

/** Only the facts that are used, in the columns of our query. It reads back the same. */
export function machinesAsCsv(machines: readonly ListedMachine[]): string {
  const hasAllTags = machines.every(({ unknownTags }) => unknownTags !== 'rest');
  const tagNames = hasAllTags ? [] : unique(machines.flatMap(({ tags }) => tags.map(({ name }) => name)));
  const rows = machines.map((machine) => {
    const tags = new Map(machine.tags.map(({ name, value }) => [name, value]));
    return {
      id: machine.id,
      name: machine.name,
      type: machine.type && resourceTypes[machine.type],
      subscriptionId: machine.subscription,
      resourceGroup: machine.resourceGroup,
      location: machine.location,
      osType: machine.os,
      patchMode: machine.patchMode ?? unknownCell,
      bypassSafetyChecks: machine.bypassesSafetyChecks ?? unknownCell,
      ...(hasAllTags && { tags: JSON.stringify(Object.fromEntries(tags)) }),
      ...Object.fromEntries(tagNames.map((name) => [`tag:${name}`, tags.get(name)])),
    };
  });
  return `${Papa.unparse(rows, { escapeFormulae: needsGuard, newline: '\n' })}\n`;
}
