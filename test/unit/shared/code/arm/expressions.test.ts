import { describe, expect, test } from 'vitest';
import { foundIn, plain, rootsOf, template, window } from '../../../../support/arm';

const declarations = {
  parameters: { open: { type: 'string' }, now: { type: 'string', defaultValue: "[utcNow('u')]" } },
  variables: {
    Ring: { Name: 'prod', days: ['Sat', 'Sun'] },
    copy: [{ name: 'hours', count: 2, input: "[add(20, copyIndex('hours', 1))]" }],
  },
  functions: [
    {
      namespace: 'my',
      members: { twice: { parameters: [{ name: 'n' }], output: { value: "[mul(parameters('N'), 2)]" } } },
    },
  ],
};
const valueOf = (value) =>
  foundIn({ 't.json': template([window({ value })], declarations) })[0].body.properties.value;

test.each([
  ["[VARIABLES('ring').name]", 'prod'],
  ["[ variables( 'ring' )[ 'DAYS' ][1] ]", 'Sun'],
  ["[variables('hours')]", [21, 22]],
  ['[my.twice(4)]', 8],
  ["[concat('it''s ', 1)]", "it's 1"],
  ['[[not code]', '[not code]'],
  ['[[open', '[[open'],
  ['[a] b', '[a] b'],
  ["[if(true(), 'a', div(1, 0))]", 'a'],
  ["[or(equals(parameters('open'), 'x'), true())]", true],
  ["[and(equals(parameters('open'), 'x'), true())]", '<input>'],
  ["[empty(concat('a', parameters('open')))]", false],
  ["[length(createArray(parameters('open')))]", 1],
  ["[resourceId('s', 'g', 'A.B/c/d', 'x', 'y')]", '/subscriptions/s/resourceGroups/g/providers/A.B/c/x/d/y'],
  [
    "[resourceId('A.B/c', parameters('open'))]",
    '/subscriptions/<other>/resourceGroups/<other>/providers/A.B/c/<input>',
  ],
  ["[subscriptionResourceId('s', 'A.B/c', 'x')]", '/subscriptions/s/providers/A.B/c/x'],
  ["[extensionResourceId('/x', 'A.B/c', 'y')]", '/x/providers/A.B/c/y'],
  ["[format('{0}/{1}', resourceGroup().name, 'x')]", '<other>/x'],
  ["[toLower(concat(parameters('open'), '/X'))]", '<input>/x'],
  ["[substring(concat(parameters('open'), 'abc'), 0, 1)]", '<input>'],
  ['[resourceGroup().id]', '/subscriptions/<other>/resourceGroups/<other>'],
  ["[contains(resourceGroup().tags, 'a')]", '<other>'],
  ["[reference('x').id]", '<other>'],
  ['[utcNow()]', '<clock>Z'],
  ["[dateTimeAdd(parameters('now'), 'PT1H')]", '<clock>Z'],
  ["[dateTimeAdd(parameters('now'), 'P1D', 'yyyy-MM-dd 19:40')]", '<clock> 19:40'],
  [
    "[concat(dateTimeAdd(parameters('now'), 'P1D', 'yyyy-MM-dd'), 'T03:00:00+10:00')]",
    '<clock>T03:00:00+10:00',
  ],
  ["[dateTimeAdd(utcNow('yyyy-MM-ddT19:40:00Z'), 'P1DT1H')]", '<clock>T20:40:00Z'],
  ["[dateTimeAdd(utcNow('yyyy-MM-dd'), 'P1DT19H')]", '<clock>T19:00:00Z'],
  ["[dateTimeAdd(utcNow('yyyy-MM-ddTHH:mm'), 'P1D')]", '<clock>Z'],
  ["[dateTimeAdd(parameters('open'), 'P1D')]", '<input>'],
  [
    { "[concat('a', 'b')]": 1, copy: 'kept' },
    { ab: 1, copy: 'kept' },
  ],
  [{ copy: [{ name: 'list', count: "[parameters('open')]", input: 1 }] }, { list: '<input>' }],
])('%j', (code, expected) => expect(plain(valueOf(code))).toEqual(expected));

test('an unknown says what it waits for, and where', () => {
  expect(valueOf("[parameters('OPEN')]")).toMatchObject({
    cause: { kind: 'input', name: 'open' },
    place: { line: 4 },
  });
  expect(valueOf("[concat(parameters('open'), parameters('now'))]").cause).toEqual({
    kind: 'clock',
    isStored: false,
  });
});

test.each([
  ["[concat('a'", undefined],
  ["[concat('a']", 'a comma or a closing bracket at character 12'],
  ['[]', 'needs a value'],
  ["[variables('nope')]", 'no variable "nope"'],
  ["[variables('ring').x]", 'no property "x"'],
  ['[constructor()]', 'not supported'],
  ["[add(1, 'a')]", 'Argument 2 of add() must be a whole number'],
  ['[copyIndex()]', 'outside its loop'],
  ['[range(0, 10001)]', 'from 0 to 10000'],
  ["[padLeft('a', 999999999)]", 'longer than'],
  ["[utcNow('F')]", 'not supported'],
  [`[${'not('.repeat(5000)}]`, 'nested more than'],
])('a faulty expression is unknown: %#', (code, reason) => {
  expect(valueOf(code).reason).toEqual(reason && expect.stringContaining(reason));
});

describe('limits', () => {
  const doubling = (make) =>
    Object.fromEntries(
      Array.from({ length: 41 }, (_, n) => [`v${n}`, n < 40 ? make(`variables('v${n + 1}')`) : 'x']),
    );
  const read = (variables) =>
    rootsOf({
      't.json': template([window({}, { name: 'first' }), window({ a: "[variables('v0')]" })], { variables }),
    })[0];

  test.each([
    ['a circle', { v0: "[variables('v1')]", v1: "[variables('v0')]" }, 'refers to itself'],
    ['a value inside itself', { v0: { a: "[variables('v0')]" } }, 'refers to itself'],
    ['doubled lists', doubling((next) => [`[${next}]`, `[${next}]`]), 'steps'],
    ['doubled text', doubling((next) => `[concat(${next}, ${next})]`), 'steps'],
    ['a long chain', { v0: `[createObject()${'.a'.repeat(50_000)}]` }, '400 levels of nesting'],
  ])('%s is a problem that hides no other resource', (_, variables, words) => {
    const { resources, problems } = read(variables);
    expect(resources.map(({ body }) => body.name)).toEqual(['first']);
    expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining(words)]);
  });

  test('what no wanted resource uses is not worked out', () => {
    const other = { type: 'A.B/c', name: "[variables('v')]" };
    expect(
      rootsOf({ 't.json': template([other, window()], { variables: { v: "[variables('v')]" } }) })[0]
        .problems,
    ).toEqual([]);
  });
});
