import { unique } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import { listInWords, someInWords } from '../../support/words';
import { parseWallTime } from '../../time/parse';
import { maintenanceWindow } from '../azure-values';
import { isKnown, known, knownValues, valueOf, type Field } from '../field';
import type { Schedule } from '../model';
import { timingOf } from '../timing';
import type { FieldItem } from './items';
import { fieldNames, scheduleFields, type FieldName } from './table';

/** Update Manager cannot run once, so there the rule stands for an hourly one that ends after its first run. */
export const asSent: (schedule: Schedule) => Schedule = rememberingEach((schedule: Schedule): Schedule => {
  const timing = valueOf(schedule.recurrence)?.kind === 'once' && timingOf(schedule);
  if (schedule.kind !== 'update-manager' || !timing) return schedule;
  const { recurEvery, expirationDateTime = '' } = maintenanceWindow({ timing });
  const end = parseWallTime(expirationDateTime);
  return {
    ...schedule,
    recurrence: known({ kind: 'hourly', interval: parseInt(recurEvery) }, schedule.recurrence.origin),
    end: 'time' in end ? known(end.time, schedule.end.origin) : schedule.end,
  };
});

type Items = readonly Field<FieldItem>[];

/** It is empty for a field that the schedule's kind does not have. */
export function itemsIn(name: FieldName, schedule: Schedule): Items {
  const { kinds, items } = scheduleFields[name];
  return kinds.includes(schedule.kind) ? items(schedule) : [];
}

/** A detail is compared only for the machines and scopes that both have, since the others come or go whole. */
function comparable(name: FieldName, a: Schedule, b: Schedule): [Items, Items] {
  const sharedWith = (items: Items, others: Items): Items => {
    const owners = new Set(knownValues(others).map(({ owner }) => owner));
    return items.filter(
      (each) => !isKnown(each) || each.value.owner === undefined || owners.has(each.value.owner),
    );
  };
  const [left, right] = [itemsIn(name, a), itemsIn(name, b)];
  const isDetail = scheduleFields[name].inCode === 'detail';
  return isDetail ? [sharedWith(left, right), sharedWith(right, left)] : [left, right];
}

function meaningOf(field: Field<FieldItem>): string {
  if (isKnown(field)) return field.value.meaning;
  return field.state === 'unknown' ? 'unknown' : `invalid ${field.text}`;
}

function differAsWritten(name: FieldName, a: Schedule, b: Schedule): boolean {
  const [left, right] = comparable(name, a, b);
  const isSameAt = (item: Field<FieldItem>, index: number): boolean =>
    meaningOf(item) === meaningOf(right[index] ?? item);
  if (left.length === right.length && left.every(isSameAt)) return false;
  const meaning = (items: Items): string => unique(items.map(meaningOf)).sort().join('\n');
  return meaning(left) !== meaning(right);
}

/** An unknown differs from every value. Two unknowns do not differ: ask `whyUnknown` whether they can be compared. */
export function differIn(name: FieldName, a: Schedule, b: Schedule): boolean {
  return differAsWritten(name, asSent(a), asSent(b));
}

const writtenInCode = fieldNames.filter((name) => scheduleFields[name].inCode === 'written');

/** Among the fields that an edit writes into code, those in which two schedules differ. */
export function differences(a: Schedule, b: Schedule): FieldName[] {
  return writtenInCode.filter((name) => differIn(name, a, b));
}

/** Why the field, or an item of it, cannot be worked out. It is empty if all is known. */
export function whyUnknown(name: FieldName, schedule: Schedule): string[] {
  return unique(itemsIn(name, schedule).flatMap((each) => (each.state === 'unknown' ? [each.reason] : [])));
}

function wordsOf(field: Field<FieldItem>): string {
  if (isKnown(field)) return field.value.words;
  return field.state === 'unknown' ? 'an unknown value' : `${field.text} (not valid)`;
}

/** The whole value, for a reviewer: "Never", "KB5034439 and KB5034441", "none". */
export function valueInWords(name: FieldName, schedule: Schedule): string {
  return listInWords(unique(itemsIn(name, schedule).map(wordsOf))) || 'none';
}

export interface FieldChange {
  readonly field: FieldName;
  readonly label: string;
  readonly before: string;
  readonly after: string;
  /** The items that come and go, in words. A single value that changes is one of each. */
  readonly added: readonly string[];
  readonly removed: readonly string[];
  /** "Excludes KB5034439", "Reboot setting changes from Never to Always". A long list is cut short. */
  readonly sentences: readonly string[];
  readonly reachesAzure: boolean;
  /** False if a part of either side is unknown, which may be the very thing that seems to come or go. */
  readonly isCertain: boolean;
}

function changeIn(field: FieldName, old: Schedule, fresh: Schedule): FieldChange {
  const { label, verbs, reachesAzure } = scheduleFields[field];
  const [were, are] = comparable(field, old, fresh);
  const onlyIn = (items: Items, others: Items): string[] => {
    const meanings = new Set(others.map(meaningOf));
    return unique(items.filter((each) => !meanings.has(meaningOf(each))).map(wordsOf));
  };
  const [added, removed] = [onlyIn(are, were), onlyIn(were, are)];
  const [before, after] = [valueInWords(field, old), valueInWords(field, fresh)];
  const sentences = verbs
    ? [added, removed].flatMap((items, side) =>
        items.length > 0 ? [`${verbs[side]} ${someInWords(items, 5)}`] : [],
      )
    : [`${label} changes from ${before} to ${after}`];
  return {
    field,
    label,
    before,
    after,
    added,
    removed,
    sentences,
    reachesAzure: reachesAzure.includes(old.kind) || reachesAzure.includes(fresh.kind),
    isCertain: [...were, ...are].every(({ state }) => state !== 'unknown'),
  };
}

/** Every field in which a schedule has changed, in the order of the table. */
export function fieldChanges(before: Schedule, after: Schedule): FieldChange[] {
  if (before === after) return [];
  // A single run that moves takes along the end that is sent for it, and that is no change of its own.
  return fieldNames
    .filter((name) => differAsWritten(name, before, after) && differIn(name, before, after))
    .map((name) => changeIn(name, before, after));
}
