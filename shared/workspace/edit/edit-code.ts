import type { CodeSchedule } from '../../code/code-schedule';
import { isExtraRun, isBegunCopy } from '../../code/read/copies';
import { keptEnvironmentOf } from '../../code/read/kept';
import { schedulesMoved } from '../../code/write/effects';
import type { Source } from '../../modules/tree/tree';
import { ringOriginInCode } from '../../programme/rings/edit';
import type { InCodeEntry } from '../../project/schema';
import { differences } from '../../schedule/fields/compare';
import { scheduleFields, timesRuns, type EntryKey, type FieldWhere } from '../../schedule/fields/table';
import { refusal } from '../../support/user-error';
import { changesRuns, changesTiming, isKeptInProject, type FieldValue, type ScheduleEdit } from './rewrite';
import { ringsAfterRename } from './ring-of';
import { dropOutWhenOver, withoutDropOut } from './runs/drop-out';
import { keepSkips, mindAutomationStart, moveAfterEdit } from './runs/edit-dates';
import { editRuns } from './runs/edit-runs';
import { mindCopies, removeCopy } from './runs/extra-runs';
import { forget, isAnotherThan, keep } from './runs/keep';
import { moveFor, moveStart, type StartMove } from './runs/move-start';
import type { EditSession } from './session';

// One edit of one schedule in code: its values, what the project file keeps about it, and all that follows.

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

function writeValues(session: EditSession, code: CodeSchedule, written: ScheduleEdit): CodeSchedule {
  const name = written.values.findLast(({ field }) => field[0] === 'name')?.value;
  const was = session.current(code);
  const isRenamed = name !== undefined && name !== was.schedule.name;
  const kept = isRenamed ? forget(session, was) : {};
  const { result = was, notes } = session.take(code, { ...written, kind: 'set' });
  session.note(...notes);
  if (isRenamed) followRename(session, was, kept, result);
  return result;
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
function redated(session: EditSession, source: Source, edited: CodeSchedule): CodeSchedule[] {
  const { before, after } = session.comparedWith(source);
  return schedulesMoved(before, after).flatMap(({ key, schedule }) => {
    const was = key === edited.key ? undefined : before.find((code) => code.key === key);
    return was && differences(was.schedule, schedule).some((name) => timesRuns(scheduleFields[name]))
      ? [was]
      : [];
  });
}

function edit(
  session: EditSession,
  original: CodeSchedule,
  { values, actions = [] }: ScheduleEdit,
): CodeSchedule {
  const { source, now } = session;
  // Even if only the project file changes, the result is checked.
  session.change(original, () => undefined);
  const held = session.held(original);
  const written = {
    values: values.filter((value) => !isKeptInProject(value)),
    // The start is moved last, once the pauses are known.
    actions: actions.filter((action) => action !== 'moveStart'),
  };
  const writes = written.values.length + written.actions.length > 0;
  const code = writes ? writeValues(session, original, written) : session.current(original);
  // A name can be part of the key.
  const was = { ...held, key: code.key };
  keepValues(session, code, values);
  if (writes && session.inCode.schedules.some(isExtraRun)) mindCopies(session, source, code);

  const isRedated = changesTiming(written);
  const others = isRedated ? redated(session, source, code).map((other) => session.withProject(other)) : [];
  if (isRedated) keepSkips(session, was);
  const isAskedFor = values.some(changesRuns) || actions.includes('moveStart');
  const moveDueStart = (): void =>
    carryOut(session, isRedated ? moveAfterEdit(session, was) : moveFor(session.held(code), now), isAskedFor);
  if (values.some(changesRuns)) editRuns(session, code, values.filter(changesRuns), moveDueStart);
  else if (isRedated || isAskedFor || values.some(isKeptInProject)) moveDueStart();
  if (isRedated) mindAutomationStart(session, was);
  session.aside(() => {
    for (const other of others) {
      keepSkips(session, other);
      carryOut(session, moveAfterEdit(session, other), false);
      mindAutomationStart(session, other);
    }
  });
  return session.current(code);
}

/** Gives the schedule as it is afterwards. */
export function editCode(session: EditSession, code: CodeSchedule, asked: ScheduleEdit): CodeSchedule {
  if (isBegunCopy(code, session.now))
    throw refusal(
      code.resource.placeOf([]),
      `${code.schedule.name} is an extra run whose time has passed, and Azure would refuse any change to it. Remove it, or add another run.`,
    );
  return session.inEach(code, (reading) => {
    const edited = edit(session, withoutDropOut(session, reading), asked);
    return reading.schedule.dropsOut ? dropOutWhenOver(session, edited) : edited;
  });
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
