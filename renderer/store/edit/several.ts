import type { Member } from '../../../shared/programme/programme';
import { UserError } from '../../../shared/support/user-error';
import { counted } from '../../../shared/support/words';
import { edit, type Edited } from '../../../shared/workspace/edit/edit';
import { forEachOf } from '../../../shared/workspace/edit/schedules';
import { withState } from '../../../shared/workspace/edit/verdict';
import { sharersIn } from '../../../shared/workspace/effect/objection';
import { tell, useUi } from '../ui';
import { applyChange } from '../workspace/change';
import { workspaceNow } from '../workspace/loaded';

/** Works the edit out, and changes nothing. */
export function editOfSeveral(chosen: readonly Member[], assignment: string): Edited {
  const [workspace, { now }] = [workspaceNow(), useUi.getState()];
  return edit(
    workspace,
    { kind: 'schedules', each: forEachOf(chosen, [assignment], workspace.contents.file, now) },
    now,
  );
}

/** One undoable step, over the project and the code. */
export function applySeveral(edited: Edited, isAllowed: boolean): void {
  const [changed, refused] = [withState('changed', edited).length, withState('refused', edited).length];
  const sharers = sharersIn(edited.objections).length;
  if (changed === 0) throw new UserError('This would change none of the chosen schedules.');
  if (sharers > 0 && !isAllowed)
    throw new UserError('Other schedules share this value. Choose them as well, or tick “Change them too”.');
  applyChange(edited, { isAllowed });
  const left = refused > 0 ? ` ${refused} could not be changed.` : '';
  tell('info', `Changed ${counted(changed + sharers, 'schedule')}.${left} Undo takes it back.`);
}
