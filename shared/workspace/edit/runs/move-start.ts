import { nameWithEnvironment, type CodeSchedule } from '../../../code/code-schedule';
import { layoutOf } from '../../../code/dialects/layouts';
import { startOf } from '../../../code/read/copies';
import { whyStartIsStuck } from '../../../code/read/stuck-start';
import { firstOfSubstance, otherResourcesChanged, schedulesMoved } from '../../../code/write/effects';
import { EditedSchedule } from '../../../code/write/revision';
import { requireResult } from '../../../code/write/verify';
import { writeSchedule } from '../../../code/write/write';
import { startDue, type DueStart } from '../../../schedule/due-start';
import { known } from '../../../schedule/field';
import { differences } from '../../../schedule/fields/compare';
import type { Schedule } from '../../../schedule/model';
import { describeDueStart, whatAPauseRestsOn } from '../../../schedule/pause-words';
import { timingOf, unmoved, type Timing } from '../../../schedule/timing';
import type { JsonPath } from '../../../support/json';
import { refusal, UserError } from '../../../support/user-error';
import { dayOf, minuteOfDay, type Instant, type WallTime } from '../../../time/calendar';
import { isoWallTime, spacedWallTime } from '../../../time/format';
import { noteOnReplacing } from '../notes';
import type { EditSession } from '../session';
import { keep } from './keep';
import { dropOwnValue, giveOwnValue } from './own-value';
import { replaceOnNewStart } from './replace-schedule';

// Carries out a pause in the user's own code, or takes one back: the start moves, and nothing else.

export interface StartMove extends DueStart {
  readonly code: CodeSchedule;
  /** Before the move. */
  readonly timing: Timing;
}

class SharedStart extends UserError {}

const startPathOf = ({ dialect, resource }: CodeSchedule): JsonPath => layoutOf(dialect, resource.type).start;

/** Undefined if the start is right as it is. `code` is with its project. */
export function moveFor(
  code: CodeSchedule,
  now: Instant,
  timing: Timing | null = timingOf(code.schedule),
): StartMove | undefined {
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
export function writeStarts(session: EditSession, moves: readonly Pick<StartMove, 'code' | 'start'>[]): void {
  const write = (some: typeof moves): void =>
    void session.changeEach(some, (revision, { start }) => {
      const subject = new EditedSchedule(revision, revision.original);
      const wanted = startingAt(subject.current.schedule, start);
      writeSchedule(subject, wanted, session.now);
      requireResult(revision.original, subject.current, wanted);
    });
  if (moves.length === 1 || session.attempt(() => write(moves))) for (const move of moves) write([move]);
}

function record(session: EditSession, { code, timing, start }: StartMove): void {
  const from = unmoved(timing).start;
  const movedStart = from === start ? undefined : { from: isoWallTime(from), to: isoWallTime(start) };
  keep(session, code, { movedStart });
}

function shared(code: CodeSchedule, other: string): UserError {
  const reason = `${code.schedule.name} shares its start with ${other}, which must not move. Make the start an input, and give each its own.`;
  const { file, line } = code.resource.placeOf(startPathOf(code));
  return new SharedStart(reason, { file, line });
}

/** Runs `write`, and refuses if that moves anything that is not due to the start that it gets. */
function alone(session: EditSession, moves: readonly StartMove[], write: () => void): void {
  const { source, now } = session;
  const roots = [...new Map(moves.map(({ code }) => [code.root.key, code])).values()];
  const standIns = roots.map((code) => session.standIns(code));
  write();
  const wanted = new Map(moves.map(({ code, start }) => [code.key, start]));
  const { before } = session.comparedWith(source);
  const strangers = session.movedSince(source).filter((code) => wanted.get(code.key) !== startOf(code));
  const carried = strangers.flatMap((after) => {
    const was = before.find(({ key }) => key === after.key);
    const isElsewhere = roots.some(
      ({ root }) => root.path === after.root.path && root.key !== after.root.key,
    );
    const move = was && isElsewhere ? moveFor(session.withProject(was), now) : undefined;
    // Each Automation schedule needs more than its start, which only a move of its own can give it.
    if (move && move.start === startOf(after) && after.dialect !== 'azurerm-automation') return [move];
    if (moves[0]) throw shared(moves[0].code, nameWithEnvironment(after));
    return [];
  });

  const own = moves.flatMap((move) => [move.code, session.current(move.code)]);
  for (const [index, code] of roots.entries()) {
    const bystander = firstOfSubstance(
      otherResourcesChanged([source, session.source], code.root, own).changed,
    );
    if (bystander) throw shared(code, bystander);
    if (schedulesMoved(standIns[index] ?? [], session.standIns(code)).length > 0)
      throw shared(code, 'the other environments of its root');
  }
  for (const move of carried) {
    session.touch([move.code]);
    record(session, move);
    session.note(
      `${nameWithEnvironment(move.code)} shares the start, and is due to the same one. Apply that environment too.`,
    );
  }
}

function conclude(session: EditSession, move: StartMove): void {
  const { code, timing, start, pause } = move;
  record(session, move);
  const [from, to] = [timing.start, start].map(spacedWallTime);
  session.note(
    `The start of ${code.schedule.name} moves from ${from} ${pause ? '' : 'back '}to ${to}. ${describeDueStart(move, timing, session.now)}`,
  );
  if (code.dialect === 'azurerm-automation') {
    replaceOnNewStart(session, code);
    session.note(noteOnReplacing(session.current(code)));
  }
  if (pause) session.note(whatAPauseRestsOn);
}

function requireMovable({ code }: StartMove): void {
  const stuck = whyStartIsStuck(code);
  if (stuck)
    throw refusal(code.resource.placeOf([]), `The start of ${code.schedule.name} cannot be moved. ${stuck}`);
}

/** A start that comes back to the shared one needs no value of its own any more. */
function rejoin(session: EditSession, { code, pause }: StartMove): void {
  if (pause) return;
  const { schedule } = session.current(code);
  session.attempt(() => {
    session.prepare(code, (revision) => dropOwnValue(revision, startPathOf(code)));
    if (differences(schedule, session.current(code).schedule).length > 0)
      throw new UserError('It differs from the shared start.');
  });
}

/** A schedule that is listed once has one entry in the project file, so its starts must move at one time. */
function movesAlike(session: EditSession, { code, start }: StartMove): StartMove[] {
  const others = session.alikeWith(code).filter((other) => session.isThere(other));
  return others
    .flatMap((other) => moveFor(session.held(other), session.now) ?? [])
    .filter((move) => move.start === start);
}

/** Moves them as one, so that a start which they share stays shared. It refuses if any other would move. */
export function moveTogether(session: EditSession, given: readonly StartMove[]): void {
  const moves = given.flatMap((move) => [move, ...movesAlike(session, move)]);
  moves.forEach(requireMovable);
  alone(session, moves, () => writeStarts(session, moves));
  for (const move of moves) {
    if (startOf(session.current(move.code)) !== move.start)
      throw new SharedStart(
        `${move.code.schedule.name} shares its start with a schedule that needs another.`,
      );
    rejoin(session, move);
    conclude(session, move);
  }
}

/** Moves one start. If others share it, this schedule gets a value of its own. */
export function moveStart(session: EditSession, move: StartMove): void {
  const failure = session.attempt(() => moveTogether(session, [move]));
  if (!failure) return;
  if (!(failure instanceof SharedStart)) throw failure;
  const again = session.attempt(() => {
    session.prepare(move.code, (revision) => giveOwnValue(revision, startPathOf(move.code), false));
    moveTogether(session, [move]);
  });
  if (again)
    throw again instanceof SharedStart || move.code.dialect === 'azurerm-automation' ? again : failure;
}
