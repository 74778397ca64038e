import type { CodeSchedule } from '../../code/code-schedule';
import { isExtraRun, isBegunCopy } from '../../code/read/copies';
import { schedulesMoved } from '../../code/write/effects';
import { differences } from '../../code/write/facets';
import { refusal } from '../../code/write/revision';
import type { Source } from '../../modules/tree/tree';
import { ringOriginInCode } from '../../programme/rings/edit';
import type { InCodeEntry } from '../../project/schema';
import { changesRuns, changesTiming, isKeptInProject, valueGiven, type FieldValue } from './rewrite';
import { ringsAfterRename } from './ring-of';
import { dropOutWhenOver, withoutDropOut } from './runs/drop-out';
import { keepSkips, mindAutomationStart, moveAfterEdit } from './runs/edit-dates';
import { editRuns } from './runs/edit-runs';
import { mindCopies, removeCopy } from './runs/extra-runs';
import { forget, keep } from './runs/keep';
import { moveFor, moveStart, type Move } from './runs/move-start';
import type { Steps } from './steps';

// One edit of one schedule in code: its values, what the project file keeps about it, and all that follows.

const timingFacets = new Set(['timeZone', 'start', 'localTime', 'end', 'durationMinutes', 'recurrence']);

/** The project file knows a schedule by its name. */
function followRename(steps: Steps, was: CodeSchedule, kept: Partial<InCodeEntry>, code: CodeSchedule): void {
  const [from, to] = [was.schedule.name, code.schedule.name];
  const names = steps.estate.schedules.map(({ key, schedule }) => (key === was.key ? to : schedule.name));
  // Code that was not read may have another schedule of the old name.
  steps.editProject(
    ringsAfterRename(steps.file?.ringOf, from, to, steps.isPartial ? [...names, from] : names),
  );
  keep(steps, code, kept);
}

function writeValues(steps: Steps, code: CodeSchedule, values: readonly FieldValue[]): CodeSchedule {
  const name = values.findLast(({ field }) => field[0] === 'name')?.value;
  const was = steps.current(code);
  const isRenamed = name !== undefined && name !== was.schedule.name;
  const kept = isRenamed ? forget(steps, was) : {};
  const { result = was, notes } = steps.take(code, { kind: 'set', values });
  steps.note(...notes);
  if (isRenamed) followRename(steps, was, kept, result);
  return result;
}

function keepValues(steps: Steps, code: CodeSchedule, values: readonly FieldValue[]): void {
  for (const { field, value } of values) {
    if (field[0] === 'ring')
      steps.editProject([{ origin: ringOriginInCode(steps.file, code.schedule.name), value }]);
    if (field[0] === 'applyHours')
      keep(steps, code, { applyHours: typeof value === 'number' ? value : undefined });
  }
}

/** A start that was due before the edit, and cannot be moved, stands in no edit's way. */
function carryOut(steps: Steps, move: Move | undefined, isAskedFor: boolean): void {
  const failure = move && steps.attempt(() => moveStart(steps, move));
  if (!failure) return;
  if (isAskedFor || move.timing.unmovedStart !== undefined) throw failure;
  steps.note(`A pause is due, and is not carried out. ${failure.message}`);
}

/** The other schedules whose dates an edit has changed through a shared value, as they were before it. */
function redated(steps: Steps, source: Source, edited: CodeSchedule): CodeSchedule[] {
  const { before, after } = steps.comparedWith(source);
  return schedulesMoved(before, after).flatMap(({ key, schedule }) => {
    const was = key === edited.key ? undefined : before.find((code) => code.key === key);
    return was && differences(was.schedule, schedule).some((facet) => timingFacets.has(facet)) ? [was] : [];
  });
}

function edit(steps: Steps, original: CodeSchedule, values: readonly FieldValue[]): CodeSchedule {
  const { source, now } = steps;
  // Even if only the project file changes, the result is checked.
  steps.change(original, () => undefined);
  const held = steps.held(original);
  const written = values.filter((value) => !isKeptInProject(value));
  const code = written.length > 0 ? writeValues(steps, original, written) : steps.current(original);
  // A name can be part of the key.
  const was = { ...held, key: code.key };
  keepValues(steps, code, values);
  if (written.length > 0 && steps.estate.schedules.some(isExtraRun)) mindCopies(steps, source, code);

  const isRedated = written.some(changesTiming);
  const others = isRedated ? redated(steps, source, code).map((other) => steps.withProject(other)) : [];
  if (isRedated) keepSkips(steps, was);
  const isAskedFor = values.some(changesRuns) || valueGiven(values, 'moveStart') === true;
  const moveDueStart = (): void =>
    carryOut(steps, isRedated ? moveAfterEdit(steps, was) : moveFor(steps.held(code), now), isAskedFor);
  if (values.some(changesRuns)) editRuns(steps, code, values.filter(changesRuns), moveDueStart);
  else if (isRedated || values.some(isKeptInProject)) moveDueStart();
  if (isRedated) mindAutomationStart(steps, was);
  steps.aside(() => {
    for (const other of others) {
      keepSkips(steps, other);
      carryOut(steps, moveAfterEdit(steps, other), false);
      mindAutomationStart(steps, other);
    }
  });
  return steps.current(code);
}

/** Gives the schedule as it is afterwards. */
export function editCode(steps: Steps, code: CodeSchedule, values: readonly FieldValue[]): CodeSchedule {
  if (isBegunCopy(code, steps.now))
    throw refusal(
      code.found.placeOf([]),
      `${code.schedule.name} is an extra run whose time has passed, and Azure would refuse any change to it. Remove it, or add another run.`,
    );
  const edited = edit(steps, withoutDropOut(steps, code), values);
  return code.schedule.dropsOut ? dropOutWhenOver(steps, edited) : edited;
}

export function removeCode(steps: Steps, code: CodeSchedule): void {
  if (isExtraRun(code)) return removeCopy(steps, code);
  forget(steps, steps.current(code));
  steps.note(...steps.take(code, { kind: 'remove' }).notes);
}

export function duplicateCode(steps: Steps, given: CodeSchedule, name: string): void {
  const code = withoutDropOut(steps, given);
  steps.note(...steps.take(code, { kind: 'duplicate', name }).notes);
  if (given.schedule.dropsOut) dropOutWhenOver(steps, code);
}
