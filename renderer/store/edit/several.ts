import type { Member } from '../../../shared/programme/programme';
import { UserError } from '../../../shared/support/user-error';
import { counted } from '../../../shared/support/words';
import { planSeveral, type SeveralPlan } from '../../../shared/workspace/edit/several';
import { tell, useUi } from '../ui';
import { applyPlan, writingsNow } from './code-edits';

/** The plan's file is null unless it has changed. */
export function planForSeveral(chosen: readonly Member[], assignment: string): SeveralPlan {
  const writings = writingsNow();
  const plan = planSeveral(writings, chosen, [assignment], useUi.getState().now);
  return plan.file === writings.file ? { ...plan, file: null } : plan;
}

/** One undoable step, over the project and the code. */
export function applySeveral(plan: SeveralPlan, mayMoveOthers: boolean): void {
  const count = (wanted: string): number => plan.verdicts.filter(({ state }) => state === wanted).length;
  if (count('changed') === 0) throw new UserError('This would change none of the chosen schedules.');
  if (plan.alsoMoves.length > 0 && !mayMoveOthers)
    throw new UserError('Other schedules share this value. Choose them as well, or tick “Change them too”.');
  applyPlan(plan);
  const left = count('refused') > 0 ? ` ${count('refused')} could not be changed.` : '';
  tell(
    'info',
    `Changed ${counted(count('changed') + plan.alsoMoves.length, 'schedule')}.${left} Undo takes it back.`,
  );
}
