import { standsForOnce } from '../emit/azure-values';
import type { CodeSchedule } from '../import/code-schedule';
import { seriesKeyOf } from '../programme/series';
import { seriesName } from '../schedule/part-names';
import { startInstantOf, type Run } from '../schedule/rule-runs';
import { nextRun } from '../schedule/runs';
import { timingOf, type Timing } from '../schedule/timing';
import { groupBy, take } from '../support/collections';
import { dayOf, minuteMs, minuteOfDay, type Instant } from '../time/calendar';
import { formatInZone, isoDay } from '../time/format';
import { refusal } from './revision';
import { changesDates, type FieldValue } from './rewrite';
import { notesOnSeams } from './seam-notes';
import {
  isAddedRun,
  runsLeftOut,
  runsSkippedBy,
  seamsOf,
  seriesOf,
  skipIn,
  type Dated,
  type Seam,
} from './series';
import { splitInCode } from './split';
import type { Steps } from './steps';
import { shorten } from './write-part';

// Code does not record which runs were skipped, only where one part ends and the next starts.
// With another time or rule, other runs fall between the two.

/** At another time of day, the run on either side of a part's end can cross it. */
function keepSameDays(steps: Steps, { code, timing: is }: Dated, was: Timing, later: Timing): void {
  const { now } = steps;
  const dayOfRun = ({ nominal }: Run): string => isoDay(dayOf(nominal));
  const comesOn = (run: Run, timing: Timing): boolean =>
    runsSkippedBy(skipIn(dayOfRun(run)), timing).some(({ start }) => start >= now);
  const atOldTime = { ...was, recurrence: is.recurrence };
  const [skipped] = take(runsLeftOut(atOldTime, later, now), 1);
  if (skipped && comesOn(skipped, is))
    return splitInCode(steps, code, [{ field: ['skipRuns'], value: [dayOfRun(skipped)] }]);
  const [lost] = take(runsLeftOut(is, later, now), 1);
  if (lost && comesOn(lost, atOldTime))
    shorten(steps, code, { ...is, end: lost.nominal + (is.durationMinutes ?? 60) * minuteMs });
}

/**
 * A schedule whose time of day has changed, even through a value that it shares, runs on the days that it did.
 * An extra run keeps its time, unless it is the one that was `edited`.
 */
export function keepRuns(steps: Steps, edited?: CodeSchedule): void {
  const { before, after } = steps.comparison;
  const old = new Map(before.map(({ key, schedule }) => [key, schedule]));
  for (const code of after) {
    const [was, is] = [old.get(code.key), code.schedule].map((schedule) => schedule && timingOf(schedule));
    if (!was || !is || is.end !== was.end || minuteOfDay(is.start) === minuteOfDay(was.start)) continue;
    steps.aside(() => {
      const keepsTime = isAddedRun(code) && code.key !== edited?.key;
      if (keepsTime && !steps.attempt(() => shorten(steps, code, { ...is, start: was.start }))) return;
      if (code.schedule.kind === 'update-manager' && standsForOnce(was) && is.recurrence.kind === 'hourly')
        return shorten(steps, code, { ...is, end: null, recurrence: { kind: 'once' } });
      const [part, later] =
        seamsOf(seriesOf(code, after)).find(([earlier]) => earlier.code.key === code.key) ?? [];
      if (part && later && is.recurrence.kind !== 'hourly') keepSameDays(steps, part, was, later.timing);
    });
  }
}

/** The later part's first coming run, if the earlier part has not stopped by then. */
function overlapAt([earlier, later]: Seam, now: Instant): Run | undefined {
  const from = Math.max(now, startInstantOf(later.timing));
  return nextRun(earlier.timing, from) && nextRun(later.timing, from);
}

function requireNoNewOverlap(was: readonly Dated[], is: readonly Dated[], now: Instant): void {
  if (seamsOf(was).some((seam) => overlapAt(seam, now))) return;
  for (const seam of seamsOf(is)) {
    const run = overlapAt(seam, now);
    if (!run) continue;
    const [earlier, later] = seam;
    const [first, second] = seam.map(({ code }) => code.schedule.name);
    throw refusal(
      earlier.code.found.placeOf([]),
      `${first} and ${second} are parts of one schedule, and would both run from ${formatInZone(run.start, later.timing.zone)}. To start or end the whole, edit its first or last part. To join the two, remove ${second} first.`,
    );
  }
}

/** The last step after these values have been set, in one schedule or in several. */
export function mindSeams(steps: Steps, values: readonly FieldValue[], edited?: CodeSchedule): void {
  if (!values.some(changesDates)) return;
  keepRuns(steps, edited);
  const { before, after } = steps.comparison;
  const old = groupBy(before, seriesKeyOf);
  for (const [key, parts] of groupBy(after, seriesKeyOf)) {
    const oldParts = old.get(key);
    if (!oldParts || oldParts.length < 2) continue;
    const [was, is] = [seriesOf(oldParts[0], oldParts), seriesOf(parts[0], parts)];
    requireNoNewOverlap(was, is, steps.now);
    steps.note(...notesOnSeams(seriesName(parts[0].schedule.name), was, is, steps.now));
  }
}
