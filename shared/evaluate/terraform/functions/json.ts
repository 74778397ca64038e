import { checkDepth, checkSize } from '../../../syntax/budget';
import { jsonStrings } from '../../../syntax/json/tokens';
import { decodeWithTrails } from '../decode';
import { fail, known, whollyKnown } from '../failure';
import { numberText, parseNumber } from '../number';
import { sameType, stringType } from '../type';
import { boolValue, gapIn, nullValue, objectValue, stringValue, tupleValue, unknownValue } from '../value';
import type { Value } from '../value-model';
import { givesText, givesValue, type BuiltIns } from './define';

const tokens = new RegExp(String.raw`${jsonStrings.source}|[[\]{}]|[\w.+-]+`, 'g');

/** Go also escapes what HTML and old JavaScript would trip over. */
export function jsonString(text: string): string {
  return JSON.stringify(text).replace(
    /[<>&\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function encodeJson(given: Value): string {
  const value = whollyKnown(given);
  if ('items' in value) return `[${value.items.map(encodeJson).join(',')}]`;
  if ('entries' in value)
    return `{${Array.from(value.entries, ([key, part]) => `${jsonString(key)}:${encodeJson(part)}`).join(',')}}`;
  if (value.kind === 'string') return jsonString(value.value);
  if (value.kind === 'number') return numberText(value.value);
  return value.kind === 'bool' ? String(value.value) : 'null';
}

function decodeString(token: string): string {
  return String(JSON.parse(token))
    .replace(/\p{Surrogate}/gu, '\ufffd')
    .normalize('NFC');
}

/** `pending` holds the tokens of valid JSON, last first, without commas and colons. */
function decodeNext(pending: string[], depth: number): Value {
  checkDepth(depth);
  const token = pending.pop() ?? '';
  if (token.startsWith('"')) return stringValue(decodeString(token));
  if (token === 'true' || token === 'false') return boolValue(token === 'true');
  if (token !== '[' && token !== '{') return parseNumber(token) ?? nullValue();
  const items: Value[] = [];
  const entries = new Map<string, Value>();
  while (pending.at(-1) !== ']' && pending.at(-1) !== '}') {
    if (token === '[') {
      items.push(decodeNext(pending, depth + 1));
      continue;
    }
    const key = decodeString(pending.pop() ?? '');
    const value = decodeNext(pending, depth + 1);
    if (!sameType(value.type, (entries.get(key) ?? value).type)) fail('a key is repeated with another type.');
    entries.set(key, value);
  }
  pending.pop();
  return token === '[' ? tupleValue(items) : objectValue(entries);
}

/** Terraform stops reading at a closing bracket that closes nothing. */
function withoutStrayEnd(text: string): string {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(tokens)) {
    depth += Number(token === '[' || token === '{') - Number(token === ']' || token === '}');
    if (depth < 0) return text.slice(0, index);
  }
  return text;
}

/** JSON.parse only judges the text, because it would round long numbers in silence. */
function decodeJson(given: string): Value {
  const text = withoutStrayEnd(given);
  try {
    JSON.parse(text);
  } catch {
    fail('the text is not valid JSON.');
  }
  const pending = text.match(tokens) ?? [];
  checkSize(pending.length);
  return decodeNext(pending.reverse(), 0);
}

export function encodedAsJson(from: Value): Value {
  const gap = gapIn(from);
  const text = gap ? { ...unknownValue(gap, stringType), isPresent: true } : stringValue(encodeJson(from));
  return { ...text, trail: { kind: 'encoded', from } };
}

export const jsonFunctions: BuiltIns = {
  jsondecode: givesValue(1, (args) => {
    const text = args.text(0);
    const plain = text.kind === 'string' ? decodeJson(text.value) : undefined;
    return (text.site && decodeWithTrails(text, 'strict').value) ?? plain ?? known(text);
  }),
  jsonencode: givesText(1, (args) => encodedAsJson(args.raw(0))),
};
