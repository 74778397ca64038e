import { scheduleIndexOf } from '../../checks/check';
import type { Member } from '../../programme/programme';
import type { ProjectFile, ScheduleEntry } from '../../project/schema';
import type { UserError } from '../../support/user-error';
import type { Instant } from '../../time/calendar';
import { applicableTo } from './applicable';
import { duplicateCode, removeCode } from './edit-code';
import { notesOnCopies } from './notes';
import { inPlaceOf } from './project';
import type { Rewrite } from './rewrite';
import { noLongerThere, type EditSession } from './session';
import { editCodes } from './together';
import { verdictOn, type Subject, type Verdict } from './verdict';
import { entryToEdit } from './wanted';

/** What is asked of one schedule. Without a rewrite it is passed over, or needs no change. */
export interface ScheduleRequest {
  readonly member: Subject;
  readonly rewrite: Rewrite | undefined;
  /** Why all or a part of what the user typed does not apply to it. */
  readonly reason?: string;
}

/** As the project file spells it, wherever it is written. */
export function entryOf({ schedule, code }: Subject, file: ProjectFile | null): ScheduleEntry {
  const entry = code ? entryToEdit(code) : file?.schedules[scheduleIndexOf(schedule.origin) ?? -1];
  if (entry) return entry;
  throw noLongerThere();
}

/** The same `FIELD=VALUE` assignments, for each of the schedules that they make sense for. */
export function forEachOf(
  members: readonly Member[],
  assignments: readonly string[],
  file: ProjectFile | null,
  now: Instant,
): ScheduleRequest[] {
  return members.map((member) => {
    const { values, actions, reason } = applicableTo(member, entryOf(member, file), assignments, now);
    return {
      member,
      reason,
      rewrite: values.length + actions.length > 0 ? { kind: 'set', values, actions } : undefined,
    };
  });
}

/** Takes the steps in the code, and gives the project's entries that take the place of others, by position. */
export function rewriteSchedules(
  session: EditSession,
  requests: readonly ScheduleRequest[],
): { verdicts: Verdict[]; entries: Map<number, ScheduleEntry[]> } {
  const { source, now } = session;
  const entries = new Map<number, ScheduleEntry[]>();
  const refusals = editCodes(
    session,
    requests.flatMap(({ member: { code }, rewrite }) =>
      code && rewrite?.kind === 'set' ? { code, asked: rewrite } : [],
    ),
  );
  const failureOf = (member: Subject, rewrite: Rewrite): UserError | undefined => {
    const { schedule, code } = member;
    if (code && rewrite.kind === 'set') return refusals.get(code.key);
    return session.attempt(() => {
      if (!code)
        entries.set(
          scheduleIndexOf(schedule.origin) ?? -1,
          inPlaceOf(entryOf(member, session.file), rewrite, now),
        );
      else if (rewrite.kind === 'duplicate') duplicateCode(session, code, rewrite.name);
      else removeCode(session, code);
    });
  };
  const verdicts = requests.map(({ member, rewrite, reason = '' }): Verdict =>
    rewrite
      ? verdictOn(member, failureOf(member, rewrite), reason)
      : { member, state: reason ? 'passed' : 'same', reason },
  );
  if (session.source !== source) {
    const reached = new Set(session.movedSince(source).map(({ key }) => key));
    session.note(
      ...requests.flatMap(({ member: { code }, rewrite }) =>
        code && rewrite && !refusals.has(code.key)
          ? notesOnCopies(code, rewrite, session.inCode.schedules, reached, now)
          : [],
      ),
    );
  }
  return { verdicts, entries };
}
