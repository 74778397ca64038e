import type { Fix } from '../../../shared/diagnostics/finding';
import { describeRefusal } from '../../../shared/support/user-error';
import { firstLines } from '../../../shared/support/words';
import { requestFor } from '../../../shared/workspace/edit/fix-request';
import { withState } from '../../../shared/workspace/edit/verdict';
import { tell, telling, useUi } from '../ui';
import { codeTools } from '../workspace/code-tools';
import { workspaceNow } from '../workspace/loaded';
import { applyOrAsk } from './objections';
import { catchUp } from './pause';
import { briefNotes } from './plan-notes';
import { applyFix } from './values';

const mostRefusals = 3;

/** One undoable step, which may reach many schedules of the project and of the code. */
export function applyGroupFix(fix: Fix): void {
  if (fix.edits.every(({ origin }) => origin.kind === 'project')) return applyFix(fix);
  telling(() => {
    catchUp();
    const workspace = workspaceNow();
    applyOrAsk(
      codeTools().edit(workspace, requestFor(workspace, fix.edits), useUi.getState().now),
      (edited) => {
        const refusals = withState('refused', edited).map(
          (each) => `${each.member.schedule.name} was not changed. ${describeRefusal(each)}`,
        );
        const done =
          withState('changed', edited).length > 0 ? ['The code is changed. Undo takes it back.'] : [];
        const lines = [...firstLines(refusals, mostRefusals), ...done, ...briefNotes(edited.notes)];
        tell(refusals.length > 0 ? 'error' : 'info', lines.join('\n'));
      },
    );
  });
}
