import { noCodeSchedules, type CodeSchedules } from '../code/code-schedules';
import type { Source } from '../modules/tree/tree';
import { coverageOf, type Coverage } from '../programme/coverage/coverage';
import {
  describeNamed,
  namedSubscriptions,
  withSubscriptions,
} from '../programme/coverage/list/subscriptions';
import { programmeOf, type Programme } from '../programme/programme';
import { readProject, type Project } from '../project/read/project';
import { once, rememberingLast, rememberingLastOfEach } from '../support/remember';
import type { Contents } from './contents';

/** The schedules that live in code, and the files that they were read from. */
export interface LoadedCode {
  /** With a file for what each build of Bicep has said. */
  readonly source: Source;
  /** With what the project file says about them, and without that project's own export. */
  readonly inCode: CodeSchedules;
  /** The same with every environment of every root, chosen or not, and with each schedule once for each. */
  readonly inEveryEnvironment?: () => CodeSchedules;
}

/** What some files mean. A part that an edit does not reach stays the same object, and so does all that is derived from it. */
export interface Workspace extends LoadedCode {
  readonly contents: Contents;
  readonly programme: Programme;
  /** Worked out on first use. */
  readonly coverage: () => Coverage;
  /** With `inEveryEnvironment` as its code. A write is judged by this, so that an edit for dev cannot change prod unseen. */
  readonly everyEnvironment: () => Workspace;
}

export const noCode: LoadedCode = {
  source: { name: '', files: new Map() },
  inCode: noCodeSchedules,
};

export const noContents: Contents = {
  name: '',
  source: noCode.source,
  file: null,
  saved: null,
  machines: null,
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
  const listed = once(() => withSubscriptions(programme, machines));
  const assumption = once(() =>
    describeNamed(namedSubscriptions(programme, machines).filter(({ basis }) => basis === 'assumed')),
  );
  const everyEnvironment = once((): Workspace => {
    const inCode = code.inEveryEnvironment?.() ?? code.inCode;
    return inCode === code.inCode ? workspace : workspaceOf(contents, { source: code.source, inCode });
  });
  const workspace = {
    ...code,
    contents,
    programme,
    coverage: () => coverageWith(programme, listed(), assumption()),
    everyEnvironment,
  };
  return workspace;
}

/** A project, or nothing at all, with no code beside it. */
export function projectAlone({
  name = '',
  file = null,
  machines = null,
}: Partial<Pick<Contents, 'name' | 'file' | 'machines'>>): Workspace {
  return workspaceOf({ ...noContents, name, file, saved: file, machines }, noCode);
}
