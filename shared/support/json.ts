export type Json = string | number | boolean | null | readonly Json[] | JsonObject;

/** A key whose value is undefined is left out when the object is written. */
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

export type JsonPath = readonly (string | number)[];

export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const isJsonList = (json: Json | undefined): json is readonly Json[] => isList(json);
export const isJsonObject = (json: Json | undefined): json is JsonObject =>
  typeof json === 'object' && json !== null && !isList(json);

export function valueAt(root: unknown, path: JsonPath): unknown {
  return path.reduce<unknown>((value, key) => {
    if (isList(value)) return value[Number(key)];
    return isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }, root);
}

export function pathStartsWith(path: JsonPath, prefix: JsonPath): boolean {
  return prefix.every((key, depth) => path[depth] === key);
}

/** "schedules[2].recurrence.week". */
export function formatPath(path: JsonPath): string {
  return path.map((key, depth) => (typeof key === 'number' ? `[${key}]` : depth ? `.${key}` : key)).join('');
}
