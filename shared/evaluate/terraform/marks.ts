import type { Json, JsonKey, JsonPath } from '../../support/json';
import type { Value } from './value-model';

/** For a value that is another in a new form. */
export function markedLike(original: Value, value: Value): Value {
  const { site, seat, trail } = original;
  return value !== original && (site || trail) ? { ...value, site, seat, trail } : value;
}

export function reversible(value: Value, from: Value, undo: (wanted: Json) => Json | undefined): Value {
  return { ...value, trail: { kind: 'reversible', from, undo } };
}

/** Undefined for "09", which no number is spelled as. */
export function numberSpelledBy(text: Json): number | undefined {
  if (typeof text === 'number') return text;
  return typeof text === 'string' && /^-?\d/.test(text) && String(Number(text)) === text
    ? Number(text)
    : undefined;
}

/** The same collection with other marks on its members. */
export function withMembers(value: Value, change: (member: Value, key: JsonKey) => Value): Value {
  if ('items' in value) return { ...value, items: value.items.map(change) };
  if (!('entries' in value)) return value;
  return { ...value, entries: new Map(Array.from(value.entries, ([key, part]) => [key, change(part, key)])) };
}

/** Marks all of a value as standing in for what the holder lacks or, without a key, for the holder. */
export function asDefault(whole: Value, holder: Value, key?: string): Value {
  const marked = (value: Value, path: JsonPath): Value => ({
    ...withMembers(value, (member, step) => marked(member, [...path, step])),
    site: value.site ?? holder.site,
    seat: undefined,
    trail: { kind: 'default', holder, key, whole, path },
  });
  return marked(whole, []);
}
