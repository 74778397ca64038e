import type { ScheduleEntry, ScopeEntry, UpdatesEntry } from '../../project/schema';
import { listOrNothing, machineEntry, recurrenceEntry } from '../../project/spell';
import { isKnown, knownValues, valueOf, type Field } from '../../schedule/field';
import type { EntryKey, WrittenField } from '../../schedule/fields/table';
import { updatesFor, type Pair, type Schedule, type Updates } from '../../schedule/model';
import { wallTimeOf } from '../../time/calendar';
import { isoWallTime } from '../../time/format';

/** An invalid value keeps its text, so that it is shown and not lost. */
function spell<T, U>(field: Field<T>, write: (value: T) => U): U | string | undefined {
  if (isKnown(field)) return write(field.value);
  return field.state === 'invalid' ? field.text : undefined;
}

function spellEach(fields: readonly Field<string>[]): string[] {
  return fields.flatMap((field) => spell(field, String) ?? []);
}

function pairsEntry(pairs: readonly Pair[]): Record<string, string> | undefined {
  return pairs.length > 0 ? Object.fromEntries(pairs.map(({ name, value }) => [name, value])) : undefined;
}

function updatesEntry({ classifications, include, exclude }: Updates): UpdatesEntry {
  const areUnknown = classifications.length > 0 && classifications.every(({ state }) => state === 'unknown');
  return {
    classifications: areUnknown ? undefined : spellEach(classifications),
    include: listOrNothing(spellEach(include)),
    exclude: listOrNothing(spellEach(exclude)),
  };
}

/** A schedule as a project file would spell it. */
export function entryOf(schedule: Schedule, scopes: ScopeEntry[]): ScheduleEntry {
  const { kind, startDate, timeOfDay, recurrence } = schedule;
  const minute = valueOf(timeOfDay);
  const runbook = valueOf(schedule.runbook);
  const [windows, linux] = [updatesFor(schedule, 'Windows'), updatesFor(schedule, 'Linux')];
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
    windows: windows && updatesEntry(windows),
    linux: linux && updatesEntry(linux),
    machines: listOrNothing(schedule.machines.flatMap((machine) => spell(machine, machineEntry) ?? [])),
    scopes: listOrNothing(scopes),
    runbook: runbook
      ? { name: runbook.name, parameters: pairsEntry(runbook.parameters), runOn: runbook.runOn ?? undefined }
      : undefined,
    tags: pairsEntry(knownValues(schedule.tags)),
  } satisfies Record<EntryKey<WrittenField | 'kind'>, unknown>;
}
