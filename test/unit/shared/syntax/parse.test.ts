import { describe, expect, it } from 'vitest';
import { applyTextEdits, removeMembers, setArgument } from '../../../../shared/syntax/hcl/edit';
import { formatHcl } from '../../../../shared/syntax/hcl/format';
import { parseExpression, parseHcl, parseTemplateFile } from '../../../../shared/syntax/hcl/parse';
import { widthOf } from '../../../../shared/syntax/hcl/print';
import { argumentOf, codeOf, plainText, positionOf } from '../../../../shared/syntax/hcl/query';
import { keysOf, traversalsBelow, traversalsIn } from '../../../../shared/syntax/hcl/references';

const outline = ({ items }) =>
  items.map((item) => (item.kind === 'block' ? `${item.type}(${outline(item)})` : item.name)).join(' ');

function placesOf(file) {
  return file.problems.map(({ start }) => Object.values(positionOf(file, start)).join(':')).join(' ');
}

describe.each([
  ['LF', (text) => text],
  ['CRLF and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('a broken file with %s', (_, saved) => {
  it.each([
    ['a = \nb = 1\n', '1:5', 'Expected a value', 'b'],
    ['a = "x\nb = 1\n', '1:7', 'not closed on its line', 'b'],
    ["a = 'x'\nb = 1\n", '1:5', 'double quotes', 'b'],
    ['a = "C:\\dir"\nb = 1\n', '1:8', '\\d is not an escape', 'b'],
    ['a = 1.2.3\nb = 1\n', '1:5', 'not a number', 'b'],
    ['a =\u00a01\nb = 1\n', '1:4', 'U+00A0', 'b'],
    ['a = 1\na = 2\nb = 1\n', '2:1', 'a is set twice', 'a b'],
    ['a = 1, c = 2\nb = 1\n', '1:6', 'a new line', 'b'],
    ['a = "%{if x}"\nb = 1\n', '1:6', 'has no endif', 'b'],
    ['a = [1,\nb = 1\n', '2:3', 'Expected "," or "]"', 'b'],
    ['a = {\n  x = 1\nb = 1\nc {}\n', '4:3', 'Expected "="', 'b c()'],
    ['a = [\n  1\n  2\n]\nb = 1\n', '3:3', 'Expected "," or "]"', 'b'],
    ['a = 1\nb = <<E\nx\n', '2:5', 'on a line of its own', 'a'],
    ['a = 1\nb = <<E\n\rE\n', '3:1', 'carriage return', 'a'],
    ['a = 1\n/* b\n', '2:1', 'never closed', 'a'],
    ['}\nb = 1\n', '1:1', 'an argument or a block', 'b'],
    ['a { c {} }\nb = 1\n', '1:5', 'holds one argument', 'b'],
    ['a "${x}" {}\nb = 1\n', '1:4', 'plain text', 'b'],
    ['a {\n  x = (\n  y = 1\n}\nb {}\n', '3:5', 'Expected ")"', 'a(y) b()'],
    ['a {\n  x = 1\n\nb {\n  y = 1\n}\nc = 1\n', '1:3', 'never closed', 'a(x) b(y) c'],
    ['a {\n  c {\n    x = 1\n}\nb {}\n', '2:5', 'This c block', 'a(c(x)) b()'],
    ['a {\n  c {\n    x = 1\nb {}\n', '1:3 2:5', 'never closed', 'a(c(x)) b()'],
    ['a {\nx = 1\n}\nb {\ny = 1\n', '4:3', 'This b block', 'a(x) b(y)'],
  ])('%j has a problem at %s', (text, places, message, kept) => {
    const file = parseHcl(saved(text));
    expect(placesOf(file)).toBe(places);
    expect(file.problems[0].message).toContain(message);
    expect(outline(file)).toBe(kept);
  });
});

it.each([
  ['"a\\n\\u00e9\\U0001F600$${b}%%{c}$"', 'a\né😀${b}%{c}$'],
  ['<<E\n  a\\n\nE', '  a\\n\n'],
  ['<<-E\n    a\n\n  b\n  E', '  a\n\nb\n'],
  ['<<E\r\na\r\nE', 'a\r\n'],
  ['("${"a"}")', 'a'],
  ['"a${b}"', undefined],
])('reads %j as %j', (code, text) => expect(plainText(parseExpression(code).expression)).toBe(text));

it.each([
  ['a \n', 'a'],
  ['5% \n', '5% '],
  ['5%  \n', '5%'],
  ['a$\r\n', 'a$\r'],
  ['a$$\r\n', 'a$$'],
])('strips the line %j to %j, as Terraform does', (line, value) => {
  expect(parseExpression(`<<E\n${line}\${~ a}\nE`).expression.parts[0].value).toBe(value);
});

it('reads a template file, in which quotes and backslashes are text', () => {
  expect(parseTemplateFile('"\\n" ${~ a}').expression.parts).toMatchObject([
    { value: '"\\n"' },
    { expression: { name: 'a' } },
  ]);
});

it.each([
  ['module.vm["db"].nic[0].id', [['module', 'vm', 'db', 'nic', 0, 'id']]],
  [
    'a[*].b[c.d]',
    [
      ['a', null, 'b', null],
      ['c', 'd'],
    ],
  ],
  ['{ a = b, (c) = f(d).e }', [['b'], ['c'], ['d']]],
  ['[for k, v in v.all : [k, v.x, w] if v.on]', [['v', 'all'], ['w']]],
  ['[[for v in a : v], v]', [['a'], ['v']]],
  ['{ for a in x : a => [for b in a : y[b]] }', [['x'], ['y', null]]],
  ['"%{for var in a}${var.x}%{endfor}${var.y}"', [['a'], ['var', 'y']]],
])('finds the outside names in %s', (code, keys) => {
  expect(traversalsIn(parseExpression(code).expression).map(keysOf)).toEqual(keys);
});

// Work that grew with the square of these sizes would not end.
describe('large input', () => {
  const [many, huge] = [100_000, 10_000_000];

  it.each([
    ['string', () => `"${'$'.repeat(huge)}" # c`],
    ['name', () => '漢'.repeat(huge)],
    ['number', () => '1'.repeat(huge)],
    ['sum', () => `1${' + a'.repeat(many)}`],
    ['chain', () => `a${'.b[0]'.repeat(many)}`],
    ['heredoc', () => `<<-E\n${'  $\n'.repeat(many)}E`],
  ])('with a long %s is read and formatted', (_, code) => {
    const text = `a = ${code()}\n`;
    const file = parseHcl(text);
    expect(file.problems).toEqual([]);
    expect(traversalsBelow(file).length).toBeLessThanOrEqual(many);
    expect(formatHcl(text) === text).toBe(true);
  });

  it.each(['[', '(\n', '"${', '-', 'a ? b : ', 'a[*]['])('nested by %j is refused', (opener) => {
    const text = `a = ${opener.repeat(many)}`;
    expect(parseHcl(text).problems[0].message).toContain('more than 400 levels');
    expect(formatHcl(text).length).toBeLessThan(1000 * many);
  });

  it('is measured by what the eye sees', () => expect(widthOf('👩‍👩‍👧e\u0301🇩🇪'.repeat(20_000))).toBe(60_000));

  it('takes many edits at once', () => {
    const file = parseHcl(`a = [${'1, 2, '.repeat(many / 4)}3]\n`);
    const list = argumentOf(file, 'a');
    const ones = list.items.filter(({ value }) => value === 1);
    const after = applyTextEdits(file, [
      ...removeMembers(file, list, ones),
      ...setArgument(file, file, 'b', '1'),
    ]);
    expect(codeOf(after, after) === `a = [${'2, '.repeat(many / 4)}3]\nb = 1\n`).toBe(true);
  });
});
