import { readingsOf, type CodeSchedule } from '../../code/code-schedule';
import { isBegunCopy } from '../../code/read/copies';
import { groupBy } from '../../support/collections';
import { refusal, UserError } from '../../support/user-error';
import { editReadings, forEach, requireAsEdited, type CodeEdit } from './edit-code';
import { Misfits, type EditSession } from './session';

/** A schedule that is listed once for several environments is edited in the first, then in the second, and so on. */
function editListed(session: EditSession, edits: readonly CodeEdit[]): CodeSchedule[] {
  forEach(session, edits, ({ code }) => {
    if (isBegunCopy(code, session.now))
      throw refusal(
        code.resource.placeOf([]),
        `${code.schedule.name} is an extra run whose time has passed, and Azure would refuse any change to it. Remove it, or add another run.`,
      );
  });
  const readings = edits.flatMap(({ code, asked }) =>
    readingsOf(code).map((each, turn) => ({ code: each, asked, turn })),
  );
  const [results = []] = Array.from(groupBy(readings, ({ turn }) => turn).values(), (inTurn) =>
    editReadings(
      session,
      inTurn.filter(({ code, turn }) => turn === 0 || session.isThere(code)),
    ),
  );
  return results;
}

/** Edits the schedules in one pass, and then one by one those that did not fit. Gives the refusals, by key. */
export function editCodes(session: EditSession, edits: readonly CodeEdit[]): Map<string, UserError> {
  const results: CodeSchedule[][] = [];
  const attempt = (some: readonly CodeEdit[]): UserError | undefined =>
    session.attempt(() => results.push(editListed(session, some)));
  let together = edits;
  for (let failure; together.length > 1 && (failure = attempt(together));) {
    const misfits = new Set(failure instanceof Misfits ? failure.keys : []);
    const rest = together.filter(({ code }) => !readingsOf(code).some(({ key }) => misfits.has(key)));
    together = rest.length < together.length ? rest : [];
  }
  const done = new Set(together.length > 1 ? together : []);
  const refusals = new Map<string, UserError>();
  for (const edit of edits) {
    const failure = !done.has(edit) && attempt([edit]);
    if (failure) refusals.set(edit.code.key, failure);
  }
  if (results.length > 1) for (const code of results.flat()) requireAsEdited(session, code);
  return refusals;
}
