import { noCodeSchedules, withoutExportOf, type CodeSchedules } from '../../shared/code/code-schedules';
import { rememberedInputs } from '../../shared/code/read/remembered';
import { withProject } from '../../shared/code/read/with-project';
import type { RootInputs } from '../../shared/code/resource-instance';
import type { Source } from '../../shared/modules/tree/tree';
import type { ProjectFile } from '../../shared/project/schema';
import { rememberingLast } from '../../shared/support/remember';
import { finish, type Steps } from '../../shared/support/steps';
import { codeTools } from './code-tools';

/** For each Bicep file that the user has had built: its text then, and the template that it gave. */
export type BuiltTemplates = ReadonlyMap<string, { readonly from: string; readonly template: string }>;

/** The schedules that live in code, and all that reading them again takes. */
export interface CodeReading {
  readonly source: Source;
  readonly inputsOf: (root: string) => RootInputs;
  readonly inCode: CodeSchedules;
}

export interface ToRead {
  readonly file: ProjectFile | null;
  readonly files: Source;
  readonly built: BuiltTemplates;
  /** The project as saved tells which code is its export, so that a rename in the form does not bring the old name back. */
  readonly saved: ProjectFile | null;
}

let last: { readonly key: readonly unknown[]; readonly reading: CodeReading } | undefined;

/** Once these steps are done, `readingOf` answers at once. */
export function* readingInSteps({ files, file, built, saved }: ToRead): Steps<CodeReading> {
  const roots = file?.roots;
  const key = [files, roots, built, saved?.name];
  if (last?.key.every((each, index) => each === key[index])) return last.reading;
  const templates = [...built].flatMap(([path, { from, template }]) =>
    files.files.get(path) === from ? [[path, template] as const] : [],
  );
  const source = templates.length > 0 ? { ...files, files: new Map([...files.files, ...templates]) } : files;
  const remembered = rememberedInputs(roots, '.');
  const inputsOf = (root: string): RootInputs => remembered.get(root) ?? { varFiles: [], values: {} };
  const isEmpty = source.files.size === 0 && !source.unreadable?.size;
  const inCode = isEmpty
    ? noCodeSchedules
    : yield* codeTools().readCodeInSteps(source, inputsOf, undefined, saved?.name);
  last = { key, reading: { source, inputsOf, inCode } };
  return last.reading;
}

const beside = rememberingLast(
  (
    reading: CodeReading,
    saved: ProjectFile | null,
    ringOf: ProjectFile['ringOf'],
    freezes: ProjectFile['freezes'],
    pausesUntil: ProjectFile['pausesUntil'],
    schedulesInCode: ProjectFile['schedulesInCode'],
  ): CodeReading => {
    const { source, inCode } = reading;
    const own = saved ? withoutExportOf(saved, inCode, source) : inCode;
    return { ...reading, inCode: withProject({ ringOf, freezes, pausesUntil, schedulesInCode }, own) };
  },
);

/** It stays the same object while an edit of the project does not concern the code. */
export function readingOf(toRead: ToRead): CodeReading {
  const { ringOf, freezes, pausesUntil, schedulesInCode } = toRead.file ?? {};
  return beside(finish(readingInSteps(toRead)), toRead.saved, ringOf, freezes, pausesUntil, schedulesInCode);
}
