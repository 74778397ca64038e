import type { Instant } from '../../time/calendar';
import { duplicateCode, editCode, removeCode } from './edit-code';
import { notesOnCopies } from './notes';
import type { Rewrite } from './rewrite';
import { noLongerThere, EditSession, type RewritePlan } from './session';
import type { Writings } from './writings';

export { planDueStarts, planFixes, type FixPlan } from './runs/due-starts';
export { whyNotEditable } from '../../code/write/editable';
export type { FieldValue, Rewrite, ScheduleEdit } from './rewrite';
export type { RewritePlan } from './session';

/** Works out the changes to the files, and writes nothing. What cannot be done exactly is refused with a UserError. */
export function planRewrite(writings: Writings, key: string, rewrite: Rewrite, now: Instant): RewritePlan {
  const { schedules } = writings.inCode;
  const original = schedules.find((code) => code.key === key);
  if (!original) throw noLongerThere();
  const session = new EditSession(writings, now);
  if (rewrite.kind === 'set') editCode(session, original, rewrite);
  else if (rewrite.kind === 'remove') removeCode(session, original);
  else duplicateCode(session, original, rewrite.name);
  const plan = session.plan();
  if (plan.changes.length === 0) return plan;
  return {
    ...plan,
    notes: [...plan.notes, ...notesOnCopies(original, rewrite, schedules, plan.alsoMoves, now)],
  };
}
