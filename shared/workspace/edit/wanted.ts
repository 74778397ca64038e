import type { CodeSchedule } from '../../code/code-schedule';
import { whyLacking } from '../../code/write/editable';
import { updatesKey } from '../../project/read/actions';
import { readSchedule } from '../../project/read/schedule';
import type { ScheduleEntry } from '../../project/schema';
import { standsForOnce } from '../../schedule/azure-values';
import { isKnown, known, type Field } from '../../schedule/field';
import type { ModelKey, WrittenField } from '../../schedule/fields/table';
import { updatesFor, type Schedule, type Updates } from '../../schedule/model';
import { operatingSystems, services } from '../../schedule/services';
import { timingOf } from '../../schedule/timing';
import { pathStartsWith, valueAt, type JsonPath } from '../../support/json';
import { refusal, UserError } from '../../support/user-error';
import type { Instant } from '../../time/calendar';
import { checkedEntry, minuteOf, requireSystem } from './entry';
import { localTimeIn, type FieldValue } from './rewrite';

/** The entry that edits start from. Its shape needs a duration, and only one that is set is ever written. */
export function entryToEdit({ entry, schedule }: CodeSchedule): ScheduleEntry {
  return {
    ...entry,
    durationMinutes: entry.durationMinutes ?? services[schedule.kind].patching?.durationMinutes.min,
  };
}

function requireEditable(code: CodeSchedule, field: JsonPath): void {
  const lacking = whyLacking(code, field);
  if (lacking) throw refusal(code.resource.placeOf([]), lacking);
  const [key, index] = field;
  const hidden = code.unknowns.get(String(key));
  // The entry leaves out an item that is unknown, so its number must not start a new one.
  if (hidden && typeof index === 'number' && field.length > 2 && !valueAt(code.entry, field.slice(0, 2)))
    throw refusal(hidden.place, `One of its ${key} is not known, so it cannot be changed. ${hidden.reason}`);

  if (hidden && key === 'recurrence' && field.length > 1 && !code.entry.recurrence.kind)
    throw refusal(hidden.place, `The rule is not known, so a part of it cannot be set. ${hidden.reason}`);
}

/** A single run takes its end along. Left behind, that would let it repeat, or not run at all. */
function keepingOneRun({ schedule }: CodeSchedule, values: readonly FieldValue[]): readonly FieldValue[] {
  const gives = (...keys: unknown[]): boolean => values.some(({ field }) => keys.includes(field[0]));
  const timing = schedule.kind === 'update-manager' && timingOf(schedule);
  const isMoved = gives('start', 'localTime', 'durationMinutes') && !gives('end', 'recurrence');
  return timing && isMoved && standsForOnce(timing)
    ? [{ field: ['end'], value: undefined }, { field: ['recurrence'], value: { kind: 'once' } }, ...values]
    : values;
}

/** The fields that the values reach are taken from the edited entry. All others stay, be they unknown or invalid. */
export function wantedOf(code: CodeSchedule, given: readonly FieldValue[], now: Instant): Schedule {
  const before = code.schedule;
  for (const { field } of given) requireEditable(code, field);
  const values = keepingOneRun(code, given);
  const entry = checkedEntry(entryToEdit(code), values, now, ['time-zone-diverges']);
  // A project passes over a blank one, which here would remove its assignment.
  if (
    entry.machines?.some(
      (machine) =>
        (typeof machine === 'string' ? machine : (machine.id ?? machine.expression))?.trim() === '',
    )
  )
    throw new UserError('Give the machine its ID, or remove it.');
  const edited = readSchedule(entry, 0);
  const reaches = (...path: JsonPath): boolean =>
    values.some(({ field }) => pathStartsWith(field, path) || pathStartsWith(path, field));
  const pick = <K extends keyof Schedule>(key: K, field: string = key): Schedule[K] =>
    reaches(field) ? edited[key] : before[key];
  // An entry leaves out the items that are unknown, and they stay in the code.
  const items = <T>(
    path: JsonPath,
    old: readonly Field<T>[],
    fresh: readonly Field<T>[],
  ): readonly Field<T>[] =>
    reaches(...path) ? [...fresh, ...old.filter(({ state }) => state === 'unknown')] : old;

  const updatesOf = (fresh: Updates): Updates => {
    const old = updatesFor(before, fresh.os);
    const list = (key: 'classifications' | 'include' | 'exclude'): Updates['include'] =>
      old ? items([updatesKey[fresh.os], key], old[key], fresh[key]) : fresh[key];
    return {
      ...fresh,
      classifications: list('classifications'),
      include: list('include'),
      exclude: list('exclude'),
    };
  };
  const reachesUpdates = operatingSystems.some((os) => reaches(updatesKey[os]));
  if (reachesUpdates) requireSystem(entry);

  const localTime = localTimeIn(values);
  const written: Required<Pick<Schedule, Exclude<ModelKey<WrittenField>, 'sharedTags'>>> = {
    name: pick('name'),
    description: pick('description'),
    zone: pick('zone', 'timeZone'),
    startDate: pick('startDate', 'start'),
    timeOfDay:
      localTime !== undefined && !(reaches('start') && isKnown(edited.timeOfDay))
        ? known(minuteOf(localTime), before.timeOfDay.origin)
        : pick('timeOfDay', 'start'),
    end: pick('end'),
    durationMinutes: pick('durationMinutes'),
    recurrence: pick('recurrence'),
    reboot: pick('reboot'),
    patchMode: pick('patchMode'),
    updates: reachesUpdates ? edited.updates.map(updatesOf) : before.updates,
    machines: items(['machines'], before.machines, edited.machines),
    scopes: items(['scopes'], before.scopes, edited.scopes),
    runbook: pick('runbook'),
    tags: items(['tags'], before.tags, edited.tags),
  };
  return { ...before, ...written };
}
