import { keptKey } from '../../../shared/code/read/kept';
import type { Edit } from '../../../shared/diagnostics/finding';
import { inProject } from '../../../shared/diagnostics/origin';
import { changesBetween } from '../../../shared/modules/tree/editor';
import type { ModuleTree } from '../../../shared/modules/tree/tree';
import { startsOf } from '../../../shared/programme/start-in-code';
import { applyEdits } from '../../../shared/project/edit';
import { describeRefusal, UserError } from '../../../shared/support/user-error';
import type { FixPlan } from '../../../shared/workspace/edit/runs/due-starts';
import type { Writings } from '../../../shared/workspace/edit/writings';
import { tell, telling, useUi } from '../ui';
import { applyChange, startOf, withTexts } from '../workspace/change';
import { codeTools } from '../workspace/code-tools';
import { workspaceNow } from '../workspace/loaded';
import { useWorkingCopy } from '../workspace/working-copy';
import { writingsNow } from './code-edits';
import { catchUp } from './pause';
import { briefNotes } from './plan-notes';
import { editProject } from './project';

/** Edits of the freezes in a row all start from the code before the first, so that no passing date leaves a trace in it. */
interface Row {
  readonly before: Writings;
  readonly tree: ModuleTree;
  readonly plan: FixPlan;
  /** The row goes on while these stay as they are. */
  readonly marks: readonly unknown[];
}

let last: Row | undefined;

function marksNow(): unknown[] {
  const { file, tree, built, storedProject, storedCode } = useWorkingCopy.getState();
  return [tree, built, JSON.stringify([file?.roots, file?.[keptKey]]), storedProject, storedCode];
}

function report({ moved, refused, notes }: FixPlan, earlier: FixPlan | undefined): void {
  const refusals = refused.map(
    (each) => `${each.code.schedule.name} was not changed. ${describeRefusal(each)}`,
  );
  const done = moved.length > 0 ? [`Moved the ${startsOf(moved)} in the code. Undo takes it back.`] : [];
  const lines = [...refusals, ...done, ...briefNotes(notes)];
  if (lines.length > 0) tell(refusals.length > 0 ? 'error' : 'info', lines.join('\n'));
  else if (earlier?.moved.length) tell('info', 'The starts in the code are back as they were.');
}

function editWithCode(edits: readonly Edit[], typedIn: string | undefined): void {
  const row = marksNow().every((mark, index) => mark === last?.marks[index]) ? last : undefined;
  const present = writingsNow();
  if (!present.file) throw new UserError('Pauses are kept in patchwindow.json. Mend that first.');
  const { before, tree } = row ?? { before: present, tree: useWorkingCopy.getState().tree };
  const file = applyEdits(present.file, [
    ...edits,
    { origin: inProject(keptKey), value: before.file?.[keptKey] },
  ]);
  const plan = codeTools().planDueStarts({ ...before, file }, useUi.getState().now);
  const moved = withTexts(tree, plan.changes, 'after');
  const changes = changesBetween(startOf(typedIn).tree.source.files, moved.source.files);
  applyChange({ file: plan.file ?? file, changes, tree: moved }, { typedIn });
  last = { before, tree, plan, marks: marksNow() };
  report(plan, row?.plan);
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
