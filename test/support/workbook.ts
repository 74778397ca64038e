import writeXlsxFile from 'write-excel-file/node';

const cellOf = (value) => (value instanceof Date ? { value, type: Date, format: 'dd/mm/yyyy hh:mm' } : value);

/** The bytes of a workbook with these rows, by the name of each sheet. */
export function workbook(sheets: Record<string, unknown[][]>) {
  const all = Object.entries(sheets).map(([sheet, rows]) => ({
    sheet,
    data: rows.map((row) => row.map(cellOf)),
  }));
  return writeXlsxFile(all).toBuffer();
}
