import { regionSeparators } from '../schedule/regions';
import type { JsonPath } from '../support/json';
import { commas, commasAndSpaces } from '../support/typed-list';
import { parseAmount, type TimeUnit } from '../time/length';
import { clockOf } from '../time/parse';
import { zoneMeant } from '../time/zone-search';

// How the fields of a schedule take typed text. The forms and `set` both ask here.

/** "KB 5034441" is one update. */
const updateSeparators = /[,;\r\n\t]|(?<!\bkb) /i;

const separatorsOfKey: ReadonlyMap<unknown, RegExp> = new Map([
  ['include', updateSeparators],
  ['exclude', updateSeparators],
  ['locations', regionSeparators],
  ...['subscriptions', 'resourceGroups', 'osTypes', 'machineTypes', 'weekdays', 'days'].map(
    (key) => [key, commasAndSpaces] as const,
  ),
]);

const unitOfKey: ReadonlyMap<unknown, TimeUnit> = new Map([
  ['durationMinutes', 'minutes'],
  ['applyHours', 'hours'],
  ['offsetDays', 'days'],
]);

/** A tag or a parameter may have any name, also that of a field. */
const keyOf = (field: JsonPath): unknown =>
  field.at(-2) === 'tags' || field.at(-2) === 'parameters' ? undefined : field.at(-1);

/** What ends an item of this list. It is nothing that an item usually holds. */
export const separatorsOf = (field: JsonPath): RegExp => separatorsOfKey.get(keyOf(field)) ?? commas;

/** The text as the project file spells it: "New York" is America/New_York, and "3h" is 180 minutes. */
export function asInFile(field: JsonPath, text: string): string {
  const key = keyOf(field);
  const unit = unitOfKey.get(key);
  if (unit) return String(parseAmount(text, unit) ?? text);
  if (key === 'timeZone') return zoneMeant(text) ?? text;
  return (key === 'localTime' && clockOf(text)) || text;
}
