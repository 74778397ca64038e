import type { Project } from '../../project/read/project';
import { namesExtraRun, withoutDateEnding } from '../../schedule/extra-runs';
import { knownValues } from '../../schedule/field';
import type { Schedule } from '../../schedule/model';
import { groupBy, sortedBy } from '../../support/collections';
import type { Instant } from '../../time/calendar';
import type { KeptNames } from '../record/record';
import type { OldExport, OldSchedule } from './old-export';

/** A schedule of the project that the old code has in parts. */
export interface SplitSchedule {
  readonly schedule: Schedule;
  /** The first that has not expired, or else the last. It lives on. */
  readonly inForce: OldSchedule;
  /** What the name of that part has after the schedule's. Empty for the first part. */
  readonly ending: string;
  /** It would expire, for a later part to take over. */
  readonly isCutShort: boolean;
}

/** The old code tells, and not the project: that may have changed, and does not say which parts were left out. */
export function splitSchedules(old: OldExport, { schedules }: Project, now: Instant): SplitSchedule[] {
  const names = new Set(schedules.map(({ name }) => name));
  // A schedule of the project is no part of another, whatever it is called.
  const partsOf = groupBy(
    sortedBy(old.schedules, ({ name }) => name).filter(({ name }) => names.has(name) || !namesExtraRun(name)),
    ({ name }) => (names.has(name) ? name : withoutDateEnding(name)),
  );
  return schedules.flatMap((schedule) => {
    const parts = partsOf.get(schedule.name)?.filter(({ kind }) => kind === schedule.kind) ?? [];
    const inForce = parts.find(({ expires }) => expires > now) ?? parts.at(-1);
    if (!inForce || parts.every(({ name }) => name === schedule.name)) return [];
    const ending = inForce.name.slice(schedule.name.length);
    return [{ schedule, inForce, ending, isCutShort: inForce !== parts.at(-1) }];
  });
}

export function namesToKeep(split: readonly SplitSchedule[], old: OldExport): KeptNames {
  const renamed = split.filter(({ ending }) => ending);
  const assignments = renamed.flatMap(({ schedule, ending }) =>
    knownValues(schedule.scopes).flatMap(({ assignmentName: name }) =>
      name !== undefined && old.assignments.includes(name + ending)
        ? [[name.toLowerCase(), ending] as const]
        : [],
    ),
  );
  return {
    schedules: Object.fromEntries(
      renamed.map(({ schedule, ending }) => [schedule.name.toLowerCase(), ending]),
    ),
    assignments: Object.fromEntries(assignments),
  };
}
