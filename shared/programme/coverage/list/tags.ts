import type { Pair } from '../../../schedule/model';
import { groupBy, unique } from '../../../support/collections';
import { isRecord } from '../../../support/json';
import { once } from '../../../support/remember';
import { UserError } from '../../../support/user-error';
import { quoted } from '../../../support/words';

export const textOf = (cell: unknown): string =>
  typeof cell === 'string' || typeof cell === 'number' || typeof cell === 'boolean' ? String(cell) : '';

export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const unquoted = (text: string): string => text.trim().replace(/^(["'])(.*)\1$/, '$2');

/** These can be part of a value, so they part tags only where a name and its sign follow. */
function separatorsBefore(sign: string): { marks: RegExp[]; space: RegExp } {
  // A number after a comma is more of the value, as in "1,2" or "20:00, 22:00".
  const name = String.raw`(?!\s?\d+[\s:])(?=[^,|&;=:]{1,512}${sign})`;
  const word = String.raw`(?=["']?[\p{L}_][\p{L}\p{N}_.-]{0,511}["']?${sign})`;
  return {
    marks: [String.raw`\|`, ',', String.raw`(?:&|\s/\s)`].map((mark) => new RegExp(mark + name, 'u')),
    space: new RegExp(String.raw`(?<=[^\s=:>])\s+${word}`, 'u'),
  };
}

const withEquals = once(() => separatorsBefore('='));
const withColon = once(() => separatorsBefore(':(?!//)'));

/** A semicolon or a line break always parts tags. */
function itemsIn(text: string): string[] {
  const parts = text.split(/[;\r\n]/).filter((part) => part.trim());
  if (parts.length > 1) return parts;
  const { marks, space } = text.includes('=') ? withEquals() : withColon();
  const separator = marks.find((mark) => mark.test(text));
  const items = parts.flatMap((part) => part.split(separator ?? space));
  // The first word of a name such as "Patch Group" is no tag.
  return separator || items.every((item) => /[=:]/.test(item)) ? items : parts;
}

function typedPairs(text: string): Pair[] | undefined {
  const items = itemsIn(text.replace(/^@?\{(.*)\}$/s, '$1'));
  const pairs = items.flatMap((item) => {
    const sign = /=>?/.exec(item) ?? /:/.exec(item);
    if (!sign?.index) return [];
    return {
      name: unquoted(item.slice(0, sign.index)),
      value: unquoted(item.slice(sign.index + sign[0].length)),
    };
  });
  return pairs.length === items.length ? pairs : undefined;
}

/** Each tag once, less those that are given two values. An empty cell gives way to one that is filled. */
export function agreedTags(given: readonly Pair[]): { tags: Pair[]; disputed: string[] } {
  const all = Array.from(groupBy(given, ({ name }) => name.toLowerCase()).values(), (same) => {
    const [value = '', other] = unique(same.map((tag) => tag.value).filter(Boolean));
    return { name: same[0].name, value, isDisputed: other !== undefined };
  });
  return {
    tags: all.flatMap(({ name, value, isDisputed }) => (isDisputed ? [] : { name, value })),
    disputed: all.flatMap(({ name, isDisputed }) => (isDisputed ? name : [])),
  };
}

/** An object, its JSON, or pairs such as `a=1; b=2`, `a: 1, b: 2` and `a=1 b=2`. */
export function readTags(cell: unknown): Pair[] {
  const text = textOf(cell).trim();
  if (cell === null || (typeof cell === 'string' && /^(|-|null|none|\[\])$/i.test(text))) return [];
  const object = isRecord(cell) ? cell : jsonIn(text.startsWith('"') ? `{${text}}` : text);
  if (isRecord(object))
    return Object.entries(object).map(([name, value]) => ({ name, value: textOf(value) }));
  const pairs = text && !/^(\[|\{\s*")/.test(text) ? typedPairs(text) : undefined;
  if (pairs) return pairs;
  throw new UserError(
    `The tags ${quoted(text)} cannot be read. Write them as JSON, or as ring=prod; team=web.`,
  );
}
