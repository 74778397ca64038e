import { noCodeSchedules, type CodeSchedules } from '../code/code-schedules';
import type { RootInputs } from '../code/resource-instance';
import type { Source } from '../modules/tree/tree';
import { coverageOf, type Coverage } from '../programme/coverage/coverage';
import { programmeOf, type Programme } from '../programme/programme';
import { readProject, type Project } from '../project/read/project';
import { rememberingLast, rememberingLastOfEach } from '../support/remember';
import type { Contents } from './contents';

/** The schedules that live in code, and all that reading them again takes. */
export interface LoadedCode {
  /** With each built template in the place of its Bicep file. */
  readonly source: Source;
  readonly inputsOf: (root: string) => RootInputs;
  /** With what the project file says about them, and without that project's own export. */
  readonly inCode: CodeSchedules;
}

/** What some files mean. A part that an edit does not reach stays the same object, and so does all that is derived from it. */
export interface Workspace extends LoadedCode {
  readonly contents: Contents;
  readonly programme: Programme;
  /** Worked out on first use. */
  readonly coverage: () => Coverage;
}

export const noCode: LoadedCode = {
  source: { name: '', files: new Map() },
  inputsOf: () => ({ varFiles: [], values: {} }),
  inCode: noCodeSchedules,
};

export const projectOf = rememberingLast(readProject);

const programmeWith = rememberingLastOfEach(
  (inCode: CodeSchedules, name: string, project: Project | null, isPartial: boolean): Programme => ({
    ...programmeOf(name, project, inCode, isPartial ? [] : undefined),
    isPartial,
  }),
);
const coverageWith = rememberingLastOfEach(coverageOf);

/** The last step of `load`. It is apart so that a project without code need not load what reads code. */
export function workspaceOf(contents: Contents, code: LoadedCode): Workspace {
  const { name, file, machines, selection } = contents;
  const programme = programmeWith(code.inCode, name, file && projectOf(file), selection?.isPartial ?? false);
  return { ...code, contents, programme, coverage: () => coverageWith(programme, machines) };
}
