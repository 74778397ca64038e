import { isJsonObject, type Json } from '../support/json';
import { lineEndIn, nextLineOf, type DataNode } from './data';
import { deletion, insertAt, type TextEdit } from './hcl/edit-apply';
import type { Range } from './hcl/syntax';
import type { JsonChange } from './json/edit';

// CSV as strictly as `csvdecode` reads it, with the place of each cell, which no library gives.

export interface CsvCell extends Range {
  readonly text: string;
}

export interface CsvRow extends Range {
  readonly cells: readonly CsvCell[];
}

/** Empty lines give no row. A number is the offset of a quote that is out of place. */
export function csvRowsOf(text: string): CsvRow[] | number {
  const cell = /("[^"]*(?:""[^"]*)*"|[^",\n]*?)(,|\r?\n|\r?$)/y;
  const rows: CsvRow[] = [];
  for (let cells: CsvCell[] = []; cell.lastIndex < text.length || cells.length > 0;) {
    const start = cell.lastIndex;
    const [, written, after] = cell.exec(text) ?? [];
    if (written === undefined) return start;
    const end = start + written.length;
    const plain = written.startsWith('"')
      ? written.slice(1, -1).replaceAll('""', '"').replaceAll('\r\n', '\n')
      : written;
    cells.push({ start, end, text: plain });
    if (after === ',') continue;
    const from = cells[0]?.start ?? start;
    if (from < end) rows.push({ start: from, end, cells });
    cells = [];
  }
  return rows;
}

const onlyText = 'A cell of a CSV file holds only text. Change it by hand.';
const noColumn = (name: string): string => `This CSV file has no column ${name}. Add it by hand.`;

function printCell(json: Json | undefined, hasQuotes = false): string | undefined {
  if (typeof json === 'object' && json !== null) return undefined;
  const text = String(json ?? '');
  return hasQuotes || /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The nodes of a file whose first row has the names of the columns. */
export class CsvTable {
  readonly names: readonly string[];
  readonly rows: readonly CsvRow[];
  readonly node: DataNode;

  constructor(
    private readonly text: string,
    private readonly header: CsvRow,
    rows: readonly CsvRow[],
  ) {
    this.names = header.cells.map((cell) => cell.text);
    this.rows = rows;
    this.node = this.nodeAt({ start: 0, end: text.length }, undefined, (change) => this.editTable(change));
  }

  rowNode(row: CsvRow, key: number): DataNode {
    return this.nodeAt(row, { holder: this.node, key }, (change) => {
      if (change.kind !== 'put') return onlyText;
      const cell = row.cells[this.names.indexOf(String(change.key))];
      return cell ? this.editCell(cell, change.json) : noColumn(String(change.key));
    });
  }

  cellNode(cell: CsvCell, holder: DataNode, key: string): DataNode {
    const edit = (change: JsonChange): TextEdit[] | string =>
      change.kind === 'write' ? this.editCell(cell, change.json) : onlyText;
    return { ...this.nodeAt(cell, { holder, key }, edit), spelling: 'string' };
  }

  private nodeAt({ start, end }: Range, home: DataNode['home'], editsFor: DataNode['editsFor']): DataNode {
    return { start, end, textStart: start, spelling: undefined, home, editsFor };
  }

  private editCell({ start, end }: CsvCell, json: Json | undefined): TextEdit[] | string {
    const text = printCell(json, this.text[start] === '"');
    return text === undefined ? onlyText : [{ start, end, text }];
  }

  private editTable(change: JsonChange): TextEdit[] | string {
    if (change.kind !== 'put') return 'The rows of a CSV file are changed one at a time.';
    const { json, key } = change;
    const row = this.rows[Number(key)];
    if (json === undefined) return row ? [deletion(row.start, nextLineOf(this.text, row.end))] : [];
    if (!isJsonObject(json)) return onlyText;
    const stranger = Object.keys(json).find((name) => !this.names.includes(name));
    if (stranger !== undefined) return noColumn(stranger);
    const cells = this.names.map((name) => printCell(json[name]));
    const { end } = this.rows.at(-1) ?? this.header;
    return cells.includes(undefined) ? onlyText : [insertAt(end, lineEndIn(this.text) + cells.join(','))];
  }
}
