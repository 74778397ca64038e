import type { CodeSchedule } from '../../../code/code-schedule';
import { layoutOf } from '../../../code/dialects/layouts';
import { startOf } from '../../../code/read/copies';
import { whyStartIsStuck } from '../../../code/read/stuck-start';
import { firstOfSubstance, otherResourcesChanged, schedulesMoved } from '../../../code/write/effects';
import { differences } from '../../../code/write/facets';
import { refusal, Subject } from '../../../code/write/revision';
import { requireResult } from '../../../code/write/verify';
import { writeSchedule } from '../../../code/write/write';
import { together } from '../../../modules/tree/draft';
import { startDue, type DueStart } from '../../../schedule/due-start';
import { known } from '../../../schedule/field';
import type { Schedule } from '../../../schedule/model';
import { describeDueStart, whatAPauseRestsOn } from '../../../schedule/pause-words';
import { timingOf, unmoved, type Timing } from '../../../schedule/timing';
import type { JsonPath } from '../../../support/json';
import { UserError } from '../../../support/user-error';
import { dayOf, minuteOfDay, type Instant, type WallTime } from '../../../time/calendar';
import { isoWallTime, spacedWallTime } from '../../../time/format';
import { noteOnReplacing } from '../notes';
import type { Steps } from '../steps';
import { keep } from './keep';
import { dropOwnValue, giveOwnValue } from './own-value';
import { replaceOnNewStart } from './replace-schedule';

// Carries out a pause in the user's own code, or takes one back: the start moves, and nothing else.

export interface Move extends DueStart {
  readonly code: CodeSchedule;
  /** Before the move. */
  readonly timing: Timing;
}

class SharedStart extends UserError {}

const startPathOf = ({ dialect, found }: CodeSchedule): JsonPath => layoutOf(dialect, found.type).start;

/** Undefined if the start is right as it is. `code` is with its project. */
export function moveFor(
  code: CodeSchedule,
  now: Instant,
  timing: Timing | null = timingOf(code.schedule),
): Move | undefined {
  const due = timing && !code.start.movesItself && startDue(timing, now);
  return due ? { ...due, code, timing } : undefined;
}

function startingAt(schedule: Schedule, start: WallTime): Schedule {
  const { origin } = schedule.startDate;
  return {
    ...schedule,
    startDate: known(dayOf(start), origin),
    timeOfDay: known(minuteOfDay(start), origin),
  };
}

/** It keeps the rule's runs, so it is not put to the checks of an edit: a start after the last run is meant. */
export function writeStart(steps: Steps, code: CodeSchedule, start: WallTime): void {
  steps.change(code, (revision) => {
    const subject = new Subject(revision, revision.original);
    const wanted = startingAt(subject.current.schedule, start);
    writeSchedule(subject, wanted, steps.now);
    requireResult(revision.original, subject.current, wanted);
  });
}

/** Update Manager's start is one plain text, so all can be written before the code is read again. */
function writeAtOnce(steps: Steps, moves: readonly Move[]): void {
  const writes = moves.map(({ code, start }) => ({ was: steps.current(code), start }));
  const operations = writes.map(({ was, start }) =>
    was.found.assign(startPathOf(was), spacedWallTime(start)),
  );
  steps.changeAll(
    writes.map(({ was }) => was),
    together(operations),
  );
  for (const { was, start } of writes)
    requireResult(was, steps.current(was), startingAt(was.schedule, start));
}

/** One by one, each start would have its whole root read again. */
function writeStarts(steps: Steps, moves: readonly Move[]): void {
  const isPlain = ({ code }: Move): boolean =>
    code.schedule.kind === 'update-manager' && code.root.language === 'terraform';
  const plain = moves.filter(isPlain);
  const isDone = plain.length > 1 && !steps.attempt(() => writeAtOnce(steps, plain));
  for (const move of moves) if (!isDone || !isPlain(move)) writeStart(steps, move.code, move.start);
}

function record(steps: Steps, { code, timing, start }: Move, varFile?: string): void {
  const from = unmoved(timing).start;
  const movedStart = from === start ? undefined : { from: isoWallTime(from), to: isoWallTime(start) };
  keep(steps, code, { movedStart }, varFile);
}

function shared(code: CodeSchedule, other: string): UserError {
  const reason = `${code.schedule.name} shares its start with ${other}, which must not move. Make the start an input, and give each its own.`;
  return new SharedStart(refusal(code.found.placeOf(startPathOf(code)), reason).message);
}

/** Runs `write`, and refuses if that moves anything that is not due to the start that it gets. */
function alone(steps: Steps, moves: readonly Move[], write: () => void): void {
  const { source, now } = steps;
  const roots = [...new Map(moves.map(({ code }) => [code.root.path, code])).values()];
  const before = roots.map((code) => steps.elsewhere(code));
  write();
  const [first] = moves;
  const wanted = new Map(moves.map(({ code, start }) => [code.key, start]));
  const stranger = steps.movedSince(source).find((code) => wanted.get(code.key) !== startOf(code));
  if (first && stranger) throw shared(first.code, stranger.schedule.name);

  const own = moves.flatMap((move) => [move.code, steps.current(move.code)]);
  const twins = roots.flatMap((code, index) => {
    const { changed } = otherResourcesChanged([source, steps.source], steps.inputsOf, code.root, own);
    const bystander = firstOfSubstance(changed);
    if (bystander) throw shared(code, bystander);
    return steps.elsewhere(code).flatMap(({ varFile, schedules }, at) => {
      const old = before[index]?.[at]?.schedules ?? [];
      return schedulesMoved(old, schedules).map((after) => {
        const was = old.find(({ key }) => key === after.key);
        const move = was && varFile !== undefined ? moveFor(was, now) : undefined;
        // Each Automation schedule needs more than its start, which only its own environment can give it.
        if (move && move.start === startOf(after) && was?.dialect !== 'azurerm-automation')
          return { move, varFile };
        throw shared(
          code,
          varFile === undefined
            ? 'the other environments of its root'
            : `${after.schedule.name} of ${varFile}`,
        );
      });
    });
  });
  for (const { move, varFile } of twins) {
    const { root, schedule } = move.code;
    // Where no environment was chosen, the schedule's own entry holds for it in all of them.
    const isSame = moves.some(
      ({ code }) => code.root.path === root.path && code.schedule.name === schedule.name,
    );
    if (isSame && steps.inputsOf(root.path).varFiles.length === 0) continue;
    record(steps, move, varFile);
    steps.note(
      `${move.code.schedule.name} of ${varFile} shares the start, and is due to the same one. Apply that environment too.`,
    );
  }
}

function conclude(steps: Steps, move: Move): void {
  const { code, timing, start, pause } = move;
  record(steps, move);
  const [from, to] = [timing.start, start].map(spacedWallTime);
  steps.note(
    `The start of ${code.schedule.name} moves from ${from} ${pause ? '' : 'back '}to ${to}. ${describeDueStart(move, timing, steps.now)}`,
  );
  if (code.dialect === 'azurerm-automation') {
    replaceOnNewStart(steps, code);
    steps.note(noteOnReplacing(steps.current(code)));
  }
  if (pause) steps.note(whatAPauseRestsOn);
}

function requireMovable({ code }: Move): void {
  const stuck = whyStartIsStuck(code);
  if (stuck)
    throw refusal(code.found.placeOf([]), `The start of ${code.schedule.name} cannot be moved. ${stuck}`);
}

/** A start that comes back to the shared one needs no value of its own any more. */
function rejoin(steps: Steps, { code, pause }: Move): void {
  if (pause) return;
  const { schedule } = steps.current(code);
  steps.attempt(() => {
    steps.prepare(code, (revision) => dropOwnValue(revision, startPathOf(code)));
    if (differences(schedule, steps.current(code).schedule).length > 0)
      throw new UserError('It differs from the shared start.');
  });
}

/** Moves them as one, so that a start which they share stays shared. It refuses if any other would move. */
export function moveTogether(steps: Steps, moves: readonly Move[]): void {
  moves.forEach(requireMovable);
  alone(steps, moves, () => writeStarts(steps, moves));
  for (const move of moves) {
    if (startOf(steps.current(move.code)) !== move.start)
      throw new SharedStart(
        `${move.code.schedule.name} shares its start with a schedule that needs another.`,
      );
    rejoin(steps, move);
    conclude(steps, move);
  }
}

/** Moves one start. If others share it, this schedule gets a value of its own. */
export function moveStart(steps: Steps, move: Move): void {
  const failure = steps.attempt(() => moveTogether(steps, [move]));
  if (!failure) return;
  if (!(failure instanceof SharedStart)) throw failure;
  const again = steps.attempt(() => {
    steps.prepare(move.code, (revision) => giveOwnValue(revision, startPathOf(move.code), false));
    moveTogether(steps, [move]);
  });
  if (again)
    throw again instanceof SharedStart || move.code.dialect === 'azurerm-automation' ? again : failure;
}
