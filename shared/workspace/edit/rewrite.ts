import type { Json, JsonPath } from '../../support/json';

/** A field as the project file spells it. Undefined removes the value. */
export interface FieldValue {
  readonly field: JsonPath;
  readonly value: Json | undefined;
}

/** What the user wants done with one schedule. */
export type Rewrite =
  | { readonly kind: 'set'; readonly values: readonly FieldValue[] }
  | { readonly kind: 'remove' }
  | { readonly kind: 'duplicate'; readonly name: string };

/** Fields that no project file has. `localTime` is the start's time of day, and the others are findings' fixes. */
export const pseudoFields = [
  'localTime',
  'ignoreStartChanges',
  'startOffset',
  'replaceStart',
  'moveStart',
] as const;

export function valueGiven(
  values: readonly FieldValue[],
  name: (typeof pseudoFields)[number],
): Json | undefined {
  return values.findLast(({ field }) => field[0] === name)?.value;
}

export function changesDates({ field: [key] }: FieldValue): boolean {
  return key === 'start' || key === 'localTime' || key === 'end' || key === 'recurrence';
}

export function changesRuns({ field: [key] }: FieldValue): boolean {
  return key === 'skipRuns' || key === 'extraRuns';
}

/** What decides when a schedule runs, or where a pause of it begins and ends. */
export function changesTiming(value: FieldValue): boolean {
  const others = ['timeZone', 'durationMinutes', 'startOffset', 'replaceStart'];
  return changesDates(value) || others.includes(String(value.field[0]));
}

/** Code has no place for these. They are kept in the project file, or are carried out from it. */
export function isKeptInProject(value: FieldValue): boolean {
  return changesRuns(value) || ['ring', 'applyHours', 'moveStart'].includes(String(value.field[0]));
}
