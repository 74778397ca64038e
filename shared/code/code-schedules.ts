import type { Source } from '../modules/tree/tree';
import type { ProjectFile } from '../project/schema';
import { groupBy } from '../support/collections';
import type { CodeSchedule } from './code-schedule';
import { isExportedCode, isMarkedAsExport } from './read/exported';
import {
  rootKeyOf,
  type ReadProblem,
  type ResourceInstance,
  type Root,
  type RootEnvironment,
} from './resource-instance';
import { eachCauseOnce } from './unread';

/** The schedules that live in the code of a source. */
export interface CodeSchedules {
  /** Each root, once for each of its environments that is shown. */
  readonly roots: readonly Root[];
  /** Those, and all that a flag or the project file leaves out. An edit is judged by what it does to each. */
  readonly everyRoot: () => readonly RootEnvironment[];
  /** By the path of each root that has some, the var-files or parameter files that could be chosen. */
  readonly offered: ReadonlyMap<string, readonly string[]>;
  readonly schedules: readonly CodeSchedule[];
  /** Maintenance configurations that are no patch schedules, each with its assignments. */
  readonly leftOut: readonly (ReadProblem & { readonly links: readonly ResourceInstance[] })[];
  /** Assignments and job schedules that belong to no schedule here. */
  readonly unjoined: readonly (ReadProblem & { readonly root: Root; readonly link: ResourceInstance })[];
  /** By the name of a schedule of the project: what the user's own code assigns to its export. */
  readonly assignedToExport?: ReadonlyMap<string, readonly ResourceInstance[]>;
  /** Paths that were asked for and are not at hand. */
  readonly wanted: readonly string[];
  /** Those that its machines ask for too. It takes reading them. */
  readonly wantedForMachines?: () => readonly string[];
  /** The folder that has the project file, or would get one. By default it is the top of the source. */
  readonly home?: string;
}

export const noCodeSchedules: CodeSchedules = {
  roots: [],
  everyRoot: () => [],
  offered: new Map(),
  schedules: [],
  leftOut: [],
  unjoined: [],
  wanted: [],
};

/** Without the schedules that are only the export of this project. */
export function withoutExportOf(project: ProjectFile, inCode: CodeSchedules, source: Source): CodeSchedules {
  const exported = new Set(inCode.schedules.filter((code) => isExportedCode(code, source, project)));
  const ownLinksOf = ({ attached, policies }: CodeSchedule): ResourceInstance[] =>
    [...attached.map(({ resource }) => resource), ...policies].filter(
      (resource) => !isMarkedAsExport({ resource }, source),
    );
  return {
    ...inCode,
    schedules: inCode.schedules.filter((code) => !exported.has(code)),
    assignedToExport: new Map(Array.from(exported, (code) => [code.schedule.name, ownLinksOf(code)])),
  };
}

/** A module that several roots call has each of its problems once. */
export function everyProblemOf({ roots, unjoined }: CodeSchedules): ReadProblem[] {
  const same = groupBy(
    [
      ...roots.flatMap(({ problems }) => problems),
      ...unjoined.map(({ message, place }) => ({ message, place })),
    ],
    (problem) => JSON.stringify(problem),
  );
  return Array.from(same.values(), ([first]) => first);
}

/** To be listed. */
export const problemsOf = (inCode: CodeSchedules): ReadProblem[] => eachCauseOnce(everyProblemOf(inCode));

/** The paths of the roots with an environment that a flag or the project file leaves out. */
export function rootsShownInPart({ roots, everyRoot }: CodeSchedules): Set<string> {
  const shown = new Set(roots.map(({ key }) => key));
  const hidden = everyRoot().filter((each) => each.environment !== undefined && !shown.has(rootKeyOf(each)));
  return new Set(hidden.map(({ path }) => path));
}
