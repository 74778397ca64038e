import type { Edit } from '../../shared/diagnostics/finding';
import { applyEdits } from '../../shared/project/edit';
import { UserError } from '../../shared/support/user-error';
import { applyPlan, writingsNow } from './code-edits';
import { codeTools } from './code-tools';
import { keepInProject } from './document';
import { catchUp } from './pause';
import { tell, telling, useUi } from './ui';

/**
 * Makes these edits of the project, such as enforcing a freeze, and moves every start in the code that is then
 * due. It is one undoable step, and says what it did and what it could not do.
 */
export function moveDueStarts(edits: readonly Edit[] = []): void {
  catchUp();
  const writings = writingsNow();
  if (writings.estate.schedules.length === 0) return edits.length > 0 ? keepInProject(edits) : undefined;
  telling(() => {
    if (!writings.file) throw new UserError('Pauses are kept in patchwindow.json. Mend that first.');
    const file = edits.length > 0 ? applyEdits(writings.file, edits) : writings.file;
    const plan = codeTools().planDueStarts({ ...writings, file }, useUi.getState().now);
    applyPlan({ ...plan, file: plan.file === writings.file ? null : plan.file });
    const refusals = plan.refused.map(
      ({ code, reason }) => `${code.schedule.name} was not changed. ${reason}`,
    );
    const done = plan.moved.length > 0 ? [...plan.notes, 'Save to write it, or Undo to take it back.'] : [];
    if (refusals.length + done.length > 0)
      tell(refusals.length > 0 ? 'error' : 'info', [...refusals, ...done].join(' '));
  });
}
