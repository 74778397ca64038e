import type { StartAction } from '../../diagnostics/finding';
import { factsOfKey, timesRuns } from '../../schedule/fields/table';
import type { Json, JsonPath } from '../../support/json';

/** A field as the project file spells it, or `localTime` for the start's time of day. Undefined removes the value. */
export interface FieldValue {
  readonly field: JsonPath;
  readonly value: Json | undefined;
}

export interface ScheduleEdit {
  readonly values: readonly FieldValue[];
  /** Only a schedule in code takes these. */
  readonly actions?: readonly StartAction[];
}

/** What the user wants done with one schedule. */
export type Rewrite =
  | ({ readonly kind: 'set' } & ScheduleEdit)
  | { readonly kind: 'remove' }
  | { readonly kind: 'duplicate'; readonly name: string };

export function localTimeIn(values: readonly FieldValue[]): Json | undefined {
  return values.findLast(({ field }) => field[0] === 'localTime')?.value;
}

export function changesDates({ field: [key] }: FieldValue): boolean {
  return factsOfKey(key)?.decidesRuns === 'dates';
}

export function changesRuns({ field: [key] }: FieldValue): boolean {
  return key === 'skipRuns' || key === 'extraRuns';
}

const movesRuns: Readonly<Record<StartAction, boolean>> = {
  ignoreStartChanges: false,
  startOffset: true,
  replaceStart: true,
  moveStart: false,
};

/** It changes when the rule's runs begin or end, and so where a pause does. */
export function changesTiming({ values, actions = [] }: ScheduleEdit): boolean {
  const fields = values.flatMap(({ field: [key] }) => factsOfKey(key) ?? []);
  return fields.some(timesRuns) || actions.some((action) => movesRuns[action]);
}

/** Code has no place for these. They are kept in the project file, or are carried out from it. */
export function isKeptInProject({ field: [key] }: FieldValue): boolean {
  return factsOfKey(key)?.inCode === 'project';
}
