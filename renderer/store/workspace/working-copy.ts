import { create } from 'zustand';
import { changesBetween, type TextChange } from '../../../shared/modules/tree/editor';
import { isExternal, ModuleTree } from '../../../shared/modules/tree/tree';
import type { ProjectFile } from '../../../shared/project/schema';
import { emptyProject } from '../../../shared/project/templates';
import { sameJson } from '../../../shared/support/json';
import { rememberingLast } from '../../../shared/support/remember';
import type { BuiltTemplates } from '../../../shared/workspace/contents';
import type { Whereabouts } from '../views/whereabouts';
import type { UndoHistory } from './history';

/** The project file as it is on disk. */
export interface StoredProject {
  /** Null when there is no file. */
  readonly text: string | null;
  /** Null too when the text is not a project. */
  readonly file: ProjectFile | null;
  readonly problem: string | null;
  /** The last text that was a project, for its layout and comments, when `text` is not one. */
  readonly lastGoodText?: string | null;
}

/** Keystrokes in one field. Each starts again from `start`, and takes the place of the one before it. */
export interface TypingRun {
  /** Any value that tells the field from others. */
  readonly field: unknown;
  readonly start: WorkingCopy;
  readonly madeAt: Whereabouts;
  /** The focus has left the field, so the next keystroke there starts a new run. */
  readonly isFinished: boolean;
}

/** The open folder as the window has it. The user's changes come in through `applyChange` alone. */
export interface WorkingCopy extends UndoHistory {
  /** Of the folder. */
  readonly name: string;
  readonly file: ProjectFile | null;
  /** All the code: the modules, and the files that hold schedules. */
  readonly tree: ModuleTree;
  readonly built: BuiltTemplates;

  readonly storedProject: StoredProject;
  readonly storedCode: ReadonlyMap<string, string>;
  /** The history's `past` when the code was last saved. */
  readonly storedPast: UndoHistory['past'];
  readonly codeStatus: 'unread' | 'read' | { readonly problem: string };
  /** What the host knows `storedCode` by. */
  readonly codeStamp: string | null;
  /** Files that the code refers to, such as those of `templatefile`. */
  readonly alsoWanted: readonly string[];
  /** A project on disk that cannot simply be taken over, until the user chooses. */
  readonly rival: StoredProject | null;
  /** Paths whose edits here clash with edits made elsewhere. */
  readonly conflicts: readonly string[];

  /** Whatever else changes the files or the history must set this to null, as its start is then out of date. */
  readonly run: TypingRun | null;
  /** The labels of fields whose text has an error, and so is not in the files. */
  readonly unapplied: ReadonlyMap<unknown, string>;
}

export const noStoredProject: StoredProject = { text: null, file: null, problem: null };

export function opened(name: string, storedProject: StoredProject): WorkingCopy {
  return {
    name,
    file: storedProject.file,
    tree: new ModuleTree({ name, files: new Map() }),
    built: new Map(),
    storedProject,
    storedCode: new Map(),
    storedPast: [],
    codeStatus: 'unread',
    codeStamp: null,
    alsoWanted: [],
    rival: null,
    conflicts: [],
    past: [],
    future: [],
    run: null,
    unapplied: new Map(),
  };
}

export const useWorkingCopy = create<WorkingCopy>(() => opened('', noStoredProject));

/** A project file that cannot be read is the user's to mend, and is never replaced by a new one. */
export const isProjectBroken = ({ file, storedProject }: WorkingCopy): boolean =>
  !file && storedProject.problem !== null;

const blankProject = rememberingLast((name: string) => emptyProject(name));

/** Where there is no project file, an edit starts one. Null where it is broken. */
export const projectToEdit = (copy: WorkingCopy): ProjectFile | null =>
  copy.file ?? (isProjectBroken(copy) ? null : blankProject(copy.name));

// It compares schedule by schedule, because most are the same object.
const differ = rememberingLast(
  (a: ProjectFile, b: ProjectFile | null) =>
    !b ||
    !sameJson({ ...a, schedules: a.schedules.length }, { ...b, schedules: b.schedules.length }) ||
    a.schedules.some((entry, index) => !sameJson(entry, b.schedules[index])),
);

export const hasUnsavedProject = ({ file, storedProject }: WorkingCopy): boolean =>
  file !== null && differ(file, storedProject.file);

const changesOf = rememberingLast((stored: ReadonlyMap<string, string>, files: ReadonlyMap<string, string>) =>
  changesBetween(stored, files).filter(({ path }) => !isExternal(path)),
);

/** What saving would write to the code. */
export const pendingChanges = ({ storedCode, tree }: WorkingCopy): readonly TextChange[] =>
  changesOf(storedCode, tree.source.files);

export function noteUnapplied(field: unknown, label: string | null): void {
  const unapplied = new Map(useWorkingCopy.getState().unapplied);
  if (label !== null) unapplied.set(field, label);
  if (label !== null || unapplied.delete(field)) useWorkingCopy.setState({ unapplied });
}
