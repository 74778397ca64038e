import { expect, test } from 'vitest';
import { resourcesInTemplate } from '../../../../../shared/code/read/arm/deployment';
import { Unknown } from '../../../../../shared/evaluate/datum';
import { plain, template, wants, window, windowType } from '../../../../support/arm';

const at = (file, line = 1) => ({ file, line, column: 1 });
const later = new Unknown('It comes later.', at('later'), { kind: 'other' });
const parent = { address: 'deployment.a', doubt: null, placeOf: () => at('parent') };

// A list stands in for the editor, and records what Terraform is asked to do.
const given = (name, value) => ({
  value,
  placeOf: () => at(name),
  assign: (path, json) => (log) => log.push([name, path, json]),
});
const hole = (value) => ({ kind: 'hole', ...given('hole', value) });
const json = (value) => ({ kind: 'json', ...given('json', value) });
const text = (written) => ({
  kind: 'text',
  text: written,
  placeAt: (offset) => at('text', offset),
  edit: (edits) => (log) =>
    log.push(
      edits.reduceRight(
        (done, edit) => done.slice(0, edit.start) + edit.text + done.slice(edit.end),
        written,
      ),
    ),
});
const read = (pieces, more = {}) =>
  resourcesInTemplate(
    {
      parent,
      template: pieces.map((piece) => (typeof piece === 'string' ? text(piece) : piece)),
      parameters: new Map(),
      ...more,
    },
    wants,
  );
const withValue = (pieces) =>
  read([`{ "resources": [{ "type": "${windowType}", "name": "a", "properties": `, ...pieces, '}] }'])
    .resources[0];

function asked(operation) {
  const log = [];
  operation(log);
  return log;
}

test.each([
  [['"PT', hole(2), 'H"'], 'PT2H'],
  [['"', hole(later), 'T', hole('22:00'), '"'], '<other>T22:00'],
  [
    ['[', hole('"a", "b"'), ', ', hole(later), ', ', hole(true), ']'],
    ['a', 'b', '<other>', true],
  ],
  [[`"[concat('`, hole(later), `', '/', add(1, `, hole(2), '))]"'], '<other>/3'],
  [[json({ a: ['[add(1, 2)]', later] })], { a: [3, '<other>'] }],
  [['/* ', hole(later), ' */ "', hole(new Unknown('', at('x'), { kind: 'input' })), '"'], '<input>'],
])('reads %#', (pieces, expected) => expect(plain(withValue(pieces).body.properties)).toEqual(expected));

test.each([
  [['"PT', hole(2), 'H"'], [], 'PT3H', ['hole', [], 3]],
  [['"PT', hole(2), 'H"'], [], 'PT2H30M', 'H30M"'],
  [[hole(1)], [], 2, ['hole', [], 2]],
  [['"', hole(later), '"'], [], '7', ['hole', [], '7']],
  [[json(['a'])], [1], '[b]', ['json', [1], '[[b]']],
  [['{ "a": "', hole('x'), '" }'], ['b'], 1, '", "b": 1 }'],
])('edits %#', (pieces, path, value, expected) => {
  expect(asked(withValue(pieces).assign(['properties', ...path], value))).toEqual([expected]);
});

test.each([
  [['"', hole('a'), '-', hole('b'), '"'], 'c-d'],
  [['"', hole('a'), '"'], 'say "a"'],
])('refuses what no one piece can say: %#', (pieces, value) => {
  expect(() => asked(withValue(pieces).assign(['properties'], value))).toThrow('by hand');
});

test('parameters lead out of the template', () => {
  const file = template([window({ a: "[parameters('a')]", b: "[parameters('b')]" })], {
    parameters: { a: {}, b: { defaultValue: 2 } },
  });
  const slotFor = (name) => ({ write: (log, value) => log.push([name, value]) });
  const [resource] = read([json(file)], {
    parameters: new Map([['A', given('a', 1)]]),
    slotFor,
  }).resources;
  expect(resource).toMatchObject({
    address: `deployment.a/${windowType}/mc`,
    parent,
    body: { properties: { a: 1, b: 2 } },
  });
  expect(resource.placeOf(['properties', 'a']).file).toBe('a');
  expect(asked(resource.assign(['properties', 'a'], 5))).toEqual([['a', [], 5]]);
  expect(asked(resource.assign(['properties', 'b'], 5))).toEqual([['b', 5]]);
  expect(plain(read([json(file)], { parameters: later }).resources[0].body.properties.b)).toBe('<other>');
});

test.each([
  [[hole(later)], 'It comes later'],
  [['{ "resources": [', hole(later), '] }'], 'type of this resource is not known'],
  [['{ ', hole(later), ' "resources": [] }'], 'a part of it is unknown'],
  [['{ "resources": [ }'], 'not valid JSON'],
  [[], 'not valid JSON'],
])('what may hide a schedule is a problem: %#', (pieces, words) => {
  expect(read(pieces).problems.map(({ message }) => message)).toEqual([expect.stringContaining(words)]);
});
