import { describe, expect, it } from 'vitest';
import { readTable } from '../../../../shared/support/csv';

const read = (text: string) => readTable(text, 'list.csv', (cells) => cells.includes('name'));

describe('readTable', () => {
  it.each([
    ['commas', 'name,note\na,x y\nb,z', [2, 3]],
    ['semicolons, CRLF and a byte order mark', '\uFEFFname;note\r\na;x y\r\nb;z\r\n', [2, 3]],
    ['tabs and old Mac line ends', 'name\tnote\ra\tx y\rb\tz', [2, 3]],
    ['a title and empty rows', 'sep=;\nServers, all, 2027\n\nname;note\n;\n a ; x y\n\nb;z\n\n', [6, 8]],
    ['quotes', '"name"|"note"\n"a"|"x y"\n"b"|z', [2, 3]],
  ])('reads %s', (_, text, lines) => {
    const table = read(text);
    expect(table?.header.cells).toEqual(['name', 'note']);
    expect(table?.rows.map((row) => row.cells)).toEqual([
      ['a', 'x y'],
      ['b', 'z'],
    ]);
    expect(table?.rows.map((row) => row.line)).toEqual(lines);
  });

  it('counts the lines inside a cell', () => {
    const text = '\uFEFFname,note\r\na,"x\r\ny"\r\nb,z';
    expect(read(text)?.rows[1]).toMatchObject({ line: 4, offset: text.indexOf('b,z') });
  });

  it('looks for the header below 50 rows of title, and no further', () => {
    const below = (count) => read(`${'Servers\n'.repeat(count)}name;note\na;b`);
    expect(below(50)?.header).toMatchObject({ line: 51, cells: ['name', 'note'] });
    expect(below(51)).toBeNull();
  });

  it('reads one column, which has no separator', () => {
    expect(read('name\na\nb')?.rows.map(({ cells }) => cells)).toEqual([['a'], ['b']]);
  });

  it('finds no table without a header', () => {
    expect(read('a,b\n1,2')).toBeNull();
  });

  it('names the line of an open quotation mark, which would swallow the rows below', () => {
    expect(() => read('name,note\na,x\nb,"z\nc,y')).toThrow('list.csv:3: A quotation mark');
  });
});
