import type { BicepBuild } from '../code/read/bicep/build';
import type { UntouchedExport } from '../code/read/read-roots';
import type { RootInputs } from '../code/resource-instance';
import type { Source } from '../modules/tree/tree';
import type { ListedMachine } from '../programme/coverage/machine';
import type { ProjectFile } from '../project/schema';

/** The Bicep files that the user has had built. Only these are read. */
export type BuiltTemplates = ReadonlyMap<string, BicepBuild>;

/** The inputs of `--var-file` and `--var`. */
export interface ChosenInputs extends RootInputs {
  /** For each value, how many var-files were given before it. */
  readonly filesBefore?: ReadonlyMap<string, number> | undefined;
}

/** The part of a repository that a command was given. Paths are from the top of the source. */
export interface Selection {
  /** The folder that has the project file, or would get one. */
  readonly home: string;
  /** The folder that was given, or that holds the file that was. */
  readonly base: string;
  /** The one root to read. */
  readonly only?: string | undefined;
  /** The project file gives rings and freezes, but its own schedules and other code are out of sight. */
  readonly isPartial: boolean;
  readonly inputs: ChosenInputs;
  /** The host has found these folders of the project's export to be as its record says. */
  readonly untouched?: UntouchedExport | undefined;
}

/** All that a workspace is loaded from. It is plain data, so it can be sent to another thread. */
export interface Contents {
  /** Of the folder. */
  readonly name: string;
  readonly source: Source;
  /** Null where there is no project file, or one that cannot be read. */
  readonly file: ProjectFile | null;
  /** There is a project file that cannot be read, so nothing may be kept in it. */
  readonly isProjectBroken?: boolean;
  /** The project as saved tells which code is its export, so that an unsaved rename does not bring the old name back. */
  readonly saved: ProjectFile | null;
  readonly machines: readonly ListedMachine[] | null;
  readonly built?: BuiltTemplates;
  /** The window has none, and reads its whole folder. */
  readonly selection?: Selection;
}

export const hasCode = ({ source }: Contents): boolean =>
  source.files.size > 0 || Boolean(source.unreadable?.size);
