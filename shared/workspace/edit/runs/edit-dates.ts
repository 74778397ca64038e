import type { CodeSchedule } from '../../../code/code-schedule';
import { startOf } from '../../../code/read/copies';
import { isIgnored } from '../../../code/read/ignored';
import { inProject } from '../../../diagnostics/origin';
import { Unknown, type Datum } from '../../../evaluate/datum';
import { datumAt, masked } from '../../../evaluate/datum-paths';
import { readSkip } from '../../../project/read/exceptions';
import { acceptedStart } from '../../../schedule/due-start';
import { valueOf } from '../../../schedule/field';
import { differences } from '../../../schedule/fields/compare';
import { startInstantOf } from '../../../schedule/rule-runs';
import { timingOf } from '../../../schedule/timing';
import { unique } from '../../../support/collections';
import { dayOf, minuteOfDay, wallTimeOf } from '../../../time/calendar';
import { isoDay, isoWallTime, spacedWallTime } from '../../../time/format';
import { noteOnReplacing, noteOnUnsafeUpdate } from '../notes';
import type { EditSession } from '../session';
import { keep, keptAbout } from './keep';
import { moveFor, writeStarts, type StartMove } from './move-start';
import { cannotReplace, hasTrigger, replaceOnNewStart } from './replace-schedule';
import { runsSkippedBy } from './skips';

// What must follow when an edit has changed a schedule's dates. `was` is the schedule before it, with its project.

/** A skip with a time of day would let its run come back at the new time. */
export function keepSkips(session: EditSession, was: CodeSchedule): void {
  const held = session.held(was);
  const [before, after] = [timingOf(was.schedule), timingOf(held.schedule)];
  const { skipRuns, movedRuns } = keptAbout(session, held) ?? {};
  if (!before || !after || !skipRuns || after.recurrence.kind === 'hourly') return;
  const respelt = (text: string): string => {
    const skip = valueOf(readSkip(text, inProject()));
    const isLost = skip && runsSkippedBy(skip, before).length > 0 && runsSkippedBy(skip, after).length === 0;
    return isLost ? isoDay(dayOf(skip.from)) : text;
  };
  keep(session, held, {
    skipRuns: unique(skipRuns.map(respelt)),
    movedRuns:
      movedRuns &&
      Object.fromEntries(Object.entries(movedRuns).map(([skip, extra]) => [respelt(skip), extra])),
  });
}

/**
 * The move that the new dates need. During a pause, the rule still counts from the start before it. Once the
 * moved start has passed, or the user has given another date, that is the schedule's own start.
 */
export function moveAfterEdit(session: EditSession, was: CodeSchedule): StartMove | undefined {
  const [before, after] = [timingOf(was.schedule), timingOf(session.current(was).schedule)];
  if (before?.unmovedStart === undefined || !after) return moveFor(session.held(was), session.now);
  if (dayOf(after.start) !== dayOf(before.start) || startInstantOf(before) <= session.now) {
    keep(session, session.current(was), { movedStart: undefined });
    return moveFor(session.held(was), session.now);
  }
  const minute = minuteOfDay(
    minuteOfDay(after.start) === minuteOfDay(before.start) ? before.unmovedStart : after.start,
  );
  const unmovedStart = wallTimeOf(dayOf(before.unmovedStart), minute);
  keep(session, session.current(was), {
    movedStart: { from: isoWallTime(unmovedStart), to: isoWallTime(after.start) },
  });
  const held = session.held(was);
  const timing = timingOf(held.schedule);
  return moveFor(held, session.now, timing && { ...timing, unmovedStart });
}

const startIn = ({ resource }: CodeSchedule): Datum => datumAt(resource.body, ['start_time']);

/** A replacement deletes the schedule first, so it must have a start that Automation takes. */
function freshenStart(session: EditSession, code: CodeSchedule): void {
  const timing = startIn(code) instanceof Unknown ? null : timingOf(code.schedule);
  if (!timing)
    throw cannotReplace(
      code,
      'Its runs or its start date are not known, so the start may have passed by then. Write a date first, with the fix of start-goes-stale or by giving start with replaceStart=true.',
    );
  const start = acceptedStart(timing, session.now);
  if (start === undefined)
    throw cannotReplace(code, 'It has no coming run to start from. Give it a later start.');
  if (start === timing.start) return;
  const { source } = session;
  writeStarts(session, [{ code, start }]);
  const other = session.movedSince(source).find(({ key }) => key !== code.key);
  if (other)
    throw cannotReplace(
      code,
      `Its start has passed, and ${other.schedule.name} shares that. Give a later start too.`,
    );
  session.note(
    `Automation refuses a start that has passed, so ${code.schedule.name} starts with its run on ${spacedWallTime(start)}.`,
  );
}

/** Leaves no update in place of an azurerm Automation schedule's start behind. */
export function mindAutomationStart(session: EditSession, was: CodeSchedule): void {
  const code = session.current(was);
  const isNewStart = masked(startIn(was)) !== masked(startIn(code));
  if (code.dialect !== 'azurerm-automation' || !isNewStart || code.schedule.name !== was.schedule.name)
    return;
  const isReplaced = hasTrigger(session, code);
  if (!isReplaced && isIgnored(code.resource, ['start_time'])) return;
  const failure = session.attempt(() => {
    freshenStart(session, code);
    replaceOnNewStart(session, code);
    session.note(noteOnReplacing(session.current(code)));
  });
  if (!failure) return;
  // The update is there without the new start too: other settings change, or the clock changes every plan.
  const changesMore = differences(was.schedule, code.schedule).some(
    (facet) => facet !== 'start' && facet !== 'localTime',
  );
  if (isReplaced || !(changesMore || (code.start.source === 'clock' && startOf(code) === undefined)))
    throw failure;
  session.note(noteOnUnsafeUpdate(code));
}
