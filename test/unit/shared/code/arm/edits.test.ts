import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  deployment,
  edited,
  foundIn,
  passing,
  template,
  textsOf,
  window,
  windowType,
} from '../../../../support/arm';

const change = (files, act, index = 0, inputs = {}) => edited(files, act(foundIn(files, inputs)[index]));
const setting = (path, value) => (found) => found.assign(['properties', ...path], value);
const textOf = (files) => Object.fromEntries(textsOf(files));

describe('a value is changed where it is written, and nothing else is', () => {
  const parameters = { p: { defaultValue: 'OLD' }, hours: { defaultValue: 77 } };
  const variables = { v: { list: ['x', 'OLD2'] }, via: "[parameters('p')]" };

  test.each([
    ['OLD3', 'NEW', 'OLD3', 'NEW'],
    ['OLD3', '[NEW]', 'OLD3', '[[NEW]'],
    ["[variables('via')]", 'NEW', '"OLD"', '"NEW"'],
    ["[variables('V').list[1]]", 'NEW', 'OLD2', 'NEW'],
    ["[union(createObject('a', 1), variables('v')).list[1]]", 'NEW', 'OLD2', 'NEW'],
    ["[concat('a ', parameters('p'), ' b')]", 'a OLDER b', '"OLD"', '"OLDER"'],
    ["[concat(parameters('p'), ' 22:00')]", "OLD it's", '22:00', "it''s"],
    ["[format('PT{0}H', parameters('hours'))]", 'PT3H', '77', '3'],
    ["[format('{0:D2}:00', parameters('hours'))]", '03:00', '77', '3'],
    ["[format('{0}:00', parameters('hours'))]", '77:30', ':00', ':30'],
    ["[if(true(), 'OLD3', 'x')]", 'NEW', 'OLD3', 'NEW'],
  ])('%s to %s', (code, value, from, to) => {
    const files = textOf({ 't.json': template([window({ a: code })], { parameters, variables }) });
    const after = change(files, setting(['A'], value));
    expect(after['t.json']).toBe(files['t.json'].replace(from, to));
    expect(foundIn(after)[0].body.properties.a).toBe(value);
  });

  test.each([
    ["[toUpper(parameters('p'))]", /^t\.json:\d+: This value is computed by toUpper/],
    ["[concat(parameters('p'), '-', parameters('hours'))]", 'computed by concat'],
    ['[resourceGroup().name]', 'computed'],
  ])('%s is refused', (code, words) => {
    expect(() =>
      change({ 't.json': template([window({ a: code })], { parameters }) }, setting(['a'], 'x')),
    ).toThrow(words);
  });

  test('a list keeps the expressions of the items that stay', () => {
    const file = (a) => ({ 't.json': template([window({ a })], { parameters }) });
    expect(change(file(['x', "[parameters('p')]", 'y']), setting(['a'], ['OLD', 'y']))).toEqual(
      textOf(file(["[parameters('p')]", 'y'])),
    );
  });
});

describe('parameters', () => {
  const file = template([window({ a: "[parameters('p')]" })], {
    parameters: { p: { defaultValue: { x: 1, y: 2 } } },
  });

  test.each([
    ['one in the file', { p: { x: 0 } }, { p: { x: '[t]' } }],
    ['one that takes its default', { q: 1 }, { q: 1, p: { x: '[t]', y: 2 } }],
  ])('%s is set in the file', (_, before, after) => {
    const files = (values) => ({ 't.json': file, 't.parameters.json': passing(values) });
    expect(change(files(before), setting(['a', 'x'], '[t]'))).toEqual(textOf(files(after)));
  });

  const declared = (p) => ({
    't.json': template([window({ a: "[parameters('p')]" })], { parameters: { p } }),
  });

  test.each([
    [{ defaultValue: 'Never', allowedValues: ['Never'] }, [], 'Always', 'does not allow "Always"'],
    [{ defaultValue: ['Other'], allowedValues: ['Other'] }, [1], 'Tools', 'does not allow "Tools"'],
    [{ defaultValue: 1, maxValue: 3 }, [], 4, 'outside the range'],
  ])('%j refuses what Azure would', (p, path, value, words) => {
    expect(() => change(declared(p), setting(['a', ...path], value))).toThrow(words);
  });

  test('a value takes the type of its parameter', () => {
    const p = { type: 'string', defaultValue: '1', allowedValues: ['1', '2'] };
    expect(change(declared(p), setting(['a'], 2))).toEqual(textOf(declared({ ...p, defaultValue: '2' })));
  });

  test('an input is in no file', () => {
    expect(() => change({ 't.json': file }, setting(['a', 'x'], 3), 0, { values: { p: '{"x":0}' } })).toThrow(
      'given as an input',
    );
  });

  test("a linked template's default is set by its deployment", () => {
    const files = (more) => ({
      'a.json': template([deployment({ templateLink: { relativePath: 'b.json' }, ...more })]),
      'b.json': file,
    });
    expect(change(files({}), setting(['a', 'y'], 3))).toEqual(textOf(files(passing({ p: { x: 1, y: 3 } }))));
  });

  test('removing a property leaves the parameter that fed it', () => {
    expect(JSON.parse(change({ 't.json': file }, setting(['a'], undefined))['t.json'])).toEqual({
      ...file,
      resources: [window()],
    });
  });
});

describe('instances', () => {
  const looped = (rings) => ({
    't.json': template(
      [
        window(
          { hours: "[variables('rings')[copyIndex()].hours]" },
          {
            name: "[concat('mc-', variables('rings')[copyIndex()].ring)]",
            copy: { name: 'c', count: "[length(variables('rings'))]" },
          },
        ),
      ],
      { variables: { rings } },
    ),
  });
  const [dev, prod] = [
    { ring: 'dev', hours: 2 },
    { ring: 'prod', hours: 3 },
  ];

  test.each([
    ['set', setting(['hours'], 4), [dev, { ...prod, hours: 4 }]],
    ['remove', (found) => found.remove(), [dev]],
    ['duplicate', (found) => found.duplicate('mc-dr'), [dev, prod, { ...prod, ring: 'dr' }]],
  ])("a loop's item: %s", (_, act, rings) =>
    expect(change(looped([dev, prod]), act, 1)).toEqual(textOf(looped(rings))),
  );

  test('a loop over a number is not changed', () => {
    const files = { 't.json': template([window({}, { copy: { name: 'c', count: 2 } })]) };
    expect(() => change(files, (found) => found.remove())).toThrow('does not go through a list');
  });

  test.each([
    ['aa/old', 'aa/new'],
    ["[concat(parameters('a'), '/old')]", "[concat(parameters('a'), '/new')]"],
    ["[variables('n')]", "[concat(split(variables('n'), '/')[0], '/', 'new')]"],
  ])('a copy of %s', (name, copy) => {
    const file = (...names) => ({
      't.json': template(
        names.map((each) => ({ type: 'Microsoft.Automation/automationAccounts/schedules', name: each })),
        { parameters: { a: {} }, variables: { n: 'aa/old' } },
      ),
    });
    expect(change(file(name), (found) => found.duplicate('new'))).toEqual(textOf(file(name, copy)));
  });

  test('a deployment goes with its only resource', () => {
    const files = { 't.json': template([window(), deployment({ template: template([window()]) })]) };
    expect(change(files, (found) => found.remove(), 1)).toEqual(textOf({ 't.json': template([window()]) }));
  });

  test('what Bicep built is not edited', () => {
    const built = template([window({ a: 1 })], { metadata: { _generator: { name: 'bicep' } } });
    expect(() => change({ 'main.json': built }, setting(['a'], 2))).toThrow('in the Bicep file');
  });
});

describe('layout', () => {
  const around = (properties) =>
    `\ufeff{\n\t"contentVersion": "1",\n\t"resources": [{ "type": "${windowType}", "name": "a", "properties":\n\t${properties}\n\t}]\n}\n`.replaceAll(
      '\n',
      '\r\n',
    );

  test.each([
    ['{\n\t\t"a": 1 // one\n\t}', ['b'], 2, '{\n\t\t"a": 1, // one\n\t\t"b": 2\n\t}'],
    ['{\n\t\t"a": 1,\n\t}', ['b', 'c'], 2, '{\n\t\t"a": 1,\n\t\t"b": {\n\t\t\t"c": 2\n\t\t},\n\t}'],
    ['{}', ['a'], ['x', 'y'], '{\n\t\t"a": ["x", "y"]\n\t}'],
    ['{ "a": null }', ['a', 0], 1, '{ "a": [1] }'],
    ['{ "a": [] }', ['a', 0], 1, '{ "a": [1] }'],
    ['{ "a": [1, 2, 3] }', ['a'], [1, 3, 4, 5], '{ "a": [1, 3, 4, 5] }'],
    ['{ "a": [1, 2, 3] }', ['a'], [2], '{ "a": [2] }'],
    ['{\n\t\t"a": 1, // one\n\t\t"b": 2 // two\n\t}', ['b'], undefined, '{\n\t\t"a": 1 // one\n\t}'],
    ['{\n\t\t"a": 1,\n\t\t// two\n\t\t"b": 2\n\t}', ['a'], undefined, '{\n\t\t// two\n\t\t"b": 2\n\t}'],
    [`{ "a": "[concat('\\u0078',\n\t'y')]" }`, ['a'], 'xz', `{ "a": "[concat('\\u0078',\n\t'z')]" }`],
  ])('%j at %j', (before, path, value, after) => {
    expect(change({ 't.json': around(before) }, setting(path, value))['t.json']).toBe(around(after));
  });

  test('any value reads back as it was set', () => {
    const { json } = fc.letrec((tie) => ({
      json: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(null, 1, true, '', '[a]', '[[a]', '[', '"\\\n', '😀', '😁'),
        fc.array(tie('json'), { maxLength: 3 }),
        fc.dictionary(fc.constantFrom('a', 'b', 'c'), tie('json'), { noNullPrototype: true }),
      ),
    }));
    fc.assert(
      fc.property(fc.array(json, { minLength: 2, maxLength: 3 }), (values) => {
        let files = { 't.json': around('{}') };
        for (const value of values) {
          files = change(files, setting(['a'], value));
          expect(foundIn(files)[0].body.properties.a).toEqual(value);
        }
      }),
      { numRuns: 200 },
    );
  });
});
