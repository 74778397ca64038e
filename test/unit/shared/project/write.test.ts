import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, it } from 'vitest';
import { inProject } from '../../../../shared/diagnostics/origin';
import { applyEdits } from '../../../../shared/project/edit';
import { parseProject } from '../../../../shared/project/parse';
import { writeProject } from '../../../../shared/project/write';

const entry = (name) =>
  `    { "name": "${name}", "timeZone": "UTC", "start": "2027-01-01T22:00", "durationMinutes": 120, "recurrence": { "kind": "daily" } }`;
const original = `{
  // Owned by platform.
  "name": "x",
  "formatVersion": 2, // do not change
  "ours": { "b": 12345678901234567890, "2": 1.50, "1": "\\u00e9" },
  "rings": ["dev", "prod"],
  "schedules": [
${entry('a')},
    // The important one.
${entry('b')}
  ]
}
`;

function saved(text, ...edits) {
  const file = applyEdits(
    parseProject(text).file,
    edits.map(([path, value]) => ({ origin: inProject(...path), value })),
  );
  return writeProject(file, text);
}

it.each([
  ['nothing', [], '', ''],
  ['a value', [[['name'], 'y']], '"name": "x"', '"name": "y"'],
  ['a key in a one-line object', [[['ours', 'c'], true]], '"\\u00e9" }', '"\\u00e9", "c": true }'],
  ['the first key of a one-line object', [[['ours', 'b'], undefined]], '"b": 12345678901234567890, ', ''],
  ['an item of a one-line list', [[['rings'], ['test', 'dev', 'prod']]], '["dev"', '["test", "dev"'],
  ['the first item of a one-line list', [[['rings', 0], undefined]], '"dev", ', ''],
  ['a key on its own line', [[['horizonYear'], 2040]], '  ]\n}', '  ],\n  "horizonYear": 2040\n}'],
  ['a renamed schedule', [[['schedules', 1, 'name'], 'c']], '"name": "b"', '"name": "c"'],
  ['the first schedule', [[['schedules', 0], undefined]], `${entry('a')},\n`, ''],
  [
    'the last schedule, with its comment',
    [[['schedules', 1], undefined]],
    `,\n    // The important one.\n${entry('b')}`,
    '',
  ],
])('changes only %s', (_, edits, before, after) => {
  const expected = original.replace(before, after);
  expect(saved(original, ...edits)).toBe(expected);
  const asWindows = (text) =>
    `\ufeff${text.replaceAll('\n', '\r\n').replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2))}`;
  expect(saved(asWindows(original), ...edits)).toBe(asWindows(expected));
});

it('keeps the comments of a renamed key', () => {
  const text = original.replace('"ours": {', '"ours": {\n    // finance\n    "old": 1, // FIN-12\n   ');
  const { old, ...rest } = parseProject(text).file.ours;
  expect(saved(text.replace(/, "2".*e9"/, ''), [['ours'], { fresh: old, b: rest.b }])).toContain(
    '// finance\n    "fresh": 1, // FIN-12',
  );
});

it('does not hand the comment of a deleted schedule to a new one', () => {
  const added = {
    name: 'c',
    timeZone: 'Asia/Tokyo',
    start: '2028-01-01T01:00',
    durationMinutes: 90,
    recurrence: { kind: 'once' },
  };
  expect(saved(original, [['schedules', 1], added])).not.toContain('The important one');
});

it('writes a new file with short values on one line', () => {
  const { name, formatVersion, rings, schedules } = parseProject(original).file;
  expect(writeProject({ formatVersion, name, rings, schedules: schedules.slice(0, 1) }, null)).toBe(`{
  "formatVersion": 2,
  "name": "x",
  "rings": ["dev", "prod"],
  "schedules": [
    {
      "name": "a",
      "timeZone": "UTC",
      "start": "2027-01-01T22:00",
      "durationMinutes": 120,
      "recurrence": { "kind": "daily" }
    }
  ]
}
`);
});

it('reads back as the value saved, whatever the old text was like', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, 1, 'a', null),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('name', 'a', '2', '1'), tie('value'), { noNullPrototype: true }),
    ),
  }));
  const gaps = fc.infiniteStream(fc.constantFrom('', ' ', '\n  ', ' // a, b\n', '/* , */', '\r\n/* x\n */ '));
  fc.assert(
    fc.property(value, value, gaps, fc.boolean(), (before, after, gap, trailingCommas) => {
      const compact = JSON.stringify({ v: before }).replace(/(?<![[{])(?=[\]}])/g, trailingCommas ? ',' : '');
      const text = compact.replace(/[[\]{},:]/g, (mark) => gap.next().value + mark + gap.next().value);
      const errors = [];
      expect(parse(writeProject({ v: after }, text), errors, { allowTrailingComma: true })).toEqual({
        v: after,
      });
      expect(errors).toEqual([]);
    }),
    { numRuns: 3000 },
  );
});

it('refuses an edit after which the file would not open', () => {
  expect(() => saved(original, [['schedules', 0, 'start'], undefined])).toThrow('shape');
});
