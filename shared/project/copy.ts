import { fieldNames, scheduleFields } from '../schedule/fields/table';
import { isList, isRecord } from '../support/json';
import { scheduleSchema, type ScheduleEntry } from './schema';

function without(value: unknown, path: readonly string[]): unknown {
  if (isList(value)) return value.map((item) => without(item, path));
  const [key = '', ...rest] = path;
  if (!isRecord(value) || !Object.hasOwn(value, key)) return value;
  const { [key]: inner, ...others } = value;
  return rest.length > 0 ? { ...value, [key]: without(inner, rest) } : others;
}

const isEntry = (value: unknown): value is ScheduleEntry => scheduleSchema.safeParse(value).success;

const leftOut = fieldNames
  .filter((name) => name !== 'name' && !scheduleFields[name].isCopied)
  .flatMap((name) => scheduleFields[name].paths.map((path) => path.split('.')));

/** A new schedule like this one, with no claim on the original's resources in Azure. */
export function copyOfSchedule(entry: ScheduleEntry, name: string): ScheduleEntry {
  const copy = leftOut.reduce<unknown>(without, { ...entry, name });
  if (isEntry(copy)) return copy;
  throw new Error('The table leaves a required field out of a copy');
}
