import { assertNoneLeft } from '../../support/assert-never';
import { sortedBy, unique } from '../../support/collections';
import { listInWords } from '../../support/words';
import { dayOf, minuteOfDay, type WallTime } from '../../time/calendar';
import { formatClock, formatDay } from '../../time/format';
import type { ScheduleEvent } from '../events';
import { spellSkip, type Skip } from '../exceptions';
import { isKnown, known, knownValues, mapField, type Field } from '../field';
import { soleTypeOf, type Machine, type Pair, type Runbook, type Schedule, type Scope } from '../model';
import { withSmallestOffset, type Recurrence } from '../recurrence';
import { describeRecurrence } from '../sentence';
import { machineTypeLabels } from '../services';

/** The value of a field, or one item of a list. */
export interface FieldItem {
  /** Equal for two values that Azure treats alike, however they are spelled or ordered. */
  readonly meaning: string;
  readonly words: string;
  /** For a detail of a machine or a scope: the meaning of that machine or scope. */
  readonly owner?: string;
}

export const item = (words: string, meaning: unknown = words): FieldItem => ({
  meaning: JSON.stringify(meaning),
  words,
});

export const itemsOf = <T>(fields: readonly Field<T>[], read: (value: T) => FieldItem): Field<FieldItem>[] =>
  fields.map((field) => mapField(field, read));

/** For values that cannot be unknown, such as a name. */
export const plainItems = ({ origin }: Schedule, items: readonly FieldItem[]): Field<FieldItem>[] =>
  items.map((each) => known(each, origin));

/** A null is no value, so it gives no item. */
export function optionalItem<T>(field: Field<T | null>, read: (value: T) => FieldItem): Field<FieldItem>[] {
  if (!isKnown(field)) return [field];
  return field.value === null ? [] : [known(read(field.value), field.origin)];
}

const sorted = (texts: readonly string[]): string[] => unique(texts).sort();
const lowerCase = (text: string): string => text.toLowerCase();

export const timeItem = (time: WallTime): FieldItem =>
  item(`${formatDay(dayOf(time))} ${formatClock(minuteOfDay(time))}`, time);

export const skipItem = (skip: Skip): FieldItem =>
  item(spellSkip(skip).replace('T', ' '), [skip.from, skip.to]);

export const pairItem = ({ name, value }: Pair): FieldItem => item(`${name} = ${value}`, [name, value]);

export function ruleItem(rule: Recurrence): FieldItem {
  const parts = Object.entries(rule.kind === 'monthWeekday' ? withSmallestOffset(rule) : rule);
  return item(
    describeRecurrence(rule),
    sortedBy(parts, ([key]) => key),
  );
}

/** A machine's key is only our name for it, so the expression counts. */
export const machineName = (machine: Machine): string =>
  machine.by === 'id' ? machine.id.toLowerCase() : machine.expression;

export const machineItem = (machine: Machine): FieldItem =>
  item(
    machine.by === 'id' ? `${machine.name} (${machine.resourceGroup})` : machine.expression,
    machineName(machine),
  );

/** A legacy query finds Azure VMs of the system that has updates, and an operator between fewer than two tags changes nothing. */
export function scopeItem(scope: Scope, { kind }: Schedule): FieldItem {
  // The name, the assignment's name and the subscriptions are fields of their own.
  const {
    name,
    assignmentName: _,
    subscriptions,
    resourceGroups,
    locations,
    osTypes,
    machineTypes,
    tags,
    tagOperator,
    ...rest
  } = scope;
  assertNoneLeft(rest);
  const systems = kind === 'update-manager' ? osTypes : [];
  const soleType = kind === 'update-manager' && soleTypeOf(scope);
  const anyOf = (noun: string, values: readonly string[]): string[] =>
    values.length > 0 ? [`${noun} ${listInWords(values, 'or')}`] : [];
  const tagWords = tags.map((tag) => `${tag.name} = ${listInWords(tag.values, 'or')}`);
  const filters = [
    ...anyOf('subscription', subscriptions),
    ...anyOf('resource group', resourceGroups),
    ...anyOf('location', locations),
    ...anyOf('OS type', systems),
    ...(soleType ? [`${machineTypeLabels[soleType]} only`] : []),
    ...(tags.length > 0 ? [`tag ${tagWords.join(tagOperator === 'All' ? ', and tag ' : ', or tag ')}`] : []),
  ];
  return item(`${name} (${filters.join('; ') || 'no filter'})`, [
    sorted(resourceGroups.map(lowerCase)),
    sorted(locations),
    sorted(systems),
    machineTypes,
    // Azure ignores the case of a tag's name, but not of its value.
    sorted(tags.map((tag) => JSON.stringify([lowerCase(tag.name), sorted(tag.values)]))),
    tags.length > 1 && tagOperator,
  ]);
}

/** One item for each detail of each machine or scope. Those that are unknown show in the field that lists them. */
export function detailItems<T>(
  owners: readonly Field<T>[],
  ownerOf: (value: T) => FieldItem,
  read: (value: T) => readonly FieldItem[],
): Field<FieldItem>[] {
  return owners.filter(isKnown).flatMap(({ value, origin }) => {
    const owner = ownerOf(value).meaning;
    return read(value).map(({ meaning, words }) => known({ meaning: owner + meaning, words, owner }, origin));
  });
}

export function runbookItems(field: Field<Runbook | null>): Field<FieldItem>[] {
  if (!isKnown(field)) return [field];
  if (!field.value) return [];
  const { name, runOn, parameters, ...rest } = field.value;
  assertNoneLeft(rest);
  return [
    item(`runbook ${name}`),
    ...(runOn === null ? [] : [item(`hybrid worker group ${runOn}`)]),
    ...parameters.map((pair) => item(`parameter ${pair.name} = ${pair.value}`, [pair.name, pair.value])),
  ].map((each) => known(each, field.origin));
}

/** A schedule's own tag wins over the project's of the same name. */
export function tagItems({ tags, sharedTags = [] }: Schedule): Field<FieldItem>[] {
  const own = new Set(knownValues(tags).map(({ name }) => lowerCase(name)));
  const inherited = sharedTags.filter((tag) => !isKnown(tag) || !own.has(lowerCase(tag.value.name)));
  return itemsOf([...inherited, ...tags], pairItem);
}

export function eventItem({ name, when, functionId, ...rest }: ScheduleEvent): FieldItem {
  assertNoneLeft(rest);
  const time = { pre: 'before', post: 'after', both: 'before and after' }[when];
  return item(`${name} (${time} each run, to ${functionId ?? 'a webhook'})`, [
    name,
    when,
    functionId?.toLowerCase(),
  ]);
}

export function placeItems(schedule: Schedule): Field<FieldItem>[] {
  const { subscriptionId, resourceGroup, location, automationAccount, ...rest } = schedule.azure ?? {};
  assertNoneLeft(rest);
  const isInAccount = schedule.kind !== 'update-manager';
  const parts = [
    subscriptionId && `subscription ${subscriptionId}`,
    resourceGroup && `resource group ${resourceGroup}`,
    !isInAccount && location && `region ${location}`,
    isInAccount && automationAccount && `Automation account ${automationAccount}`,
  ];
  return plainItems(
    schedule,
    parts.flatMap((words) => (words ? [item(words, lowerCase(words))] : [])),
  );
}
