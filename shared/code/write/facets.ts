import { maintenanceWindow } from '../../schedule/azure-values';
import { isKnown, known, valueOf, type Field } from '../../schedule/field';
import type { Machine, Schedule, Scope, Updates } from '../../schedule/model';
import { withSmallestOffset } from '../../schedule/recurrence';
import { services, type OperatingSystem } from '../../schedule/services';
import { timingOf } from '../../schedule/timing';
import { sortedBy, unique } from '../../support/collections';
import { parseWallTime } from '../../time/parse';

// What a schedule means, piece by piece, free of spelling and order. What is to be written and
// whether it came out right are both settled by comparing these.

function meaningOf<T>(field: Field<T>, plain: (value: T) => unknown = (value) => value): string {
  if (isKnown(field)) return JSON.stringify(plain(field.value));
  return field.state === 'unknown' ? 'unknown' : `invalid ${field.text}`;
}

const setOf = <T>(fields: readonly Field<T>[], plain?: (value: T) => unknown): string =>
  JSON.stringify(unique(fields.map((field) => meaningOf(field, plain))).sort());

export const updatesFor = ({ updates }: Schedule, os: OperatingSystem): Updates | undefined =>
  updates.find((each) => each.os === os);

/** A machine's key is only our name for it. */
export const machineName = (machine: Machine): string =>
  machine.by === 'id' ? machine.id.toLowerCase() : machine.expression;

const sorted = (items: readonly string[]): string[] => [...items].sort();

/** A legacy query has no systems of its own, and an operator between fewer than two tags changes nothing. */
function filterOf(scope: Scope, hasSystems: boolean): unknown {
  return [
    sorted(scope.resourceGroups),
    sorted(scope.locations),
    hasSystems && sorted(scope.osTypes),
    sortedBy(scope.tags, ({ name }) => name).map(({ name, values }) => [name, sorted(values)]),
    scope.tags.length > 1 && scope.tagOperator,
  ];
}

function listOf(os: OperatingSystem, key: 'classifications' | 'include' | 'exclude') {
  return (schedule: Schedule): string => setOf(updatesFor(schedule, os)?.[key] ?? []);
}

const meanings = {
  name: ({ name }) => name,
  description: ({ description }) => description,
  timeZone: ({ zone, kind }) => meaningOf(zone, services[kind].zoneName),
  start: ({ startDate }) => meaningOf(startDate),
  localTime: ({ timeOfDay }) => meaningOf(timeOfDay),
  end: ({ end }) => meaningOf(end),
  durationMinutes: ({ durationMinutes }) => meaningOf(durationMinutes),
  recurrence: ({ recurrence }) =>
    meaningOf(recurrence, (rule) =>
      sortedBy(
        Object.entries(rule.kind === 'monthWeekday' ? withSmallestOffset(rule) : rule),
        ([key]) => key,
      ),
    ),
  reboot: ({ reboot }) => meaningOf(reboot),
  patchMode: ({ patchMode }) => meaningOf(patchMode),
  systems: ({ updates }) => sorted(updates.map(({ os }) => os)).join(),
  'windows.classifications': listOf('Windows', 'classifications'),
  'windows.include': listOf('Windows', 'include'),
  'windows.exclude': listOf('Windows', 'exclude'),
  'linux.classifications': listOf('Linux', 'classifications'),
  'linux.include': listOf('Linux', 'include'),
  'linux.exclude': listOf('Linux', 'exclude'),
  machines: ({ machines }) => setOf(machines, machineName),
  scopes: ({ scopes, kind }) => setOf(scopes, (scope) => filterOf(scope, kind === 'update-manager')),
  runbook: ({ runbook }) =>
    meaningOf(
      runbook,
      (link) => link && [link.name, link.runOn, sortedBy(link.parameters, ({ name }) => name)],
    ),
  tags: ({ tags }) => setOf(tags),
} satisfies Record<string, (schedule: Schedule) => string>;

export type Facet = keyof typeof meanings;

/** Update Manager cannot run once, so there the rule stands for an hourly one that ends after its first run. */
export function asSent(schedule: Schedule): Schedule {
  const timing = valueOf(schedule.recurrence)?.kind === 'once' && timingOf(schedule);
  if (schedule.kind !== 'update-manager' || !timing) return schedule;
  const { recurEvery, expirationDateTime = '' } = maintenanceWindow({ timing });
  const end = parseWallTime(expirationDateTime);
  return {
    ...schedule,
    recurrence: known({ kind: 'hourly', interval: parseInt(recurEvery) }, schedule.recurrence.origin),
    end: 'time' in end ? known(end.time, schedule.end.origin) : schedule.end,
  };
}

export function differIn(facet: Facet, a: Schedule, b: Schedule): boolean {
  return meanings[facet](asSent(a)) !== meanings[facet](asSent(b));
}

/** The names of the pieces in which two schedules differ. */
export function differences(a: Schedule, b: Schedule): string[] {
  const [left, right] = [asSent(a), asSent(b)];
  return Object.entries(meanings).flatMap(([facet, of]) => (of(left) === of(right) ? [] : [facet]));
}
