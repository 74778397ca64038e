import { quoted } from '../../../support/words';
import { checkSize } from '../../../syntax/budget';
import { csvRowsOf, CsvTable, type CsvRow } from '../../../syntax/csv';
import { lineNumberAt } from '../../../syntax/data';
import { EncodedText } from '../decode';
import { fail, known } from '../failure';
import { objectType, stringType } from '../type';
import { listValue, objectValue, stringValue } from '../value';
import type { Value } from '../value-model';
import { givesValue, type BuiltIns } from './define';

function decodeCsv(given: Value): Value {
  // An unknown stretch may hold a comma or a line end.
  const text = new EncodedText(known(given));
  const all = csvRowsOf(text.flat);
  const lineOf = (offset: number): number => lineNumberAt(text.flat, offset);
  if (typeof all === 'number') return fail(`line ${lineOf(all)} has a quote that is out of place.`);
  const [header = fail('the text has no header line.'), ...rows] = all;
  const table = new CsvTable(text.flat, header, rows);
  const { names } = table;
  checkSize(names.length * rows.length);
  const repeated =
    names.length > new Set(names).size ? names.find((name, index) => names.indexOf(name) < index) : undefined;
  if (repeated !== undefined) fail(`two columns are called ${quoted(repeated)}.`);
  const rowValue = (row: CsvRow, index: number): Value => {
    if (row.cells.length !== names.length)
      fail(`line ${lineOf(row.start)} has ${row.cells.length} cells, and the header has ${names.length}.`);
    const node = table.rowNode(row, index);
    const cells = row.cells.map((cell, column) => {
      const name = names[column] ?? '';
      return [name, text.marked(stringValue(cell.text), table.cellNode(cell, node, name))] as const;
    });
    return text.marked(objectValue(cells), node);
  };
  return text.marked(
    listValue(objectType(names.map((name) => [name, stringType])), rows.map(rowValue)),
    table.node,
  );
}

export const csvFunctions: BuiltIns = {
  csvdecode: givesValue(1, (args) => {
    const text = args.text(0);
    args.budget.spend(text.size / 10);
    return decodeCsv(text);
  }),
};
