import { describe, expect, it } from 'vitest';
import { noTexts, readInto } from '../../../main/files/module-source';
import { SourceTally } from '../../../main/files/tally';
import { tokensIn } from '../../../shared/code/read/weight';
import { graphemesOf } from '../../../shared/evaluate/terraform/functions/graphemes';
import { readMachineList } from '../../../shared/programme/coverage/list/read';
import { parseProject } from '../../../shared/project/parse';
import { countTokens, scan } from '../../../shared/syntax/hcl/scan';
import { codeIn, maintenanceBlock } from '../../support/code';

describe('the tokens of a source', () => {
  it('are counted as the scanner makes them', () => {
    const text = `${maintenanceBlock()}a = <<-E\n  \${b} # c\n  E\nd = "open\n`;
    expect(countTokens(text)).toBe(scan(text).length);
  });

  it.each([
    ['main.tf', 'a = 1\n', 5],
    ['a.json', '{"contentVersion":"1","resources":[1,2]}', 15],
    ['data.json', '{"rows":[1,2]}', 0],
    ['README.md', 'a = 1\n', 0],
  ])('in %s', (path, text, count) => expect(tokensIn(path, text)).toBe(count));

  it('add up over files, however long their comments are', () => {
    const tally = new SourceTally(12);
    const texts = ['a = 1\n', `#${'x'.repeat(100)}`, 'b = 2\n', 'c = 3\n'];
    expect(texts.map((text) => tally.add('main.tf', text))).toEqual([true, true, true, false]);
    expect(tally.add('data.json', '[1,2,3]')).toBe(true);
  });

  it('leave out a fetched module that goes past the limit, and refuse other code', async () => {
    const texts = noTexts();
    const disk = { readText: async () => '1,'.repeat(3e6) };
    const read = (path) => readInto(texts, [path], (place) => place, disk);
    const fetched = (name) => `.terraform/modules/${name}.tfvars.json`;
    for (const path of [fetched('a'), fetched('b'), 'a.tfvars.json']) await read(path);
    expect([...texts.files.keys()]).toEqual([fetched('a'), 'a.tfvars.json']);
    expect(texts.unreadable.get(fetched('b'))).toContain('limit of 10,000,000 tokens');
    await expect(read('b.tfvars.json')).rejects.toThrow('Choose a folder further in.');
  });
});

it.each([
  ['5,000,000 lines', () => `name\n${'a\n'.repeat(5e6)}`],
  ['100,000 cells in a line', () => `name\n${','.repeat(100_000)}`],
  ['10,000,000 cells', () => `name\n${`a${','.repeat(10_000)}\n`.repeat(1000)}`],
  ['5,000,000 values', () => `[{"name":"a","zones":[${'1,'.repeat(5e6)}1]}]`],
])('refuses a machine list of more than %s', (limit, text) => {
  expect(() => readMachineList(text(), 'list')).toThrow(`more than the limit of ${limit}.`);
});

it('refuses a project of too many values, and names only the first fault of a large one', () => {
  const withRings = (count) =>
    `{"formatVersion":1,"name":"a","schedules":[],"rings":[${'1,'.repeat(count)}]}`;
  expect(() => parseProject(withRings(5e6))).toThrow('limit of 5,000,000 values');
  expect(() => parseProject(withRings(1e5))).toThrow(/^.*rings\[0\] must be text.*$/);
  expect(() => parseProject(withRings(2))).toThrow(/rings\[0\].*\n.*rings\[1\]/);
});

it('cuts long text into the characters that it has as a whole', () => {
  const segmenter = new Intl.Segmenter('en', { granularity: 'grapheme' });
  const mixed = `👨‍👩‍👧${'🇩🇪'.repeat(40)}👍🏽\r\n日e${'\u0301'.repeat(300)}\u1112\u1161\u11ab`;
  for (let shift = 110; shift < 130; shift++) {
    const text = 'a'.repeat(shift) + mixed;
    expect(graphemesOf(text)).toEqual(Array.from(segmenter.segment(text), ({ segment }) => segment));
  }
});

it('charges for counting text that is not Latin', () => {
  const time_zone = `[for n in range(30) : length("${'日'.repeat(9000)}")]`;
  const [{ problems }] = codeIn(maintenanceBlock({ time_zone })).roots;
  expect(problems.map(({ message }) => message)).toEqual(['This goes past the limit of 1,000,000 steps.']);
});
