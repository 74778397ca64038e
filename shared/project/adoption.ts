import type { ScheduleEntry } from './schema';

function without<T extends object>(value: T, ...keys: readonly (keyof T)[]): T {
  const copy = { ...value };
  for (const key of keys) delete copy[key];
  return copy;
}

/** The schedule as new resources, with no claim on any that exist. A copy of a schedule needs this. */
export function withoutAdoption(entry: ScheduleEntry): ScheduleEntry {
  const { machines, scopes, runbook } = entry;
  return {
    ...without(entry, 'adopt'),
    ...(machines && {
      machines: machines.map((each) => (typeof each === 'string' ? each : without(each, 'adopt'))),
    }),
    ...(scopes && { scopes: scopes.map((scope) => without(scope, 'adopt', 'assignmentName')) }),
    ...(runbook && { runbook: without(runbook, 'adopt') }),
  };
}
