import type { Member } from '../../programme/programme';
import { asRefusal, type Refusal, type UserError } from '../../support/user-error';

/** A schedule of the project or of the code. */
export type Subject = Pick<Member, 'schedule' | 'code'>;

/** What an edit makes of one schedule. The reason says why it was refused, or why all or a part does not apply to it. */
export interface Verdict extends Refusal {
  readonly member: Subject;
  readonly state: 'changed' | 'same' | 'passed' | 'refused';
}

export const verdictWords: Readonly<Record<Verdict['state'], string>> = {
  changed: 'To change',
  same: 'Nothing to change',
  passed: 'Passed over',
  refused: 'Cannot be changed',
};

export const verdictOn = (member: Subject, failure: UserError | undefined, reason = ''): Verdict =>
  failure ? { member, state: 'refused', ...asRefusal(failure) } : { member, state: 'changed', reason };

export const withState = (
  state: Verdict['state'],
  { verdicts }: { readonly verdicts: readonly Verdict[] },
): Verdict[] => verdicts.filter((verdict) => verdict.state === state);
