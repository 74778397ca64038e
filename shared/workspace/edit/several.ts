import { scheduleIndexOf } from '../../checks/check';
import type { CodeSchedule } from '../../code/code-schedule';
import type { Member } from '../../programme/programme';
import type { ScheduleEntry } from '../../project/schema';
import { differences } from '../../schedule/fields/compare';
import { asRefusal, UserError, type Refusal } from '../../support/user-error';
import { listInWords } from '../../support/words';
import type { Instant } from '../../time/calendar';
import { applicableTo } from './applicable';
import { editCode } from './edit-code';
import { inPlaceOf, notesOnEdit } from './project';
import { EditSession, type RewritePlan } from './session';
import { entryToEdit } from './wanted';
import type { Writings } from './writings';

/** Its reason says why it was refused, or why all or a part of the edit does not apply to it. */
export interface Verdict extends Refusal {
  readonly member: Member;
  readonly state: 'changed' | 'same' | 'passed' | 'refused';
}

export const verdictWords: Readonly<Record<Verdict['state'], string>> = {
  changed: 'To change',
  same: 'Nothing to change',
  passed: 'Passed over',
  refused: 'Cannot be changed',
};

/** The changes leave out those that were refused. */
export interface SeveralPlan extends RewritePlan {
  readonly verdicts: readonly Verdict[];
}

interface MemberEdit extends ReturnType<typeof applicableTo> {
  readonly member: Member;
  readonly entry: ScheduleEntry;
}

/** The same `FIELD=VALUE` assignments, made to each of some schedules. It writes nothing. */
export function planSeveral(
  writings: Writings,
  chosen: readonly Member[],
  assignments: readonly string[],
  now: Instant,
): SeveralPlan {
  const { file } = writings;
  const session = new EditSession(writings, now);
  const entries = [...(file?.schedules ?? [])];
  /** Each schedule in code as it was just after its own edit. */
  const results: CodeSchedule[] = [];

  const edits = chosen.map((member): MemberEdit => {
    const { schedule, code } = member;
    const entry = code ? entryToEdit(code) : file?.schedules[scheduleIndexOf(schedule.origin) ?? -1];
    if (!entry) throw new UserError(`${schedule.name} is no longer in the project.`);
    return { member, entry, ...applicableTo(member, entry, assignments, now) };
  });

  const setValues = ({ member: { schedule, code }, entry, values, actions }: MemberEdit): void => {
    // A shared value that an earlier schedule has changed is found as it is wanted, and is left alone.
    if (code) results.push(editCode(session, code, { values, actions }));
    else
      entries.splice(
        scheduleIndexOf(schedule.origin) ?? -1,
        1,
        ...inPlaceOf(entry, { kind: 'set', values, actions }, now),
      );
  };

  const verdicts = edits.map((edit): Verdict => {
    const { member, values, actions, reason } = edit;
    if (values.length + actions.length === 0) return { member, state: reason ? 'passed' : 'same', reason };
    const refused = session.attempt(() => setValues(edit));
    return refused
      ? { member, state: 'refused', ...asRefusal(refused) }
      : { member, state: 'changed', reason };
  });

  for (const code of results) {
    const undone = differences(code.schedule, session.current(code).schedule);
    if (undone.length > 0)
      throw new UserError(
        `${code.schedule.name} shares ${listInWords(undone)} with another, which needs a different value there. Change them in the code.`,
      );
  }
  const plan = session.plan();
  if (!file || !plan.file || entries.every((entry, index) => entry === file.schedules[index]))
    return { ...plan, verdicts };
  const edited = { ...plan.file, schedules: entries };
  const notes = notesOnEdit(file, edited, now).map(({ schedule, message }) =>
    schedule ? `${schedule}: ${message}` : message,
  );
  return { ...plan, notes: [...plan.notes, ...notes], file: edited, verdicts };
}
