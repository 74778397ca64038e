import { setTo, type Fix } from '../../diagnostics/finding';
import type { Origin } from '../../diagnostics/origin';
import type { Datum, DatumObject } from '../../evaluate/datum';
import { datumAt, isDatumList, isDatumObject, masked } from '../../evaluate/datum-paths';
import { weekdayNamed } from '../../project/read/recurrence';
import { recurrenceEntry } from '../../project/spell';
import { recurEvery } from '../../schedule/azure-values';
import { valueOf } from '../../schedule/field';
import type { JsonPath } from '../../support/json';
import { matchSpelling } from '../../support/spelling';
import { capitalised, listInWords, quoted } from '../../support/words';
import type { MaintenanceLayout } from './layouts';
import { readRecurEvery } from './recur-every';

// Generated code often gives a maintenance window keys that Azure does not have, such as dayOfWeek.

export interface StrayKey {
  readonly name: string;
  readonly path: JsonPath;
  readonly value: Datum;
}

export function strayKeysIn(body: DatumObject, layout: MaintenanceLayout): StrayKey[] {
  const path = layout.rule.slice(0, -1);
  const window = datumAt(body, path);
  const known = [layout.start, layout.end, layout.zone, layout.rule, layout.duration].map((each) =>
    String(each?.at(-1)).toLowerCase(),
  );
  return Object.entries(isDatumObject(window) ? window : {})
    .filter(([name, value]) => value !== null && !known.includes(name.toLowerCase()))
    .map(([name, value]) => ({ name, value, path: [...path, name] }));
}

const ordinals = ['First', 'Second', 'Third', 'Fourth', 'Last'];
const isNumber = (text: string): boolean => /^-?\d+$/.test(text);

/** The parts of a rule in the order that Azure takes them, each with the way to spell it from a key's value. */
const ruleParts: readonly ((key: string, text: string) => string | undefined)[] = [
  (key, text) =>
    /week|occurrence|ordinal/i.test(key) && !/day/i.test(key) && isNumber(text)
      ? ordinals.at(Number(text) > 0 ? Number(text) - 1 : Number(text))
      : matchSpelling(text, ordinals),
  (_, text) => weekdayNamed(text),
  (key, text) => (/day.*month|month.*day/i.test(key) && isNumber(text) ? `day${text}` : undefined),
  (key, text) => (/offset/i.test(key) && isNumber(text) ? `Offset${text}` : undefined),
];

function spelledBy(part: (typeof ruleParts)[number], { name, value }: StrayKey): string[] {
  return (isDatumList(value) ? value : [value]).flatMap((item) => part(name, masked(item).trim()) ?? []);
}

export const namesDays = (key: StrayKey): boolean =>
  ruleParts.some((part) => spelledBy(part, key).length > 0);

/** The rule that was probably meant: the unit of the written one, with the days that these keys name. */
function ruleMeantBy(written: string, keys: readonly StrayKey[]): string | undefined {
  const days = ruleParts.map((part) => keys.flatMap((key) => spelledBy(part, key)).join(',')).filter(Boolean);
  const unit = /^\d*\s*(week|month)s?\b/i.exec(written)?.[0];
  return unit && days.length > 0 ? [unit, ...days].join(' ') : undefined;
}

/** What to do about the keys that a window does not have. Undefined if it has none. */
export function aboutStrayKeys(
  body: DatumObject,
  layout: MaintenanceLayout,
  origin: Origin,
): { message: string; fixes: Fix[] } | undefined {
  const keys = strayKeysIn(body, layout);
  if (keys.length === 0) return undefined;
  const text = ruleMeantBy(masked(datumAt(body, layout.rule)), keys);
  const meant = text === undefined ? undefined : valueOf(readRecurEvery(text, origin));
  const names = listInWords(
    keys.map(({ name }) => name),
    'or',
  );
  const removal = `remove ${keys.length > 1 ? 'those keys' : 'that key'}`;
  const advice = meant
    ? `Write ${quoted(recurEvery(meant))} in ${layout.rule.at(-1)}, and ${removal}`
    : capitalised(removal);
  return {
    message: `A maintenance window has no key ${names}. ${advice}.`,
    fixes: meant ? [setTo(`Use ${recurEvery(meant)}`, origin, recurrenceEntry(meant))] : [],
  };
}
