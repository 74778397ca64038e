import { updatesKey } from '../project/read/actions';
import type {
  MachineEntry,
  RecurrenceEntry,
  ScheduleEntry,
  ScopeEntry,
  UpdatesEntry,
} from '../project/schema';
import { isKnown, knownValues, valueOf, type Field } from '../schedule/field';
import type { Machine, Pair, Schedule, Updates } from '../schedule/model';
import type { Recurrence } from '../schedule/recurrence';
import { wallTimeOf } from '../time/calendar';
import { isoWallTime } from '../time/format';

/** An invalid value keeps its text, so that it is shown and not lost. */
function spell<T, U>(field: Field<T>, write: (value: T) => U): U | string | undefined {
  if (isKnown(field)) return write(field.value);
  return field.state === 'invalid' ? field.text : undefined;
}

function spellEach(fields: readonly Field<string>[]): string[] {
  return fields.flatMap((field) => spell(field, String) ?? []);
}

const unlessEmpty = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);

function pairsEntry(pairs: readonly Pair[]): Record<string, string> | undefined {
  return pairs.length > 0 ? Object.fromEntries(pairs.map(({ name, value }) => [name, value])) : undefined;
}

function recurrenceEntry(rule: Recurrence): RecurrenceEntry {
  if (rule.kind === 'weekly') return { ...rule, weekdays: [...rule.weekdays] };
  return rule.kind === 'monthDays' ? { ...rule, days: [...rule.days] } : rule;
}

function machineEntry(machine: Machine): string | MachineEntry {
  const location = machine.location ?? undefined;
  if (machine.by === 'expression') return { key: machine.key, expression: machine.expression, location };
  return location ? { id: machine.id, location } : machine.id;
}

function updatesEntry({ classifications, include, exclude }: Updates): UpdatesEntry {
  const areUnknown = classifications.length > 0 && classifications.every(({ state }) => state === 'unknown');
  return {
    classifications: areUnknown ? undefined : spellEach(classifications),
    include: unlessEmpty(spellEach(include)),
    exclude: unlessEmpty(spellEach(exclude)),
  };
}

/** A schedule as a project file would spell it. */
export function entryOf(schedule: Schedule, scopes: ScopeEntry[]): ScheduleEntry {
  const { kind, startDate, timeOfDay, recurrence } = schedule;
  const minute = valueOf(timeOfDay);
  const runbook = valueOf(schedule.runbook);
  return {
    name: schedule.name,
    kind,
    description: schedule.description || undefined,
    timeZone: spell(schedule.zone, ({ name }) => name) ?? '',
    start:
      spell(startDate, (day) => (minute === undefined ? '' : isoWallTime(wallTimeOf(day, minute)))) ?? '',
    end: spell(schedule.end, (end) => (end === null ? undefined : isoWallTime(end))),
    durationMinutes: valueOf(schedule.durationMinutes) ?? undefined,
    recurrence: isKnown(recurrence)
      ? recurrenceEntry(recurrence.value)
      : { kind: spell(recurrence, String) ?? '' },
    reboot: kind === 'automation' ? undefined : spell(schedule.reboot, String),
    patchMode: spell(schedule.patchMode, () => undefined),
    ...Object.fromEntries(schedule.updates.map((updates) => [updatesKey[updates.os], updatesEntry(updates)])),
    machines: unlessEmpty(schedule.machines.flatMap((machine) => spell(machine, machineEntry) ?? [])),
    scopes: unlessEmpty(scopes),
    runbook: runbook
      ? { name: runbook.name, parameters: pairsEntry(runbook.parameters), runOn: runbook.runOn ?? undefined }
      : undefined,
    tags: pairsEntry(knownValues(schedule.tags)),
  };
}
