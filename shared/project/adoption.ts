import type { JsonPath } from '../support/json';
import type { AdoptEntry, ScheduleEntry } from './schema';

function without<T extends object>(value: T, ...keys: readonly (keyof T)[]): T {
  const copy = { ...value };
  for (const key of keys) delete copy[key];
  return copy;
}

/** The schedule as new resources, with no claim on any that exist. */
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

/** Every `adopt` key of a schedule, with the path of the object that holds it. */
export function adoptionsIn(entry: ScheduleEntry): { adopt: AdoptEntry; field: JsonPath }[] {
  const { machines = [], scopes = [], runbook } = entry;
  return [
    { adopt: entry.adopt, field: [] },
    ...machines.map((each, at) => ({
      adopt: typeof each === 'string' ? undefined : each.adopt,
      field: ['machines', at],
    })),
    ...scopes.map(({ adopt }, at) => ({ adopt, field: ['scopes', at] })),
    { adopt: runbook?.adopt, field: ['runbook'] },
  ].flatMap(({ adopt, field }) => (adopt ? [{ adopt, field }] : []));
}
