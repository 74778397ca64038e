import type { CodeSchedule } from '../../../code/code-schedule';
import { copiesOf, isExtraRun, isBegunCopy, isOverCopy, startOf } from '../../../code/read/copies';
import { whyStartIsStuck } from '../../../code/read/stuck-start';
import { standsForOnce } from '../../../schedule/azure-values';
import { spellSkip } from '../../../schedule/exceptions';
import { describePause } from '../../../schedule/pause-words';
import { comingPauses, periodAt } from '../../../schedule/pauses';
import { keptRuns } from '../../../schedule/rule-runs';
import { refuseMisplacedMove } from '../../../schedule/run-clashes';
import { timingOf, unmoved, whyTimingIsUnknown, type Timing } from '../../../schedule/timing';
import { unique } from '../../../support/collections';
import { refusal, UserError } from '../../../support/user-error';
import type { Instant, WallTime } from '../../../time/calendar';
import { isoWallTime } from '../../../time/format';
import { parseWallTime } from '../../../time/parse';
import { endOfZoneTable, readClock, wallTimeAt, zoneYears } from '../../../time/zone';
import { withValues } from '../entry';
import type { FieldValue } from '../rewrite';
import type { EditSession } from '../session';
import { entryToEdit } from '../wanted';
import { addCopy, removeCopy } from './extra-runs';
import { keep, keptAbout } from './keep';
import { moveFor, moveStart } from './move-start';
import { pairsAfter } from './moved-runs';
import { comingSkip, runsSkippedBy, skipIn } from './skips';

// `skipRuns` and `extraRuns` of a schedule in code. The project file keeps the first, and the second are copies.

/** Each reads the code again, and is a resource for the user to keep. */
const mostAdded = 24;

function requireDates(code: CodeSchedule): Timing {
  const { schedule, resource } = code;
  const place = resource.placeOf([]);
  if (isExtraRun(code))
    throw refusal(place, `${schedule.name} is an extra run. Give it another start, or remove it.`);
  if (code.start.movesItself) throw refusal(place, whyStartIsStuck(code) ?? '');
  const timing = timingOf(schedule);
  if (timing) return timing;
  const { durationMinutes: _, ...unknown } = whyTimingIsUnknown(schedule);
  const reason = Object.values(unknown)[0] ?? 'It is disabled.';
  throw refusal(place, `The runs of ${schedule.name} are not known. ${reason}`);
}

/** A name that waits for a choice of files would tie the entry to no schedule once they are chosen. */
function requireEnvironment({ root, unknowns, resource }: CodeSchedule): void {
  const name = unknowns.get('name');
  if (name && root.inputs.doubts) throw refusal(resource.placeOf([]), name.reason);
}

function timeIn(text: string, { zone }: Timing): WallTime {
  const parsed = parseWallTime(text, zone);
  if (!('time' in parsed)) throw new UserError(parsed.problem);
  if (parsed.time >= endOfZoneTable)
    throw new UserError(`${text} is later than ${zoneYears.last}, where the time zone data ends.`);
  // As the clocks show it, since Azure refuses a start at a time that they skip.
  return wallTimeAt(zone, readClock(zone, parsed.time).instant);
}

const runsAt = (timing: Timing, instant: Instant): boolean =>
  !keptRuns(unmoved(timing), instant, instant + 1).next().done;

/** Says when to come back for a pause that is ahead. One that could not be carried out then is refused now. */
function lookAhead(session: EditSession, code: CodeSchedule, skipped: readonly string[]): void {
  const held = session.held(code);
  const timing = requireDates(held);
  for (const pause of comingPauses(timing, session.now)) {
    const isNew = pause.causes.some((cause) => !('freeze' in cause) && skipped.includes(spellSkip(cause)));
    if (!isNew || periodAt(pause, session.now) !== 'ahead') continue;
    const move = moveFor(held, pause.applyFrom ?? session.now);
    if (move) session.rehearse(() => moveStart(session, move));
    session.note(
      `${held.schedule.name}: ${describePause(pause, timing.zone, session.now)} Its start stays as it is until then. From then on, check fails with pause-due, and check --fix moves the start.`,
    );
  }
}

/** Makes the two lists as the values give them. `moveDueStart` is called once the skips are kept. */
export function editRuns(
  session: EditSession,
  code: CodeSchedule,
  values: readonly FieldValue[],
  moveDueStart: () => void,
): void {
  const { now } = session;
  const held = session.held(code);
  const timing = requireDates(held);
  const { name } = held.schedule;
  const { skipRuns: oldSkips = [] } = held.entry;
  const { skipRuns: listed = [], extraRuns = [] } = withValues(entryToEdit(held), values);
  const copies = new Map(
    copiesOf(session.current(code), session.beside(code)).map((copy) => [startOf(copy) ?? NaN, copy]),
  );
  const pairs = keptAbout(session, held)?.movedRuns ?? {};

  const times = new Set(extraRuns.map((text) => timeIn(text, timing)));
  const skipped: string[] = [];
  for (const text of listed.filter((each) => !oldSkips.includes(each))) {
    const skip = skipIn(text);
    const extras = [...copies.keys()].filter((time) => time >= skip.from && time < skip.to);
    if (extras.length > 0 && runsSkippedBy(skip, timing).length === 0)
      extras.forEach((time) => times.delete(time));
    else skipped.push(comingSkip(name, text, timing, now));
  }
  const skips = unique([...listed.filter((text) => oldSkips.includes(text)), ...skipped]);
  for (const [skip, extra] of Object.entries(pairs))
    if (!skips.includes(skip)) times.delete(timeIn(extra, timing));

  const added = [...times].filter((time) => !copies.has(time));
  const removed = [...copies].filter(([time]) => !Number.isNaN(time) && !times.has(time));
  if (added.length > mostAdded) throw new UserError(`Add at most ${mostAdded} runs at once.`);
  const past = added.find((time) => readClock(timing.zone, time).instant <= now);
  if (past !== undefined) throw new UserError(`${isoWallTime(past)} has passed. Choose a later time.`);
  if (skipped.length > 0 && (timing.recurrence.kind === 'once' || standsForOnce(timing)))
    throw new UserError(
      `${name} runs only once. To move that run, give it another start. To cancel it, remove the schedule.`,
    );
  if (skipped.length > 0) requireEnvironment(held);

  const movedRuns = pairsAfter(
    pairs,
    skipped,
    added.map(isoWallTime),
    removed.map(([time]) => isoWallTime(time)),
  ).filter(([skip]) => skips.includes(skip));
  keep(session, held, {
    skipRuns: skips.length > 0 ? skips : undefined,
    movedRuns: movedRuns.length > 0 ? Object.fromEntries(movedRuns) : undefined,
  });
  for (const [, copy] of removed.reverse()) {
    if (isBegunCopy(copy, now) && !isOverCopy(copy, now))
      throw refusal(
        copy.resource.placeOf([]),
        `The extra run ${copy.schedule.name} is under way. Wait until it is over.`,
      );
    removeCopy(session, copy);
  }
  const after = requireDates(session.held(code));
  for (const time of added)
    if (movedRuns.some(([, extra]) => extra === isoWallTime(time))) refuseMisplacedMove(after, time, now);
  // A copy goes right below its original, so the last is made first.
  for (const time of added.sort((a, b) => b - a))
    if (!runsAt(after, readClock(timing.zone, time).instant)) addCopy(session, code, time);
  moveDueStart();
  lookAhead(session, code, skipped);
}
