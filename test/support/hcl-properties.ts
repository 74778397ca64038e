import { deepStrictEqual, equal, ok } from 'node:assert/strict';
import fc from 'fast-check';
import { formatHcl, isFormatted } from '../../shared/syntax/hcl/format';
import { parseExpression, parseHcl } from '../../shared/syntax/hcl/parse';
import { childrenOf, codeOf, positionOf } from '../../shared/syntax/hcl/query';
import { traversalsBelow } from '../../shared/syntax/hcl/references';
import { printTokens } from '../../shared/syntax/hcl/scan';
import { wordsOf } from './hcl-agreement';
import { checkEdit, editRequest, withoutPlaces } from './hcl-edits';
import { mutatedFile, scrambled, validFile } from './hcl-generate';

const partsOfOthers = ['text', 'interpolation', 'templateIf', 'templateFor', 'element'];

function insideOf(node) {
  if (node.kind === 'attribute') return [node.value];
  return node.kind === 'file' || node.kind === 'block' ? node.items : childrenOf(node);
}

const continuesSplat = (node) => node.kind === 'element' || (node.target && continuesSplat(node.target));

function checkRanges(file, node) {
  let reached = node.start;
  for (const child of insideOf(node)) {
    ok(
      reached <= child.start && child.start <= child.end && child.end <= node.end,
      `${child.kind} is out of place`,
    );
    reached = child.end;
    checkRanges(file, child);
  }
  if (node === file || partsOfOthers.includes(node.kind) || continuesSplat(node)) return;
  const code = codeOf(file, node);
  const isItem = node.kind === 'attribute' || node.kind === 'block';
  const again = isItem
    ? parseHcl(`${code}\n`).items[0]
    : parseExpression(`(${code}\n)`).expression?.expression;
  deepStrictEqual(withoutPlaces(again), withoutPlaces(node));
  equal(again.end - again.start, code.length);
}

/** What holds for every text, valid or not. */
function checkAnyText(text) {
  const file = parseHcl(text);
  equal(printTokens(file.tokens), text);
  equal(isFormatted(text), formatHcl(text) === text);
  for (const { steps, ...range } of traversalsBelow(file)) ok(codeOf(file, range).startsWith(steps[0].key));
  const lines = text.split('\n');
  for (const { message, start, end } of file.problems) {
    const { line, column } = positionOf(file, start);
    ok(message !== '' && start <= end && end <= text.length);
    ok(column >= 1 && column <= lines[line - 1].length + 1);
  }
  return file;
}

/** CI runs each briefly, and `npm run hcl:fuzz` for as long as it is asked to. */
export const properties = {
  'a valid file is read whole, and each range holds just its node': fc.property(validFile, (text) => {
    const file = checkAnyText(text);
    deepStrictEqual(file.problems, []);
    checkRanges(file, file);
  }),
  'formatting changes only blanks, and forgets the old ones': fc.property(
    validFile,
    fc.nat(),
    (text, seed) => {
      const formatted = formatHcl(text);
      deepStrictEqual(wordsOf(formatted), wordsOf(text));
      equal(formatted.startsWith('\ufeff'), text.startsWith('\ufeff'));
      equal(formatHcl(formatted), formatted);
      equal(formatHcl(scrambled(text, seed)), formatted);
    },
  ),
  'a damaged file is still read, with a place for each problem': fc.property(mutatedFile, (text) => {
    checkAnyText(text);
  }),
  'an edit does what was asked and no more': fc.property(validFile, editRequest, (text, request) => {
    checkEdit(text, request);
    checkEdit(formatHcl(text), request);
  }),
};
