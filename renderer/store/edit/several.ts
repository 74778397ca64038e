import type { Member } from '../../../shared/programme/programme';
import { UserError } from '../../../shared/support/user-error';
import { counted } from '../../../shared/support/words';
import { planSeveral, type SeveralPlan } from '../../../shared/workspace/edit/several';
import { tell, useUi } from '../ui';
import { applyChange } from '../workspace/change';
import { writingsNow } from './code-edits';

export const planForSeveral = (chosen: readonly Member[], assignment: string): SeveralPlan =>
  planSeveral(writingsNow(), chosen, [assignment], useUi.getState().now);

/** One undoable step, over the project and the code. */
export function applySeveral(plan: SeveralPlan, mayMoveOthers: boolean): void {
  const count = (wanted: string): number => plan.verdicts.filter(({ state }) => state === wanted).length;
  if (count('changed') === 0) throw new UserError('This would change none of the chosen schedules.');
  if (plan.alsoMoves.length > 0 && !mayMoveOthers)
    throw new UserError('Other schedules share this value. Choose them as well, or tick “Change them too”.');
  applyChange(plan);
  const left = count('refused') > 0 ? ` ${count('refused')} could not be changed.` : '';
  tell(
    'info',
    `Changed ${counted(count('changed') + plan.alsoMoves.length, 'schedule')}.${left} Undo takes it back.`,
  );
}
