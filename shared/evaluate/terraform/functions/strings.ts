import { isList } from '../../../support/json';
import { checkLength, checkSize } from '../../../syntax/budget';
import { fail } from '../failure';
import { reversible } from '../marks';
import { compareText } from '../order';
import { asText, joinedText, partialSplit, partialSubstring, partialTrimPrefix } from '../text';
import { stringType } from '../type';
import { listValue, stringValue } from '../value';
import type { Value } from '../value-model';
import {
  givesBool,
  givesString,
  givesStrings,
  givesText,
  givesTexts,
  type Arguments,
  type BuiltIn,
  type BuiltIns,
} from './define';
import { codePointsOf } from './graphemes';

/** Go changes case one letter for one letter, so "ß" stays and a final sigma is not special. */
function upper(letter: string): string {
  const changed = letter.toUpperCase();
  return changed.length === letter.length ? changed : letter;
}

/** Digraphs such as "ǆ" have a form of their own for the start of a word, and Georgian has none. */
function titled(letter: string): string {
  const digraph = ['ǅ', 'ǈ', 'ǋ', 'ǲ'].find((form) => upper(form) === upper(letter));
  return digraph ?? (/[\u10d0-\u10ff]/.test(letter) ? letter : upper(letter));
}

function lower(letter: string): string {
  return codePointsOf(letter.toLowerCase())[0] ?? letter;
}

/** Letter by letter is slow, and ASCII has no special cases. */
const isAscii = (text: string): boolean => !/\P{ASCII}/u.test(text);

function trimmed(text: string, isCut: (character: string) => boolean): string {
  const characters = codePointsOf(text);
  const isKept = (character: string): boolean => !isCut(character);
  return characters.slice(characters.findIndex(isKept), characters.findLastIndex(isKept) + 1).join('');
}

export function splitText(text: string, separator: string): string[] {
  return separator === '' ? codePointsOf(text) : text.split(separator);
}

export function joinTexts(texts: readonly string[], separator: string): string {
  checkLength(separator.length * (texts.length - 1));
  return texts.join(separator);
}

function substring(args: Arguments): string {
  const [characters, offset, length] = [args.graphemes(0), args.integer(1), args.integer(2)];
  // Terraform takes a length of zero for "all" when it counts from the end.
  const takesAll = length < 0 || (length === 0 && offset < 0);
  return characters
    .slice(offset)
    .slice(0, takesAll ? undefined : length)
    .join('');
}

function chomp(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n' || text[end - 1] === '\r') end -= 1;
  return text.slice(0, end);
}

/** A function that leaves its own results alone, so that writing the wanted result undoes it. */
function respelling(change: (text: string) => string): BuiltIn {
  return givesText(1, (args) =>
    reversible(stringValue(change(args.string(0))), args.text(0), (wanted) =>
      typeof wanted === 'string' && change(wanted) === wanted ? wanted : undefined,
    ),
  );
}

function join(args: Arguments): Value {
  const separator = args.string(0);
  const lists = args.from(1, (index) => args.collection(index, 'list', stringType));
  const items = lists.flatMap((list) => list.items.map((item) => asText(item, 'each item')));
  const between = stringValue(separator);
  const text = joinedText(items.flatMap((item, index) => (index > 0 ? [between, item] : [item])));
  if (text.kind === 'unknown' || lists.length > 1 || separator === '') return text;
  return reversible(text, args.raw(1), (wanted) =>
    typeof wanted === 'string' ? (wanted === '' ? [] : wanted.split(separator)) : undefined,
  );
}

function split(args: Arguments): Value {
  const [separator, text] = [args.string(0), args.text(1)];
  if (text.kind === 'unknown') return listValue(stringType, partialSplit(text, separator));
  const pieces = splitText(args.string(1), separator);
  checkSize(pieces.length);
  args.budget.spend(pieces.length);
  const items = pieces.map((piece, index) =>
    reversible(stringValue(piece), text, (wanted) =>
      typeof wanted === 'string' && !wanted.includes(separator)
        ? pieces.map((each, at) => (at === index ? wanted : each)).join(separator)
        : undefined,
    ),
  );
  return reversible(listValue(stringType, items), text, (wanted) =>
    isList(wanted) && wanted.length > 0 && wanted.every((item) => typeof item === 'string')
      ? wanted.join(separator)
      : undefined,
  );
}

export const stringFunctions: BuiltIns = {
  chomp: respelling(chomp),
  endswith: givesBool(2, (args) => args.string(0).endsWith(args.string(1))),
  indent: givesString(2, (args) => {
    const width = args.integer(0);
    if (width < 0) fail('the number of spaces must not be negative.');
    checkLength(width);
    return joinTexts(args.string(1).split('\n'), `\n${' '.repeat(width)}`);
  }),
  join: givesText([2, Infinity], join),
  lower: respelling((text) => (isAscii(text) ? text.toLowerCase() : codePointsOf(text).map(lower).join(''))),
  sort: givesStrings(1, (args) => args.strings(0).sort(compareText)),
  split: givesTexts(2, split),
  startswith: givesBool(2, (args) => args.string(0).startsWith(args.string(1))),
  strcontains: givesBool(2, (args) => args.string(0).includes(args.string(1))),
  strrev: givesString(1, (args) => args.graphemes(0).reverse().join('')),
  substr: givesText(3, (args) => {
    const text = args.text(0);
    return text.kind === 'unknown'
      ? partialSubstring(text, args.integer(1), args.integer(2))
      : stringValue(substring(args));
  }),
  title: respelling((text) => text.replace(/(?<=^|\p{White_Space}|[^\w\x80-\u{10ffff}])\p{L}/gu, titled)),
  trim: givesString(2, (args) => {
    const cut = new Set(args.string(1));
    return trimmed(args.string(0), (character) => cut.has(character));
  }),
  trimprefix: givesText(2, (args) => {
    const given = args.text(0);
    if (given.kind === 'unknown') return partialTrimPrefix(given, args.text(1));
    const [text, prefix] = [args.string(0), args.string(1)];
    return stringValue(text.startsWith(prefix) ? text.slice(prefix.length) : text);
  }),
  trimspace: respelling((text) => trimmed(text, (character) => /\p{White_Space}/u.test(character))),
  trimsuffix: givesString(2, (args) => {
    const [text, suffix] = [args.string(0), args.string(1)];
    return text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text;
  }),
  upper: respelling((text) => (isAscii(text) ? text.toUpperCase() : codePointsOf(text).map(upper).join(''))),
};
