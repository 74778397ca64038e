import { type CodeSchedule } from '../../code/code-schedule';
import { isExtraRun } from '../../code/read/copies';
import { keptEnvironmentOf } from '../../code/read/kept';
import { schedulesMoved } from '../../code/write/effects';
import type { Datum } from '../../evaluate/datum';
import { isDatumList, isDatumObject } from '../../evaluate/datum-paths';
import type { Source } from '../../modules/tree/tree';
import { ringOriginInCode } from '../../programme/rings/edit';
import type { InCodeEntry } from '../../project/schema';
import { differences } from '../../schedule/fields/compare';
import { scheduleFields, timesRuns, type EntryKey, type FieldWhere } from '../../schedule/fields/table';
import { refusal, UserError } from '../../support/user-error';
import { listInWords } from '../../support/words';
import { changesRuns, changesTiming, isKeptInProject, type FieldValue, type ScheduleEdit } from './rewrite';
import { ringsAfterRename } from './ring-of';
import { dropOutWhenOver, withoutDropOut } from './runs/drop-out';
import { keepSkips, mindAutomationStart, moveAfterEdit } from './runs/edit-dates';
import { editRuns } from './runs/edit-runs';
import { mindCopies, removeCopy } from './runs/extra-runs';
import { forget, isAnotherThan, keep } from './runs/keep';
import { moveFor, moveStart, type StartMove } from './runs/move-start';
import { Misfits, type EditSession } from './session';

// An edit of schedules in code: their values, what the project file keeps about them, and all that follows.

/** The project file knows a schedule by its name. */
function followRename(
  session: EditSession,
  was: CodeSchedule,
  kept: Partial<InCodeEntry>,
  code: CodeSchedule,
): void {
  const [from, to] = [was.schedule.name, code.schedule.name];
  const names = session.everySchedule.map(({ schedule }) => schedule.name);
  // Code that was not read may have another schedule of the old name.
  session.editProject(
    ringsAfterRename(session.file?.ringOf, from, to, session.isPartial ? [...names, from] : names),
  );
  const environment = keptEnvironmentOf(code, session.home);
  if (environment !== undefined)
    session.editProject(
      ringsAfterRename(session.file?.ringOf, `${environment}:${from}`, `${environment}:${to}`, []),
    );
  keep(session, code, kept);
}

export interface CodeEdit {
  readonly code: CodeSchedule;
  readonly asked: ScheduleEdit;
}

/** What goes into the code. The start is moved last, once the pauses are known. */
const writtenPartOf = ({ values, actions = [] }: ScheduleEdit): Required<ScheduleEdit> => ({
  values: values.filter((value) => !isKeptInProject(value)),
  actions: actions.filter((action) => action !== 'moveStart'),
});

/** Gives each schedule that was written, by the key that it had. */
function writeValues(session: EditSession, edits: readonly CodeEdit[]): Map<string, CodeSchedule> {
  const jobs = edits.flatMap(({ code, asked }) => {
    const written = writtenPartOf(asked);
    if (written.values.length + written.actions.length === 0) return [];
    const name = written.values.findLast(({ field }) => field[0] === 'name')?.value;
    const was = session.current(code);
    const kept = name !== undefined && name !== was.schedule.name ? forget(session, was) : undefined;
    return { code, rewrite: { ...written, kind: 'set' as const }, was, kept };
  });
  const results = new Map<string, CodeSchedule>();
  const outcomes = session.takeEach(jobs);
  session.note(...[...outcomes.values()].flatMap(({ notes }) => notes));
  for (const [{ was, kept }, { result = was }] of outcomes) {
    if (kept) followRename(session, was, kept, result);
    results.set(was.key, result);
  }
  return results;
}

function keepValues(session: EditSession, code: CodeSchedule, values: readonly FieldValue[]): void {
  const keepers: Record<EntryKey<FieldWhere<'inCode', 'project'>>, ((given: FieldValue) => void) | null> = {
    ring({ value }) {
      const schedules = session.inOtherEnvironments(code).filter(isAnotherThan(session, code));
      session.editProject([
        { origin: ringOriginInCode(session.file, code, { schedules, home: session.home }), value },
      ]);
    },
    applyHours: ({ value }) =>
      keep(session, code, { applyHours: typeof value === 'number' ? value : undefined }),
    // These two change the code as well, so `editRuns` takes them once the rule is written.
    skipRuns: null,
    extraRuns: null,
    movedRuns() {
      throw refusal(code.resource.placeOf([]), 'To move a run, give skipRuns and extraRuns together.');
    },
  };
  for (const [key, keeper] of Object.entries(keepers))
    for (const given of values) if (given.field[0] === key) keeper?.(given);
}

/** A start that was due before the edit, and cannot be moved, stands in no edit's way. */
function carryOut(session: EditSession, move: StartMove | undefined, isAskedFor: boolean): void {
  const failure = move && session.attempt(() => moveStart(session, move));
  if (!failure) return;
  if (isAskedFor || move.timing.unmovedStart !== undefined) throw failure;
  session.note(`A pause is due, and is not carried out. ${failure.message}`);
}

/** The other schedules whose dates an edit has changed through a shared value, as they were before it. */
function redated(session: EditSession, source: Source, edited: ReadonlySet<string>): CodeSchedule[] {
  const { before, after } = session.comparedWith(source);
  const others = new Map(before.filter(({ key }) => !edited.has(key)).map((code) => [code.key, code]));
  return schedulesMoved(before, after).flatMap(({ key, schedule }) => {
    const was = others.get(key);
    return was && differences(was.schedule, schedule).some((name) => timesRuns(scheduleFields[name]))
      ? [session.withProject(was)]
      : [];
  });
}

/** `was` is the schedule before the edit, with its project. */
function settleRuns(session: EditSession, was: CodeSchedule, code: CodeSchedule, asked: ScheduleEdit): void {
  const { values, actions = [] } = asked;
  const isRedated = changesTiming(writtenPartOf(asked));
  if (isRedated) keepSkips(session, was);
  const isAskedFor = values.some(changesRuns) || actions.includes('moveStart');
  const moveDueStart = (): void =>
    carryOut(
      session,
      isRedated ? moveAfterEdit(session, was) : moveFor(session.held(code), session.now),
      isAskedFor,
    );
  if (values.some(changesRuns)) editRuns(session, code, values.filter(changesRuns), moveDueStart);
  else if (isRedated || isAskedFor || values.some(isKeptInProject)) moveDueStart();
  if (isRedated) mindAutomationStart(session, was);
}

/** One is refused with its reason. Among several, all that are refused are named as misfits. */
export function forEach<Edit extends CodeEdit>(
  session: EditSession,
  edits: readonly Edit[],
  step: (edit: Edit) => void,
): void {
  if (edits.length === 1) return edits.forEach(step);
  const refused = edits.filter((edit) => session.attempt(() => step(edit)));
  if (refused.length > 0) throw new Misfits(refused.map(({ code }) => code.key));
}

function repeatsIn({ resource, attached }: CodeSchedule): number {
  const count = (datum: Datum): number => {
    if (!isDatumList(datum) && !isDatumObject(datum)) return 0;
    const own = isDatumList(datum) ? datum.length - new Set(datum).size : 0;
    return Object.values(datum).reduce<number>((sum, inner) => sum + count(inner), own);
  };
  return [resource, ...attached.map((each) => each.resource)].reduce((sum, { body }) => sum + count(body), 0);
}

/** Each schedule is one reading, in one environment. Gives them as they are afterwards. */
export function editReadings(session: EditSession, given: readonly CodeEdit[]): CodeSchedule[] {
  const edits = given.map(({ code, asked }) => ({
    code: withoutDropOut(session, code),
    asked,
    dropsOut: code.schedule.dropsOut,
  }));
  const { source } = session;
  session.touch(edits.map(({ code }) => code));
  const begun = edits.map((edit) => ({ ...edit, held: session.held(edit.code) }));
  const written = writeValues(session, edits);
  const done = begun.map((edit) => ({ ...edit, result: written.get(edit.code.key) ?? edit.code }));
  const keys = new Set(done.map(({ result }) => result.key));
  forEach(session, done, ({ code, held, result, asked }) => {
    if (written.has(code.key)) requireAsEdited(session, result);
    // Each has planned its steps without the others', so a list that builds on a shared one can get an item twice.
    if (edits.length > 1 && repeatsIn(result) > repeatsIn(held)) throw new Misfits([code.key]);
    keepValues(session, result, asked.values);
  });
  if (written.size > 0 && session.inCode.schedules.some(isExtraRun)) mindCopies(session, source, keys);

  const others = edits.some(({ asked }) => changesTiming(writtenPartOf(asked)))
    ? redated(session, source, keys)
    : [];
  // A name can be part of the key.
  forEach(session, done, ({ held, result, asked }) =>
    settleRuns(session, { ...held, key: result.key }, result, asked),
  );
  for (const other of others) {
    keepSkips(session, other);
    carryOut(session, moveAfterEdit(session, other), false);
    mindAutomationStart(session, other);
  }
  return done.map(({ result, dropsOut }) =>
    dropsOut ? dropOutWhenOver(session, result) : session.current(result),
  );
}

/** Two schedules that share a value cannot be given different ones. `edited` is one just after its own edit. */
export function requireAsEdited(session: EditSession, edited: CodeSchedule): void {
  const { schedule } = session.current(edited);
  const undone = schedule === edited.schedule ? [] : differences(edited.schedule, schedule);
  if (undone.length > 0)
    throw new UserError(
      `${edited.schedule.name} shares ${listInWords(undone)} with another, which needs a different value there. Change them in the code.`,
    );
}

export function removeCode(session: EditSession, listed: CodeSchedule): void {
  session.inEach(listed, (code) => {
    if (isExtraRun(code)) return removeCopy(session, code);
    forget(session, session.current(code));
    session.note(...session.take(code, { kind: 'remove' }).notes);
  });
}

export function duplicateCode(session: EditSession, listed: CodeSchedule, name: string): void {
  const duplicate = (given: CodeSchedule): void => {
    const code = withoutDropOut(session, given);
    session.note(...session.take(code, { kind: 'duplicate', name }).notes);
    if (given.schedule.dropsOut) dropOutWhenOver(session, code);
  };
  session.inEach(listed, duplicate, (code) =>
    session.beside(code).some(({ schedule }) => schedule.name === name),
  );
}
