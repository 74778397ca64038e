export type Json = string | number | boolean | null | readonly Json[] | JsonObject;

/** A key whose value is undefined is left out when the object is written. */
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

/** A key of an object, or an index of a list. */
export type JsonKey = string | number;
export type JsonPath = readonly JsonKey[];

export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const isJsonList = (json: Json | undefined): json is readonly Json[] => isList(json);
export const isJsonObject = (json: Json | undefined): json is JsonObject => isRecord(json);

export function valueAt(root: unknown, path: JsonPath): unknown {
  return path.reduce<unknown>((value, key) => {
    if (isList(value)) return value[Number(key)];
    return isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }, root);
}

/**
 * A copy with the value at a path set or, for undefined, removed. It makes the lists and objects that a new value
 * needs, and shares all that is off the path, because results are remembered by identity.
 */
export function withValueAt(root: Json | undefined, path: JsonPath, value: Json): Json;
export function withValueAt(
  root: Json | undefined,
  path: JsonPath,
  value: Json | undefined,
): Json | undefined;
export function withValueAt(root: unknown, path: JsonPath, value: unknown): unknown;
export function withValueAt(root: unknown, [key, ...rest]: JsonPath, value: unknown): unknown {
  if (key === undefined) return value;
  const old = valueAt(root, [key]);
  if (old === undefined && value === undefined) return root;
  const part = withValueAt(old, rest, value);
  if (typeof key === 'number')
    return (isList(root) ? root : []).toSpliced(key, 1, ...(part === undefined ? [] : [part]));
  const members = new Map(Object.entries(isRecord(root) ? root : {}));
  if (part === undefined) members.delete(key);
  else members.set(key, part);
  return Object.fromEntries(members);
}

/** Whether both would be written as the same JSON, so the order of keys counts. */
export function sameJson(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

export function pathStartsWith(path: JsonPath, prefix: JsonPath): boolean {
  return prefix.every((key, depth) => path[depth] === key);
}

/** "schedules[2].recurrence.week". */
export function formatPath(path: JsonPath): string {
  return path.map((key, depth) => (typeof key === 'number' ? `[${key}]` : depth ? `.${key}` : key)).join('');
}
