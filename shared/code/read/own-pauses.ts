import type { TimelineChange } from '../../evaluate/timeline';
import { mostApplyHours } from '../../project/read/exceptions';
import type { ScheduleEntry } from '../../project/schema';
import { spellSkip, type Skip } from '../../schedule/exceptions';
import { pausesOf } from '../../schedule/pauses';
import { runsOfRule, startInstantOf, type Run } from '../../schedule/rule-runs';
import type { Timing } from '../../schedule/timing';
import { groupBy, take, unique } from '../../support/collections';
import { dayMs, dayOf, hourMs, minuteMs, wallTimeOf, type Instant } from '../../time/calendar';

// Code that moves its start ahead as time passes leaves out the runs in between. Those are its pauses.

export interface ListedMove extends Pick<TimelineChange, 'from' | 'by'> {
  /** The schedule with the moved start. */
  readonly timing: Timing | null;
}

/** More than a week or a month can hold, so that a shift of the interval shows. */
const runsToCompare = 32;

const startsFrom = (timing: Timing, from: Instant): string =>
  take(runsOfRule({ ...timing, end: null }, from), runsToCompare)
    .map(({ start }) => start)
    .join();

/** `earlier` is the start before the move. */
function skipFor(rule: Timing, { from, by }: ListedMove, earlier: Instant, moved: Timing): Skip[] {
  const start = startInstantOf(moved);
  const firstAfter = (instant: Instant): Run | undefined =>
    take(runsOfRule(rule, Math.max(earlier, instant + 1), start), 1)[0];
  // Whether a run before the deadline happens depends on when the apply comes.
  const first = firstAfter(Math.max(from, by ?? from)) ?? firstAfter(from);
  return first ? [{ from: first.nominal, to: moved.start, applyFrom: from > 0 ? from : null }] : [];
}

/** Undefined unless each move goes further ahead and keeps the rule's runs from there on. */
export function skipsOf(rule: Timing, moves: readonly ListedMove[]): Skip[] | undefined {
  const skips: Skip[] = [];
  let earlier = startInstantOf(rule);
  for (const move of moves) {
    if (!move.timing) return undefined;
    const start = startInstantOf(move.timing);
    if (start < earlier || startsFrom(move.timing, start) !== startsFrom(rule, start)) return undefined;
    skips.push(...skipFor(rule, move, earlier, move.timing));
    earlier = start;
  }
  return skips;
}

/** Each day of which no run is left, and each other run by its time. */
function spellRuns(timing: Timing): string[] {
  return pausesOf(timing).flatMap(({ first, last }) => {
    const days = groupBy(runsOfRule(timing, first.start, last.start + 1), ({ nominal }) => dayOf(nominal));
    return Array.from(days).flatMap(([day, runs]) => {
      const from = wallTimeOf(day);
      const ofDay = [...runsOfRule(timing, from - dayMs, from + 2 * dayMs)].filter(
        (run) => dayOf(run.nominal) === day,
      );
      if (ofDay.length === runs.length) return [spellSkip({ from, to: from + dayMs })];
      return unique(runs.map(({ nominal }) => spellSkip({ from: nominal, to: nominal + minuteMs })));
    });
  });
}

/** The `applyHours` with which a project's pauses open when these do, if they open early. */
function applyHoursOf(timing: Timing): number | undefined {
  const { exceptions } = timing;
  if (!exceptions) return undefined;
  const skips = exceptions.skips.map(({ from, to }) => ({ from, to }));
  const listed = pausesOf(timing);
  const fits = (applyHours: number | undefined): boolean =>
    pausesOf({ ...timing, exceptions: { ...exceptions, skips, applyHours } }).every(
      ({ lastSure }, index) => lastSure?.start === listed[index]?.lastSure?.start,
    );
  if (fits(undefined)) return undefined;
  const lengths = listed.map(({ applyFrom, applyBy }) =>
    Math.floor((applyBy - (applyFrom ?? -Infinity)) / hourMs),
  );
  return unique([mostApplyHours, ...lengths.filter((hours) => hours >= 1 && hours < mostApplyHours)])
    .sort((a, b) => a - b)
    .find(fits);
}

/** The pauses of code, as a project file would spell them. */
export function pausesEntry(timing: Timing): Pick<ScheduleEntry, 'skipRuns' | 'applyHours'> {
  const skipRuns = spellRuns(timing);
  return skipRuns.length > 0 ? { skipRuns, applyHours: applyHoursOf(timing) } : {};
}
