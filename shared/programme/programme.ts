import type { CodeSchedule } from '../code/code-schedule';
import type { CodeSchedules } from '../code/code-schedules';
import { subscriptionOfSchedule, type Project } from '../project/read/project';
import { regionName } from '../schedule/azure-names';
import { knownValues, valueOf } from '../schedule/field';
import type { Freeze } from '../schedule/freeze';
import { systemsWithUpdates, type Schedule } from '../schedule/model';
import { operatingSystems, type OperatingSystem } from '../schedule/services';
import { timingOf, type Timing } from '../schedule/timing';
import { unique } from '../support/collections';
import { rememberingEach, rememberingLastOfEach } from '../support/remember';
import { sameIgnoringCase } from '../support/spelling';

export const defaultMaxGapDays = 45;

/** One schedule of the programme, wherever it is written. */
export interface Member {
  readonly schedule: Schedule;
  /** Null when its dates cannot be worked out. Whatever lists windows must then say so. */
  readonly timing: Timing | null;
  /** Null for a schedule of the project, whose position is in `schedule.origin`. */
  readonly code: CodeSchedule | null;
  /** The systems that it installs updates on. */
  readonly systems: readonly OperatingSystem[];
}

/** A project's schedules and those in the code beside it, with the rules that they are all held to. */
export interface Programme {
  readonly name: string;
  /** Null for a repository with no project file. */
  readonly project: Project | null;
  readonly inCode: CodeSchedules;
  /** The top ring is patched first. */
  readonly rings: readonly string[];
  readonly freezes: readonly Freeze[];
  readonly members: readonly Member[];
  /** Only some of the code below the project file was asked for. */
  readonly isPartial?: boolean;
}

function systemsOf(schedule: Schedule): OperatingSystem[] {
  const { machines, scopes } = schedule;
  const filters = scopes.map((scope) => valueOf(scope)?.osTypes ?? []);
  const reaches = (os: OperatingSystem): boolean =>
    machines.length > 0 ||
    filters.length === 0 ||
    filters.some((osTypes) => osTypes.length === 0 || osTypes.includes(os));
  return operatingSystems.filter((os) => systemsWithUpdates(schedule).includes(os) && reaches(os));
}

// An unchanged schedule keeps its member, so that whatever is derived from one can be kept too.
const memberOf = rememberingLastOfEach((schedule: Schedule, code: CodeSchedule | null): Member => ({
  schedule,
  timing: timingOf(schedule),
  code,
  systems: systemsOf(schedule),
}));
const noFreezes: readonly Freeze[] = [];
const freezesOf = rememberingEach(knownValues<Freeze>);

/** `project` gives the rings and freezes. Its schedules count unless only some code below it was asked for. */
export function programmeOf(
  name: string,
  project: Project | null,
  inCode: CodeSchedules,
  own: readonly Schedule[] = project?.schedules ?? [],
): Programme {
  return {
    name: project?.file.name || name,
    project,
    inCode,
    rings: unique((project?.file.rings ?? []).map((ring) => ring.trim()).filter(Boolean)),
    freezes: project ? freezesOf(project.freezes) : noFreezes,
    members: [
      ...own.map((schedule) => memberOf(schedule, null)),
      ...inCode.schedules.map((code) => memberOf(code.schedule, code)),
    ],
  };
}

/** The position of a schedule's ring in the order, or -1. */
export function ringIndexOf({ rings }: Programme, { ring }: Schedule): number {
  return ring === null ? -1 : rings.findIndex((name) => sameIgnoringCase(name, ring));
}

/** For sorting by ring. The schedules without one come last. */
export function ringRankOf(programme: Programme, schedule: Schedule): number {
  const index = ringIndexOf(programme, schedule);
  return index < 0 ? programme.rings.length : index;
}

/** Where a schedule is deployed, as far as that is known. */
export function placeOf({ project }: Programme, { schedule, code }: Member): CodeSchedule['azure'] {
  if (code) return code.azure;
  const index = schedule.origin.kind === 'project' ? Number(schedule.origin.path[1]) : -1;
  const entry = project?.file.schedules[index];
  const own = entry?.azure;
  const shared = project?.azure;
  return {
    subscriptionId: project && entry ? subscriptionOfSchedule(entry, project.file) : undefined,
    resourceGroup: own?.resourceGroup?.trim() || (shared && valueOf(shared.resourceGroup)) || undefined,
    location: regionName(own?.location ?? '') || (shared && valueOf(shared.location)) || undefined,
  };
}
