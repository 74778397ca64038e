import { perform, type TextChange } from '../../../shared/modules/tree/editor';
import type { ModuleTree } from '../../../shared/modules/tree/tree';
import type { ProjectFile } from '../../../shared/project/schema';
import { UserError } from '../../../shared/support/user-error';
import type { AskedEdit } from '../../../shared/workspace/effect/asked';
import { objectionsInWords, type Objection } from '../../../shared/workspace/effect/objection';
import { useUi } from '../ui';
import { selectWithin, whereabouts } from '../views/whereabouts';
import { withStep } from './history';
import { useWorkingCopy, type TypingRun, type WorkingCopy } from './working-copy';

/** What an edit does to the project and to the code. What the core's `edit` gives is one as it stands. */
export interface WorkspaceChange {
  /** The project stays as it is if this is left out. */
  readonly file?: ProjectFile | null | undefined;
  readonly changes: readonly TextChange[];
  /** The tree with `changes` in it, if the edit has one at hand. It spares parsing those files again. */
  readonly tree?: ModuleTree;
  /** What the user asked of the schedules in code. The save refuses whatever else has become of them. */
  readonly asked?: () => readonly AskedEdit[];
  /** What it does beyond that. It is refused unless the options allow it. */
  readonly objections?: readonly Objection[];
}

export interface ChangeOptions {
  /** The field of a keystroke. The change must be made from `startOf` that field. */
  readonly typedIn?: unknown;
  /** The schedule of the project to turn to. */
  readonly select?: number;
  /** The paths whose clash with the disk it settles. */
  readonly settles?: readonly string[];
  /** The user has seen its objections, and wants it all the same. */
  readonly isAllowed?: boolean;
}

export const isTypingIn = ({ run }: WorkingCopy, field: unknown): boolean =>
  run !== null && run.field === field && !run.isFinished;

function runIn(field: unknown): TypingRun {
  const copy = useWorkingCopy.getState();
  if (copy.run && isTypingIn(copy, field)) return copy.run;
  // A start that held the run before it would keep every earlier tree in memory.
  return { field, start: { ...copy, run: null }, madeAt: whereabouts(), isFinished: false };
}

/** What a keystroke in this field is made from: the working copy before the first of its run. */
export const startOf = (field: unknown): WorkingCopy => runIn(field).start;

export const withTexts = (
  tree: ModuleTree,
  changes: readonly TextChange[],
  side: 'before' | 'after',
): ModuleTree =>
  perform(tree, (editor) => changes.forEach((change) => editor.write(change.path, change[side])));

function resultOf(
  start: WorkingCopy,
  { file, changes, tree }: WorkspaceChange,
): Pick<WorkingCopy, 'file' | 'tree'> {
  // A plan may have waited in a dialog while a file changed on disk.
  const stale = changes.find(({ path, before }) => before !== (start.tree.source.files.get(path) ?? null));
  if (stale) throw new UserError(`${stale.path} has changed meanwhile, so nothing was done. Try again.`);
  return {
    file: file === undefined ? start.file : file,
    tree: changes.length === 0 ? start.tree : (tree ?? withTexts(start.tree, changes, 'after')),
  };
}

/** The one way in for every change that the user makes. It makes one undoable step, or throws and changes nothing. */
export function applyChange(
  change: WorkspaceChange,
  { typedIn, select, settles = [], isAllowed = false }: ChangeOptions = {},
): void {
  const { objections = [] } = change;
  if (objections.length > 0 && !isAllowed)
    throw new UserError(`Nothing was changed. ${objectionsInWords(objections)}`);
  const asked = change.asked?.() ?? [];
  const run = runIn(typedIn);
  const { start, madeAt } = run;
  const { file, tree } = resultOf(start, change);
  const project = file === start.file ? null : { before: start.file, after: file };
  const settled = start.conflicts.filter((path) => settles.includes(path));
  const { past, future } =
    project || tree !== start.tree
      ? withStep(start, { project, changes: change.changes, asked, settled, madeAt, select })
      : start;
  const conflicts =
    settled.length > 0 ? start.conflicts.filter((path) => !settled.includes(path)) : start.conflicts;
  useWorkingCopy.setState({ file, tree, conflicts, past, future, run: typedIn === undefined ? null : run });
  if (select !== undefined) useUi.setState({ selected: select, codeKey: null });
  selectWithin(file);
}

/**
 * One keystroke. If it is refused, the files go back to how they were before its run, and the refusal is thrown.
 * So no half-typed name or emptied field leaves a trace.
 */
export function typeChange(field: unknown, make: (start: WorkingCopy) => WorkspaceChange): void {
  try {
    applyChange(make(startOf(field)), { typedIn: field });
  } catch (error) {
    applyChange({ changes: [] }, { typedIn: field });
    throw error;
  }
}

export function finishRun(): void {
  const { run } = useWorkingCopy.getState();
  if (run && !run.isFinished) useWorkingCopy.setState({ run: { ...run, isFinished: true } });
}
