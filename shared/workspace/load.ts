import { withoutExportOf, type CodeSchedules } from '../code/code-schedules';
import { withBuilds } from '../code/read/bicep/files';
import { listedOnce } from '../code/read/environments/listed-once';
import { readAgain, readCodeInSteps } from '../code/read/read-code';
import { rememberedInputs } from '../code/read/remembered';
import { withProject } from '../code/read/with-project';
import type { Source } from '../modules/tree/tree';
import type { ProjectFile } from '../project/schema';
import { limits, pastLimit } from '../support/limits';
import { once, rememberingLast, rememberingLastOfEach } from '../support/remember';
import { finish, type Steps } from '../support/steps';
import { UserError } from '../support/user-error';
import type { Contents, Selection } from './contents';
import { inputsFrom } from './inputs';
import { noCode, workspaceOf, type LoadedCode, type Workspace } from './workspace';

/** A command gives no answer about some of the schedules. The window shows those that fit, and says so. */
export class TooMuchCode extends UserError {}

function refuse(cause: string): never {
  throw new TooMuchCode(cause);
}

// Only the var-files of flags are looked up in the source, so without those an edit leaves this the same function.
const choicesFrom = rememberingLast(
  (roots: ProjectFile['roots'], selection: Selection | undefined, source: Source) => {
    const { home = '.', base, only, inputs = { varFiles: [], values: {} } } = selection ?? {};
    return inputsFrom(rememberedInputs(roots, home), inputs, source, only === undefined ? base : undefined);
  },
);

function* read(contents: Contents): Steps<LoadedCode> {
  const { file, saved, selection } = contents;
  const { home = '.', only, untouched } = selection ?? {};
  const source = withBuilds(contents.source, contents.built);
  const choicesFor = choicesFrom(
    file?.roots,
    selection,
    selection?.inputs.varFiles.length ? source : noCode.source,
  );
  const inCode = yield* readCodeInSteps(source, choicesFor, {
    only,
    untouched,
    projectName: saved?.name,
    refuse: selection && refuse,
  });
  if (selection && inCode.schedules.length > limits.schedules)
    refuse(pastLimit(limits.schedules, 'schedules'));
  return { source, inCode: { ...inCode, home } };
}

const lastRead = new WeakMap<Source, { readonly key: readonly unknown[]; readonly code: LoadedCode }>();

function* readOnce(contents: Contents): Steps<LoadedCode> {
  const { source, file, built, saved, selection } = contents;
  const key = [file?.roots, built, saved?.name, selection];
  const last = lastRead.get(source);
  if (last?.key.every((each, index) => each === key[index])) return last.code;
  const code = yield* read(contents);
  lastRead.set(source, { key, code });
  return code;
}

// It takes single keys, so that the code stays the same object while an edit of the project does not concern it.
const besideProject = rememberingLastOfEach(
  (
    code: LoadedCode,
    saved: ProjectFile | null,
    ringOf: ProjectFile['ringOf'],
    freezes: ProjectFile['freezes'],
    pausesUntil: ProjectFile['pausesUntil'],
    schedulesInCode: ProjectFile['schedulesInCode'],
  ): LoadedCode => {
    const { source, inCode } = code;
    const beside = (read: CodeSchedules): CodeSchedules =>
      withProject(
        { ringOf, freezes, pausesUntil, schedulesInCode },
        saved ? withoutExportOf(saved, read, source) : read,
      );
    const each = beside(inCode);
    const inEveryEnvironment = once(() => {
      const all = inCode.everyRoot();
      return all.length === inCode.roots.length
        ? each
        : beside({ ...readAgain(source, all), home: inCode.home });
    });
    return { source, inCode: listedOnce(each), inEveryEnvironment };
  },
);

/** Once these steps are done, `load` answers at once. Only the roots whose files have changed are read again. */
export function* loadInSteps(contents: Contents): Steps<Workspace> {
  const { ringOf, freezes, pausesUntil, schedulesInCode } = contents.file ?? {};
  const code = yield* readOnce(contents);
  return workspaceOf(
    contents,
    besideProject(code, contents.saved, ringOf, freezes, pausesUntil, schedulesInCode),
  );
}

/** It reads no file. Those that the code asks for and that are not at hand are in `inCode.wanted`. */
export function load(contents: Contents): Workspace {
  return finish(loadInSteps(contents));
}
