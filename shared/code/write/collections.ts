import { Unknown, type Datum } from '../../evaluate/datum';
import { isDatumList, isDatumObject, masked } from '../../evaluate/datum-paths';
import type { Json, JsonPath } from '../../support/json';
import { lacksOnlySecrets } from '../dialects/secret-names';
import { writeText } from './free-text';
import type { EditedBody } from './revision';

export interface ListStyle<T> {
  /** Equal for two spellings of one item. */
  readonly identity?: (text: string) => string;
  readonly spell?: (item: T, others: readonly Datum[]) => Json;
}

export const ignoringCase = (text: string): string => text.trim().toLowerCase();

const isReadable = (datum: Datum | undefined): boolean =>
  !(datum instanceof Unknown) || lacksOnlySecrets(datum);

export function itemsAt(body: EditedBody, path: JsonPath): readonly Datum[] {
  const list = body.get(path);
  return isDatumList(list) ? list : [];
}

/** Adds and removes items one by one, so that the others keep their order and comments. Unknown items stay. */
export function writeList<T extends string | number>(
  body: EditedBody,
  path: JsonPath,
  wanted: readonly T[],
  { identity = ignoringCase, spell = (item) => item }: ListStyle<T> = {},
): void {
  const old = body.get(path);
  const spelt = (item: T): Json => spell(item, isDatumList(old) ? old : []);
  if (!isDatumList(old)) return body.set(path, wanted.map(spelt));

  const nameOf = (item: Datum): string => identity(masked(item));
  const [names, wantedNames] = [new Set(old.map(nameOf)), new Set(wanted.map(nameOf))];
  const missing = wanted.filter((item) => !names.has(nameOf(item)));
  const surplus = old.filter((item) => !(item instanceof Unknown) && !wantedNames.has(nameOf(item)));
  // A list of one often wraps a variable, and that is then where the change belongs.
  if (old.length === 1 && surplus.length === 1 && missing[0] !== undefined && missing.length === 1)
    return body.set([...path, 0], spelt(missing[0]));
  for (const item of missing) body.set([...path, itemsAt(body, path).length], spelt(item));
  for (const item of surplus) {
    // A set is sorted, so an item's place is only known now.
    const index = itemsAt(body, path).indexOf(item);
    if (index >= 0) body.set([...path, index], undefined);
  }
}

/** The names in a map whose values are known, or refer to secrets. */
export function namesAt(body: EditedBody, path: JsonPath): string[] {
  const map = body.get(path);
  return isDatumObject(map) ? Object.keys(map).filter((name) => isReadable(map[name])) : [];
}

/** Sets and removes entries one by one. */
export function writeMap(body: EditedBody, path: JsonPath, wanted: Readonly<Record<string, string>>): void {
  const old = body.get(path);
  if (!isDatumObject(old)) return Object.keys(wanted).length > 0 ? body.set(path, wanted) : undefined;
  const surplus = namesAt(body, path).filter((name) => !Object.hasOwn(wanted, name));
  // Removals come first, because a name may only be changing its letter case.
  for (const name of surplus) body.set([...path, name], undefined);
  for (const [name, value] of Object.entries(wanted))
    if (!Object.hasOwn(old, name) || masked(old[name] ?? null) !== value)
      writeText(body, [...path, name], value);
}
