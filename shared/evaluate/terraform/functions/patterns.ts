import { RE2JS, RE2JSException } from 're2js';
import { limits } from '../../../support/limits';
import { checkLength, LimitReached, type Budget } from '../../../syntax/budget';
import { fail } from '../failure';
import { stringType } from '../type';
import { listValue, nullValue, objectValue, stringValue, tupleValue } from '../value';
import type { Value } from '../value-model';
import { givesString, givesValue, type Arguments, type BuiltIns } from './define';
import { joinTexts, splitText } from './strings';

interface Match {
  readonly start: number;
  readonly end: number;
  /** The whole match first. A group that took no part is null. */
  readonly groups: readonly (string | null)[];
}

export function compilePattern(source: string, budget: Budget): RE2JS {
  if (source.length > limits.characters) throw new LimitReached(limits.characters, 'characters in a pattern');
  try {
    const pattern = RE2JS.compile(source);
    budget.spend(pattern.programSize());
    return pattern;
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    return fail(`the pattern is not valid (${error.message.replace('error parsing regexp: ', '')}).`);
  }
}

function* matchesOf(pattern: RE2JS, text: string, budget: Budget): Generator<Match, undefined> {
  const matcher = pattern.matcher(text);
  for (let previousEnd = -1; ;) {
    // Each search may read all that is left, once for each step of the pattern.
    budget.spend(1 + ((text.length - previousEnd) * pattern.programSize()) / 100);
    if (!matcher.find()) return;
    const [start, end] = [matcher.start(), matcher.end()];
    const groups = Array.from({ length: pattern.groupCount() + 1 }, (_, index) => matcher.group(index));
    // Go leaves out an empty match that touches the one before.
    if (end > previousEnd) yield { start, end, groups };
    previousEnd = end;
  }
}

/** A string without groups, a tuple with them, and an object when they have names. */
function shaper(pattern: RE2JS): (groups: Match['groups']) => Value {
  const names = Object.entries(pattern.namedGroups());
  const count = pattern.groupCount();
  if (names.length > 0 && names.length < count) fail('a pattern cannot have groups with and without names.');
  return (groups) => {
    const group = (index: number): Value => {
      const text = groups[index];
      return typeof text === 'string' ? stringValue(text) : nullValue(stringType);
    };
    if (names.length > 0) return objectValue(names.map(([name, index]) => [name, group(index)]));
    return count === 0 ? group(0) : tupleValue(Array.from({ length: count }, (_, index) => group(index + 1)));
  };
}

/** Go takes the longest name it can, so `$1x` is a group called "1x", and empty. */
function expand(replacement: string, pattern: RE2JS, { groups }: Match): string {
  const names = new Map(Object.entries(pattern.namedGroups()));
  let size = 0;
  return replacement.replace(/\$(?:\$|[\p{L}\p{Nd}_]+|\{[\p{L}\p{Nd}_]+\})/gu, (reference) => {
    const name = reference.replace(/[${}]/g, '');
    const index = /^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : names.get(name);
    const text = name === '' ? '$' : (groups[index ?? -1] ?? '');
    checkLength((size += text.length));
    return text;
  });
}

function replace(args: Arguments): string {
  const [text, search, replacement] = [args.string(0), args.string(1), args.string(2)];
  if (search.length < 2 || !search.startsWith('/') || !search.endsWith('/')) {
    const pieces = splitText(text, search);
    return joinTexts(search === '' ? ['', ...pieces, ''] : pieces, replacement);
  }
  const pattern = compilePattern(search.slice(1, -1), args.budget);
  let result = '';
  let copied = 0;
  for (const match of matchesOf(pattern, text, args.budget)) {
    args.budget.spendOn([args.raw(2)]);
    result += text.slice(copied, match.start) + expand(replacement, pattern, match);
    copied = match.end;
    checkLength(result.length);
  }
  return result + text.slice(copied);
}

export const patternFunctions: BuiltIns = {
  regex: givesValue(2, (args) => {
    const pattern = compilePattern(args.string(0), args.budget);
    const shape = shaper(pattern);
    const match = matchesOf(pattern, args.string(1), args.budget).next().value;
    return match ? shape(match.groups) : fail('the pattern does not match.');
  }),
  regexall: givesValue(2, (args) => {
    const pattern = compilePattern(args.string(0), args.budget);
    const shape = shaper(pattern);
    const found = Array.from(matchesOf(pattern, args.string(1), args.budget), ({ groups }) => shape(groups));
    return listValue(shape([]).type, found);
  }),
  replace: givesString(3, replace),
};
