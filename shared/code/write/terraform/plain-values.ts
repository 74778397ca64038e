import { isJsonObject, isList, type Json, type JsonObject } from '../../../support/json';

const entriesOf = (object: JsonObject): (readonly [string, Json])[] =>
  Object.entries(object).flatMap(([key, part]) =>
    part === undefined || part === null ? [] : [[key, part] as const],
  );

/** An attribute that is null says no more than one that is absent. */
export function withoutNulls(json: Json): Json {
  if (isList(json)) return json.map(withoutNulls);
  return isJsonObject(json)
    ? Object.fromEntries(entriesOf(json).map(([key, part]) => [key, withoutNulls(part)]))
    : json;
}

/** As Terraform would take them, so 2 is "2". */
export function isSame(a: Json | undefined, b: Json | undefined): boolean {
  if (isList(a) && isList(b))
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  if (isJsonObject(a) && isJsonObject(b))
    return [...entriesOf(a), ...entriesOf(b)].every(([key]) => isSame(a[key], b[key]));
  return typeof a === 'object' || typeof b === 'object' ? a === b : String(a) === String(b);
}
