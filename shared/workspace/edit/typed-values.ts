import { z } from 'zod';
import { startActions, type StartAction } from '../../diagnostics/finding';
import { updatesIn } from '../../project/read/actions';
import { weekdayNamed } from '../../project/read/recurrence';
import { scheduleSchema, type ScheduleEntry } from '../../project/schema';
import { asInFile, separatorsOf } from '../../project/typed';
import { defaultClassifications } from '../../schedule/services';
import { formatPath, isList, isRecord, valueAt, type Json, type JsonPath } from '../../support/json';
import { matchSpelling, nearestSpelling } from '../../support/spelling';
import { piecesOf } from '../../support/typed-list';
import { UserError } from '../../support/user-error';
import { listInWords, quoted } from '../../support/words';
import { withValues } from './entry';
import type { FieldValue, ScheduleEdit } from './rewrite';

// FIELD=VALUE as people type it. The project file's schema says what each field holds.

/** An action is typed like a field, as in `replaceStart=true`. */
const entrySchema = scheduleSchema.safeExtend({
  localTime: z.string(),
  ...Object.fromEntries(startActions.map((action) => [action, z.boolean()])),
});

type Schema = z.core.$ZodType;

/** The kinds of value that a field can hold. */
function choicesOf(schema: Schema): Schema[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return choicesOf(schema.unwrap());
  return schema instanceof z.ZodUnion ? schema.options.flatMap(choicesOf) : [schema];
}

const itemsOf = (schema: Schema): Schema | undefined =>
  choicesOf(schema).find((each) => each instanceof z.ZodArray)?.element;

function resolve(
  schema: Schema,
  names: readonly string[],
  field: JsonPath,
): { field: JsonPath; schema: Schema } {
  const [name, ...rest] = names;
  if (name === undefined) return { field, schema };
  for (const choice of choicesOf(schema)) {
    // A tag's name may hold full stops.
    if (choice instanceof z.ZodRecord)
      return { field: [...field, names.join('.').trim()], schema: choice.valueType };
    if (choice instanceof z.ZodArray && /^\d+$/.test(name))
      return resolve(choice.element, rest, [...field, Number(name)]);
    if (!(choice instanceof z.ZodObject)) continue;
    const shape: z.core.$ZodShape = choice.shape;
    const keys = Object.keys(shape);
    const key = matchSpelling(name, keys);
    if (key && shape[key]) return resolve(shape[key], rest, [...field, key]);
    const near = nearestSpelling(name, keys) ?? keys.find((each) => each.startsWith(name));
    const advice = near ? `Did you mean ${formatPath([...field, near])}?` : `Use ${listInWords(keys, 'or')}.`;
    throw new UserError(`There is no field ${quoted(formatPath([...field, name]))}. ${advice}`);
  }
  const path = formatPath(field);
  throw new UserError(
    itemsOf(schema)
      ? `${path} is a list. Name an item by its number, from 0: ${path}.0.${names.join('.')}`
      : `${path} has no part named ${quoted(name)}.`,
  );
}

function jsonIn(text: string): Json | undefined {
  try {
    return z.json().parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Plain text wins where the field takes it, so a tag's `007` or `1.10` stays as typed. */
function readValue(text: string, schema: Schema, field: JsonPath): Json {
  const item = itemsOf(schema);
  const json = jsonIn(text);
  const fits = (value: unknown): boolean => z.safeParse(schema, value).success;
  const isJson = /^[[{]/.test(text) || (typeof json === 'string' && !item);
  if (isJson && json !== undefined && fits(json)) return json;
  if (item && !text.startsWith('[')) {
    const parts =
      text.startsWith('{') || typeof json === 'string' ? [text] : piecesOf(text, separatorsOf(field));
    return parts.flatMap((part) => (part.trim() ? [readValue(part.trim(), item, field)] : []));
  }
  const takesOnlyText = choicesOf(schema).every((each) => !(each instanceof z.ZodObject));
  if (fits(text) && (takesOnlyText || !isJson)) return text;
  if (json !== undefined && fits(json)) return json;
  const [first] = choicesOf(schema);
  const wanted = first instanceof z.ZodNumber ? 'a number' : first instanceof z.ZodBoolean ? 'true' : null;
  throw new UserError(
    `${formatPath(field)} takes ${wanted ?? `JSON as in the project file${item ? ', or a list with commas' : ''}`}, not ${quoted(text)}.`,
  );
}

/** What an item answers to: `sat` is Saturday, `KB1` is 1, and a machine or a scope goes by its name. */
function namesOf(item: unknown): string[] {
  if (isRecord(item))
    return ['name', 'id', 'key', 'expression'].flatMap((key) => (item[key] ? namesOf(item[key]) : []));
  const text = String(item).trim();
  const names = [
    text.replace(/^kb\s*(?=\d+$)/i, ''),
    ...(/^\/subscriptions\//i.exec(text) ? text.split('/').slice(-1) : []),
  ];
  return names.map((name) => name.toLowerCase());
}

interface Leniency {
  /** Removing an item that is not there is no mistake. */
  readonly mayLack?: boolean;
}

function changedList(
  entry: ScheduleEntry,
  field: JsonPath,
  operator: string,
  items: readonly Json[],
  { mayLack }: Leniency,
): Json {
  const isPatched = valueAt(entry, field.slice(0, 1)) !== undefined || !(entry.windows ?? entry.linux);
  const written =
    valueAt(entry, field) ?? (isPatched && field.at(-1) === 'classifications' ? defaultClassifications : []);
  let list: Json[] = z
    .array(z.json())
    .parse(JSON.parse(JSON.stringify(isList(written) ? written : [written])));
  // One item of the file may hold several updates.
  if (field[1] === 'include' || field[1] === 'exclude')
    list = list.flatMap((each) => {
      const names =
        typeof each === 'string' ? updatesIn(each, field[0] === 'linux' ? 'Linux' : 'Windows') : [];
      return names.length > 1 ? names : [each];
    });
  for (const given of items) {
    const item = (field.at(-1) === 'weekdays' && typeof given === 'string' && weekdayNamed(given)) || given;
    const [name = ''] = namesOf(item);
    const others = list.filter((each) => !namesOf(each).includes(name));
    if (operator === '+=') list = others.length < list.length ? list : [...list, item];
    else if (others.length === list.length - 1) list = others;
    else if (others.length < list.length || !mayLack) {
      const count = others.length === list.length ? 'no' : 'more than one';
      throw new UserError(`${formatPath(field)} has ${count} ${JSON.stringify(item)}.`);
    }
  }
  return list;
}

function readAssignment(text: string, entry: ScheduleEntry, leniency: Leniency): FieldValue {
  const [, name = '', operator, written = ''] = /^([^=]+?)\s*([+-]?=)(.*)$/s.exec(text) ?? [];
  if (!operator) throw new UserError(`${quoted(text)} has no value. Write it like durationMinutes=180.`);
  const { field, schema } = resolve(entrySchema, name.replace(/\[(\d+)\]/g, '.$1').split('.'), []);
  const path = formatPath(field);
  const value = written.trim();
  if (operator === '=') {
    if (value === '' || value === 'null') return { field, value: itemsOf(schema) ? [] : undefined };
    return { field, value: readValue(asInFile(field, value), schema, field) };
  }
  if (!itemsOf(schema)) throw new UserError(`${path} is not a list, so ${operator} does not apply. Use =.`);
  // What is to go is only named, even where the list holds objects.
  const items = readValue(
    value,
    operator === '-=' && path === 'scopes' ? z.array(z.string()) : schema,
    field,
  );
  return {
    field,
    value: changedList(entry, field, operator, Array.isArray(items) ? items : [items], leniency),
  };
}

/** Reads `FIELD=VALUE`, `FIELD+=ITEM`, `FIELD-=ITEM` and `ACTION=true`. Each sees what those before it did. */
export function readTypedEdit(
  texts: readonly string[],
  entry: ScheduleEntry,
  leniency: Leniency = {},
): Required<ScheduleEdit> {
  const values: FieldValue[] = [];
  const actions = new Set<StartAction>();
  for (const text of texts) {
    const given = readAssignment(text, /[+-]=/.test(text) ? withValues(entry, values) : entry, leniency);
    const action = startActions.find((each) => each === given.field[0]);
    if (!action) values.push(given);
    else if (given.value) actions.add(action);
    else actions.delete(action);
  }
  return { values, actions: [...actions] };
}
