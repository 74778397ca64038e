import type { Source } from '../modules/tree/tree';
import type { ProjectFile } from '../project/schema';
import { groupBy } from '../support/collections';
import type { CodeSchedule } from './code-schedule';
import { isExportedCode } from './read/exported';
import type { ReadProblem, Root } from './resource-instance';

/** The schedules that live in the code of a source. */
export interface CodeSchedules {
  readonly roots: readonly Root[];
  readonly schedules: readonly CodeSchedule[];
  /** Maintenance configurations that are no patch schedules. */
  readonly leftOut: readonly ReadProblem[];
  /** Paths that were asked for and are not at hand. */
  readonly wanted: readonly string[];
  /** The folder that has the project file, or would get one. By default it is the top of the source. */
  readonly home?: string;
}

export const noCodeSchedules: CodeSchedules = { roots: [], schedules: [], leftOut: [], wanted: [] };

/** Without the schedules that are only the export of this project. */
export function withoutExportOf(project: ProjectFile, inCode: CodeSchedules, source: Source): CodeSchedules {
  return { ...inCode, schedules: inCode.schedules.filter((code) => !isExportedCode(code, source, project)) };
}

/** A module that several roots call has each of its problems once. */
export function problemsOf({ roots }: CodeSchedules): ReadProblem[] {
  const same = groupBy(
    roots.flatMap(({ problems }) => problems),
    (problem) => JSON.stringify(problem),
  );
  return Array.from(same.values(), ([first]) => first);
}
