import { keptKey } from '../../../shared/code/read/kept';
import type { Edit } from '../../../shared/diagnostics/finding';
import { inProject } from '../../../shared/diagnostics/origin';
import { changesBetween } from '../../../shared/modules/tree/editor';
import type { ModuleTree } from '../../../shared/modules/tree/tree';
import { startsOf } from '../../../shared/programme/start-in-code';
import { applyEdits } from '../../../shared/project/edit';
import { describeRefusal, UserError } from '../../../shared/support/user-error';
import type { Edited } from '../../../shared/workspace/edit/edit';
import { withState } from '../../../shared/workspace/edit/verdict';
import type { Workspace } from '../../../shared/workspace/workspace';
import { tell, telling, useUi } from '../ui';
import { applyChange, startOf, withTexts } from '../workspace/change';
import { codeTools } from '../workspace/code-tools';
import { workspaceNow } from '../workspace/loaded';
import { projectToEdit, useWorkingCopy } from '../workspace/working-copy';
import { catchUp } from './pause';
import { briefNotes } from './plan-notes';
import { editProject } from './project';

/** Edits of the freezes in a row all start from the code before the first, so that no passing date leaves a trace in it. A new freeze starts a row. */
interface Row {
  readonly before: Workspace;
  readonly tree: ModuleTree;
  readonly hasMoved: boolean;
  /** The row goes on while these stay as they are. */
  readonly marks: readonly unknown[];
}

let last: Row | undefined;

function marksNow(): unknown[] {
  const { file, tree, built, storedProject, storedCode } = useWorkingCopy.getState();
  return [tree, built, JSON.stringify([file?.roots, file?.[keptKey]]), storedProject, storedCode];
}

function report(edited: Edited, hadMoved: boolean): void {
  const moved = withState('changed', edited).flatMap(({ member }) => member.code ?? []);
  const refusals = withState('refused', edited).map(
    (each) => `${each.member.schedule.name} was not changed. ${describeRefusal(each)}`,
  );
  const done = moved.length > 0 ? [`Moved the ${startsOf(moved)} in the code. Undo takes it back.`] : [];
  const lines = [...refusals, ...done, ...briefNotes(edited.notes)];
  if (lines.length > 0) tell(refusals.length > 0 ? 'error' : 'info', lines.join('\n'));
  else if (hadMoved) tell('info', 'The start dates in the code are back as they were.');
}

function editWithCode(edits: readonly Edit[], typedIn: string | undefined): void {
  const present = projectToEdit(useWorkingCopy.getState());
  if (!present)
    throw new UserError('Freezes are saved in patchwindow.json, which has an error. Fix the file first.');
  const isAdding = (applyEdits(present, edits).freezes?.length ?? 0) > (present.freezes?.length ?? 0);
  const row = !isAdding && marksNow().every((mark, index) => mark === last?.marks[index]) ? last : undefined;
  const { before, tree } = row ?? { before: workspaceNow(), tree: useWorkingCopy.getState().tree };
  const file = applyEdits(present, [
    ...edits,
    { origin: inProject(keptKey), value: before.contents.file?.[keptKey] },
  ]);
  const edited = codeTools().edit(before, { kind: 'project', file }, useUi.getState().now);
  const moved = withTexts(tree, edited.changes, 'after');
  const changes = changesBetween(startOf(typedIn).tree.source.files, moved.source.files);
  applyChange({ ...edited, changes, tree: moved }, { typedIn });
  last = { before, tree, hasMoved: edited.changes.length > 0, marks: marksNow() };
  report(edited, row?.hasMoved ?? false);
}

/**
 * Makes these edits of the freezes, and moves or brings back every start in the code that is then due. It is one
 * undoable step, which keystrokes in one field share.
 */
export function editFreezes(edits: readonly Edit[], typedIn?: string): void {
  catchUp();
  if (workspaceNow().inCode.schedules.length === 0) editProject(edits, typedIn);
  else telling(() => editWithCode(edits, typedIn));
}
