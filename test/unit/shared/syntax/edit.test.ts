import { describe, expect, it } from 'vitest';
import {
  addItem,
  addMember,
  applyTextEdits,
  removeItem,
  removeMembers,
  replaceText,
  setArgument,
  setEntry,
} from '../../../../shared/syntax/hcl/edit';
import { liftedCode } from '../../../../shared/syntax/hcl/layout';
import { parseHcl } from '../../../../shared/syntax/hcl/parse';
import { argumentOf, blocksOf, plainText } from '../../../../shared/syntax/hcl/query';

// Each edit works on the first block, or on the value of `v`.
const block = (file) => blocksOf(file)[0] ?? file;
const value = (file) => argumentOf(file, 'v');
const set = (name, code) => (file) => setArgument(file, block(file), name, code);
const add = (code, before) => (file) => addItem(file, block(file), code, block(file).items[before]);
const append = (code) => (file) => addItem(file, file, code);
const drop = (index, withComments) => (file) => removeItem(file, file.items[index], withComments);
const push = (code) => (file) => addMember(file, value(file), code);
const entry = (key, code) => (file) => setEntry(file, value(file), key, code);
const text = (wanted) => (file) => replaceText(file, value(file), wanted);
const pull =
  (...indexes) =>
  (file) => {
    const members = value(file).items ?? value(file).entries;
    return removeMembers(
      file,
      value(file),
      indexes.map((index) => members[index]),
    );
  };

function edited(source, edits) {
  const file = parseHcl(source, 'main.tf');
  return applyTextEdits(
    file,
    edits.flatMap((edit) => edit(file)),
  );
}

const heredoc = '<<E\nx\nE';
const cases = [
  [
    'aligns a formatted block again',
    'b {\n  a = 1\n}\n',
    [set('long', '2')],
    'b {\n  a    = 1\n  long = 2\n}\n',
  ],
  ['leaves an unformatted one', 'b {\n\ta=1 # c\n}\n', [set('long', '2')], 'b {\n\ta=1 # c\n\tlong = 2\n}\n'],
  [
    'indents code but not heredocs',
    'b {\n a=1\n}\n',
    [set('a', `[\n  ${heredoc}\n]`)],
    `b {\n a=[\n   ${heredoc}\n ]\n}\n`,
  ],
  ['puts a heredoc before a comment', 'a=1 # c\n', [set('a', heredoc)], `a=(${heredoc}\n) # c\n`],
  ['ends a comment in new code', 'v={a=1}\n', [entry('a', '2 # c')], 'v={a=2 # c\n}\n'],
  ['opens out an empty block', 'b { }\n', [set('a', '1'), set('c', '2')], 'b {\n  a = 1\n  c = 2\n}\n'],
  [
    'opens out a one-line block',
    'b { a = 1 }\n',
    [set('c', '2'), add('d {}')],
    'b {\n  a = 1\n  c = 2\n\n  d {}\n}\n',
  ],
  ['adds first in a one-line block', 'b { a = 1 }\n', [add('c = 2', 0)], 'b {\n  c = 2\n  a = 1\n}\n'],
  ['adds above a comment', 'b {\n  # c\n  d {}\n}\n', [set('a', '1')], 'b {\n  a = 1\n\n  # c\n  d {}\n}\n'],
  ['adds nothing inside a comment', 'b {\n /* c\n */ }\n', [set('a', '1')], 'b {\n  a = 1\n /* c\n */ }\n'],
  [
    'ends the last line',
    '\na = 1 # c',
    [set('b', heredoc), set('d', '2')],
    `\na = 1 # c\nb = ${heredoc}\nd = 2\n`,
  ],
  ['sets blocks apart', 'a {}\n', [append('b {}'), append('c {}')], 'a {}\n\nb {}\n\nc {}\n'],
  ['leaves one blank line', 'a = 1\n\nb = 2\nc = 3\n\nd = 4\n', [drop(1), drop(2)], 'a = 1\n\nd = 4\n'],
  ['leaves none at the start', 'a {}\n\nb {}\n\nc {}\n', [drop(0), drop(1)], 'c {}\n'],
  ['leaves none at the end', 'a {}\n\nb {}\n\nc {}\n', [drop(1), drop(2)], 'a {}\n'],
  ['keeps a comment above', '# c\na = 1 # d\nb = 2\n', [drop(0)], '# c\nb = 2\n'],
  ['takes comments when asked', '# top\n\n# c\n/* d */\na = 1\nb = 2\n', [drop(0, true)], '# top\n\nb = 2\n'],
  [
    'swaps an item',
    'b {\n  a = 1\n\n  c {}\n}\n',
    [add('d {}', 1), (file) => removeItem(file, block(file).items[1])],
    'b {\n  a = 1\n\n  d {}\n}\n',
  ],
  ['fills an empty list', 'v = []\n', [push('a'), push('b')], 'v = [a, b]\n'],
  [
    'adds a missing comma once',
    'v = [\n  a # c\n]\n',
    [push('b'), push('d')],
    'v = [\n  a, # c\n  b,\n  d,\n]\n',
  ],
  ['adds after a heredoc', `v = [\n  ${heredoc}\n]\n`, [push('b')], `v = [\n  ${heredoc}\n  ,\n  b,\n]\n`],
  [
    'fills an empty object',
    'v = {}\n',
    [entry('a', '1'), entry('b c', '2')],
    'v = {\n  a     = 1\n  "b c" = 2\n}\n',
  ],
  ['removes the last members', 'v = [a, b, c]\n', [pull(1, 2)], 'v = [a]\n'],
  ['removes a line of members', 'v = [\n  a, b,\n  c, d,\n]\n', [pull(0, 1, 3)], 'v = [\n  c,\n]\n'],
  ['removes a repeated key', 'v = { a = 1, b = 2, a = 3 }\n', [entry('a')], 'v = { b = 2 }\n'],
  [
    'changes one line of a heredoc',
    'v = <<-E\n\t a\n  b\n \n  E\n',
    [text('a\n${c}\n \n')],
    'v = <<-E\n\t a\n\t $${c}\n \n  E\n',
  ],
  ['quotes the marker', `v = ${heredoc}\n`, [text('E\n')], 'v = "E\\n"\n'],
  ['quotes an open last line', `v = ${heredoc}\n`, [text('y')], 'v = "y"\n'],
];

describe.each([
  ['LF', (source) => source],
  ['CRLF and a BOM', (source) => `\ufeff${source.replaceAll('\n', '\r\n')}`],
])('an edit in a file with %s', (_, saved) => {
  it.each(cases)('%s', (_, before, edits, after) => {
    expect(edited(saved(before), edits).text).toBe(saved(after));
  });
});

describe('edits', () => {
  it('keep a carriage return that a heredoc would lose', () => {
    expect(plainText(value(edited(`v = ${heredoc}\n`, [text('a\r\n')])))).toBe('a\r\n');
  });

  it.each([
    ['a = 1\nb = 2\n', set('b', '1 +'), 'That would break main.tf at line 2. Expected a value'],
    ['b {\n  a = 1\n', add('c {}'), 'Close the b block in main.tf'],
  ])('are refused in %j', (source, edit, message) => {
    expect(() => edited(source, [edit])).toThrow(message);
  });

  it('can move code to the margin', () => {
    const file = parseHcl('b {\r\n  a = [\r\n    <<E\r\n  x\r\nE\r\n  ]\r\n}\r\n');
    expect(liftedCode(file, block(file).items[0])).toBe('a = [\n  <<E\n  x\nE\n]');
  });
});
