import { isList, isRecord, type Json, type JsonObject, type JsonPath } from '../../../support/json';

const entriesOf = (object: JsonObject): (readonly [string, Json])[] =>
  Object.entries(object).flatMap(([key, part]) =>
    part === undefined || part === null ? [] : [[key, part] as const],
  );

export const isObject = (json: Json | undefined): json is JsonObject => isRecord(json);

/** An attribute that is null says no more than one that is absent. */
export function withoutNulls(json: Json): Json {
  if (isList(json)) return json.map(withoutNulls);
  return isObject(json)
    ? Object.fromEntries(entriesOf(json).map(([key, part]) => [key, withoutNulls(part)]))
    : json;
}

/** As Terraform would take them, so 2 is "2". */
export function isSame(a: Json | undefined, b: Json | undefined): boolean {
  if (isList(a) && isList(b))
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  if (isObject(a) && isObject(b))
    return [...entriesOf(a), ...entriesOf(b)].every(([key]) => isSame(a[key], b[key]));
  return typeof a === 'object' || typeof b === 'object' ? a === b : String(a) === String(b);
}

/** Makes the lists and objects that the path needs. Undefined removes. */
export function withValueAt(json: Json | undefined, [key, ...rest]: JsonPath, value: Json | undefined): Json {
  if (key === undefined) return value ?? null;
  const changed = (part: Json | undefined): Json | undefined =>
    rest.length > 0 ? withValueAt(part, rest, value) : value;
  if (typeof key === 'string') {
    const object = isObject(json) ? json : {};
    return { ...object, [key]: changed(Object.hasOwn(object, key) ? object[key] : undefined) };
  }
  const items = isList(json) ? json : [];
  const item = changed(items[key]);
  return [...items.slice(0, key), ...(item === undefined ? [] : [item]), ...items.slice(key + 1)];
}

export const nestedAt = (path: JsonPath, value: Json): Json => withValueAt(undefined, path, value);
