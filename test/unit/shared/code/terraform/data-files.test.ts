import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse, parseDocument, stringify } from 'yaml';
import { withSecretsMasked } from '../../../../../shared/code/mask/mask';
import { sameJson, withValueAt } from '../../../../../shared/support/json';
import { sourceOf } from '../../../../support/code';
import '../../../../support/seed';
import { after, foundIn, job, shown } from '../../../../support/terraform-code';

const reading = (name, text, code = 'data = %') => ({
  'main.tf': job(code.replace('%', `${name.endsWith('csv') ? 'csv' : 'yaml'}decode(file("${name}"))`)),
  [name]: text,
});
function edited(name, text, path, value) {
  const files = reading(name, text);
  return after(files, foundIn(files)[0].assign(['data', ...path], value))[name];
}
const anchored = 'base: &b\n  at: "22:00"\n  kbs: &k [1]\n';

describe('an edit of YAML', () => {
  it('removes an anchor only when no alias is left for it', () => {
    const text = '# a & b\nnote: |\n  x &y\nfirst: &one\n  at: 1\nsecond: *one\nthird: &three 3\n';
    expect(() => edited('a.yaml', text, ['first'], undefined)).toThrow('&one');
    expect(edited('a.yaml', text, ['third'], undefined)).toBe(text.replace('third: &three 3\n', ''));
  });

  it.each([
    ['keeps a comment', 'a: 1 # why\nb: 2\n', ['a'], 3, 'a: 3 # why\nb: 2\n'],
    ['keeps quotes', "a: 'x'\n", ['a'], "it's", "a: 'it''s'\n"],
    ['keeps a time without quotes', 'a: 22:00\n', ['a'], '23:30', 'a: 23:30\n'],
    ['keeps text as text', 'a: x\n', ['a'], 'no', 'a: "no"\n'],
    ['keeps a date as text', 'a: x\n', ['a'], '2027-1-2', 'a: "2027-1-2"\n'],
    ['lets no text become a key', 'a: x\n', ['a'], 'x\nb: 1', 'a: "x\\nb: 1"\n'],
    ['fills an empty value', 'a: # later\nb:\n', ['a'], 'x', 'a: x # later\nb:\n'],
    [
      'adds a line with the same line end',
      'a:\r\n  b: 1 # c\r\nd: 2',
      ['a', 'e'],
      '03:00',
      'a:\r\n  b: 1 # c\r\n  e: "03:00"\r\nd: 2',
    ],
    ['follows a byte order mark', '\ufeffa: 1\n', ['b'], ['x'], '\ufeffa: 1\nb: [x]\n'],
    ['adds to a list in brackets', 'a: [x] # c\n', ['a', 1], 'p,q', 'a: [x, "p,q"] # c\n'],
    ['keeps the comments of a list', 'a:\n- x # 1\n- w\n', ['a'], ['x', 'p', 'q'], 'a:\n- x # 1\n- p\n- q\n'],
    ['empties a list', 'a:\n- x\nb: 1\n', ['a', 0], undefined, 'a: []\nb: 1\n'],
    ['removes the first key of an item', '- a: 1\n  b: 2\n', [0, 'a'], undefined, '- b: 2\n'],
    [
      'overrides a merge',
      `${anchored}a:\n  <<: *b\n`,
      ['a', 'at'],
      '01:00',
      `${anchored}a:\n  <<: *b\n  at: "01:00"\n`,
    ],
    [
      'overrides an alias',
      `${anchored}a: *b\n`,
      ['a', 'at'],
      '01:00',
      `${anchored}a: { <<: *b, at: "01:00" }\n`,
    ],
    ['spells out an aliased list', `${anchored}a: *k\n`, ['a', 1], 2, `${anchored}a: [1, 2]\n`],
    [
      'hides a merged key',
      `${anchored}a:\n  <<: *b\n`,
      ['a', 'at'],
      undefined,
      `${anchored}a:\n  <<: *b\n  at: null\n`,
    ],
    ['keeps an anchor', anchored, ['base', 'kbs'], [2, 3], anchored.replace('[1]', '[2, 3]')],
  ])('%s', (_, text, path, value, result) => {
    expect(edited('d.yaml', text, path, value)).toBe(result);
  });

  it('gives the value that was asked for, in any layout', () => {
    const text = fc.oneof(
      fc.constantFrom('on', '1.0', '22:00', 'a: b', '#', '- x', '*a', ' ', "'"),
      fc.stringMatching(/^[a-c ,#]{1,4}$/),
    );
    const key = fc.constantFrom('a', 'b', 'c d', 'e');
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        text,
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
      ),
    }));
    const layout = fc.record({
      indent: fc.constantFrom(2, 4),
      indentSeq: fc.boolean(),
      collectionStyle: fc.constantFrom('any', 'flow'),
      lineWidth: fc.constantFrom(0, 12),
    });
    const pathsIn = (json) =>
      typeof json === 'string'
        ? [[]]
        : [
            [],
            [Array.isArray(json) ? json.length : 'new'],
            ...Object.entries(json).flatMap(([name, part]) =>
              pathsIn(part).map((path) => [Array.isArray(json) ? Number(name) : name, ...path]),
            ),
          ];
    const cases = fc.tuple(
      value,
      layout,
      fc.nat(),
      fc.option(value, { nil: undefined }),
      fc.constantFrom('\n', '\r\n'),
    );
    fc.assert(
      fc.property(cases, ([json, options, pick, wanted, lineEnd]) => {
        const before = { top: json, last: 'x' };
        const paths = pathsIn(json);
        const path = ['top', ...paths[pick % paths.length]];
        const written = stringify(before, {
          ...options,
          version: '1.1',
          directives: false,
          aliasDuplicateObjects: false,
        }).replaceAll('\n', lineEnd);
        // The library cannot read all that it prints.
        const read = parseDocument(written);
        fc.pre(read.errors.length === 0 && sameJson(read.toJS(), before));
        expect(parse(edited('d.yaml', written, path, wanted))).toEqual(withValueAt(before, path, wanted));
      }),
      { numRuns: 400 },
    );
  });

  it('reaches a value in a template', () => {
    const files = {
      'main.tf':
        job('data = yamldecode(templatefile("d.tftpl", { id = azurerm_x.y.id }))') +
        'resource "azurerm_x" "y" {}',
      'd.tftpl': 'id: ${id}\nat: "22:00"\n',
    };
    const [found] = foundIn(files);
    expect(shown(found.body)).toEqual({ data: { id: '<azurerm_x.y id>', at: '22:00' } });
    expect(found.placeOf(['data', 'at'])).toMatchObject({ file: 'd.tftpl', line: 2 });
    expect(after(files, found.assign(['data', 'at'], '${x}'))['d.tftpl']).toBe('id: ${id}\nat: "$${x}"\n');
  });
});

describe('an edit of CSV', () => {
  const text = 'name,at\r\na,"22:00"\r\nb,23:00';
  it.each([
    [[0, 'at'], '01:00', 'name,at\r\na,"01:00"\r\nb,23:00'],
    [[1, 'at'], 'x,"y"', 'name,at\r\na,"22:00"\r\nb,"x,""y"""'],
    [[2], { name: 'c' }, `${text}\r\nc,`],
    [[0], undefined, 'name,at\r\nb,23:00'],
  ])('of %j changes one line', (path, value, result) => {
    expect(edited('d.csv', text, path, value)).toBe(result);
  });

  it('names a column that is missing', () => {
    expect(() => edited('d.csv', text, [0, 'zone'], 'UTC')).toThrow('no column zone');
  });
});

it.each([
  ['d.yaml', 'a: &a\n  at: 1 # c\nb: 2\n', '%', 'a: &a\n  at: 1 # c\nb: 2\nc:\n  at: 1\n', 'b: 2\n'],
  [
    'd.yaml',
    '- name: a\n  at: 1\n- name: b\n',
    '{ for x in % : x.name => x }',
    '- name: a\n  at: 1\n- name: b\n- at: 1\n  name: c\n',
    '- name: b\n',
  ],
  [
    'd.csv',
    'name,at\na,1\nb,2\n',
    '{ for x in % : x.name => x }',
    'name,at\na,1\nb,2\nc,1\n',
    'name,at\nb,2\n',
  ],
])('copies and removes the entry of %s that makes an instance', (name, text, loop, copied, removed) => {
  const files = reading(name, text, `for_each = ${loop}`);
  const [first] = foundIn(files);
  expect([after(files, first.duplicate('c'))[name], after(files, first.remove())[name]]).toEqual([
    copied,
    removed,
  ]);
});

it('takes a file that no one has looked for as unknown, and one that its folder lacks as absent', () => {
  const files = {
    'main.tf': job('a = fileexists("x")\nb = try(file("x"), "none")\nc = fileset(".", "*.x")'),
  };
  expect(shown(foundIn(files)[0].body)).toEqual({ a: '<other>', b: '<other>', c: '<other>' });
  expect(shown(foundIn({ ...files, './': 'main.tf' })[0].body)).toEqual({ a: false, b: 'none', c: [] });
});

it.each([
  ['d.yaml', 'a:\n  pw: SECRET\n  admin_password: |\n    SECRET\n  at: 22:00\nb: { pw: SECRET }\n'],
  ['d.csv', 'at,pw\n22:00,SECRET\n'],
])('masks the secrets of %s', (path, text) => {
  const source = sourceOf({ 'main.tf': 'variable "pw" { sensitive = true }', [path]: text });
  const masked = withSecretsMasked(path, text, source);
  expect([masked.includes('SECRET'), masked.includes('22:00')]).toEqual([false, true]);
});
