import type { CodeSchedule } from '../import/code-schedule';
import type { Skip } from '../schedule/exceptions';
import { partName, seriesName } from '../schedule/part-names';
import { partsOf } from '../schedule/parts';
import { runsOfRule } from '../schedule/rule-runs';
import { runsBetween } from '../schedule/runs';
import { timingOf, whyTimingIsUnknown, type Timing } from '../schedule/timing';
import { take, unique } from '../support/collections';
import { UserError } from '../support/user-error';
import { listInWords } from '../support/words';
import { dayMs, type Instant, type WallTime } from '../time/calendar';
import { formatInZone } from '../time/format';
import { parseWallTime } from '../time/parse';
import { readClock, wallTimeAt } from '../time/zone';
import { withValues } from './entry';
import { refusal } from './revision';
import type { FieldValue } from './rewrite';
import { isAddedRun, runsSkippedBy, seriesOf, skipIn, type Dated } from './series';
import type { Steps } from './steps';
import { entryToEdit } from './wanted';
import { addPart, shorten } from './write-part';

// Azure has no dates to leave out, so a schedule in code is cut in parts that give the runs wanted.

const verifiedMs = 3 * 366 * dayMs;
/** Each reads the code again, and is a resource for the user to keep. */
const mostParts = 24;

function requireDates(code: CodeSchedule): Timing {
  const { schedule, found } = code;
  const timing = timingOf(schedule);
  const { durationMinutes: _, ...unknown } = whyTimingIsUnknown(schedule);
  const [reason] = Object.values(unknown);
  if (timing && reason === undefined && !found.doubt) return timing;
  const advice = timing && 'start' in unknown ? ' To write a date, give start with replaceStart=true.' : '';
  throw refusal(
    found.placeOf([]),
    `${schedule.name} cannot be split, because its dates are not certain. ${reason ?? found.doubt?.reason ?? 'It is disabled.'}${advice}`,
  );
}

function comingSkip(text: string, series: readonly Dated[], { code, timing }: Dated, now: Instant): Skip[] {
  const skip = skipIn(text);
  const runs = series.flatMap((part) => runsSkippedBy(skip, part.timing));
  if (runs.length > 0)
    return runs.flatMap(({ start, nominal }) => (start < now ? [] : [{ from: nominal, to: nominal + 1 }]));
  const near = series.flatMap((part) =>
    take(runsOfRule(part.timing, Math.max(now, readClock(timing.zone, skip.from).instant)), 1),
  );
  const next = Math.min(...near.map(({ start }) => start));
  const hint = near.length > 0 ? ` The next is on ${formatInZone(next, timing.zone)}.` : '';
  throw new UserError(`${code.schedule.name} has no run on ${text}.${hint}`);
}

function comingExtra(text: string, { zone }: Timing, now: Instant): WallTime {
  const parsed = parseWallTime(text, zone);
  if (!('time' in parsed)) throw new UserError(parsed.problem);
  if (readClock(zone, parsed.time).instant <= now)
    throw new UserError(`${text} has passed. Choose a later time.`);
  return parsed.time;
}

const excepting = (timing: Timing, skips: readonly Skip[]): Timing => ({
  ...timing,
  exceptions: { skips, extras: [], frozen: [] },
});

/** A copy goes right below its original, so the last part is made first. */
function cut(steps: Steps, { code, timing }: Dated, skips: readonly Skip[]): void {
  requireDates(code);
  const [first, ...later] = partsOf(seriesName(code.schedule.name), excepting(timing, skips));
  if (later.length > mostParts)
    throw new UserError(`That would cut it in more than ${mostParts} parts. Change its rule instead.`);
  for (const part of later.toReversed()) addPart(steps, code, part.name, part.timing);
  if (first) shorten(steps, code, first.timing);
  else steps.note(...steps.take(code, { kind: 'remove' }).notes);
}

/** The part that is in force then has the settings that the user has for that time. */
function addRun(steps: Steps, own: Dated, series: readonly Dated[], start: WallTime): void {
  const { code } = series.findLast((part) => !isAddedRun(part.code) && part.timing.start <= start) ?? own;
  const timing = requireDates(code);
  const time = wallTimeAt(timing.zone, readClock(own.timing.zone, start).instant);
  const once: Timing = { ...timing, start: time, end: null, recurrence: { kind: 'once' } };
  addPart(steps, code, partName(seriesName(code.schedule.name), 'on', time, true), once);
}

/** Cuts runs out of a schedule in code, or out of another part of it, and adds others. */
export function splitInCode(steps: Steps, code: CodeSchedule, values: readonly FieldValue[]): void {
  const { now } = steps;
  const { skipRuns = [], extraRuns = [] } = withValues(entryToEdit(code), values);
  if (skipRuns.length + extraRuns.length === 0) return;
  const own = { code, timing: requireDates(code) };
  const series = seriesOf(code, steps.beside(code));
  const asked = unique(extraRuns.map((text) => comingExtra(text, own.timing, now)));
  if (asked.length > mostParts) throw new UserError(`Add at most ${mostParts} runs at once.`);
  const named = skipRuns.flatMap((text) => comingSkip(text, series, own, now));
  if (named.length + asked.length === 0) throw new UserError(`${listInWords(skipRuns)} has passed.`);
  const skips = named.filter(({ from }) => !asked.includes(from));

  const startsOf = (timings: readonly Timing[], from: Instant, to: Instant): Instant[] =>
    timings.flatMap((timing) => Array.from(runsBetween(timing, from, to), ({ start }) => start));
  const kept = series.map(({ timing }) => excepting(timing, skips));
  const instantOf = (time: WallTime): Instant => readClock(own.timing.zone, time).instant;
  const extras = asked.filter((time) => startsOf(kept, instantOf(time), instantOf(time) + 1).length === 0);
  const others = new Set(steps.beside(code).map(({ key }) => key));
  for (const part of series) others.delete(part.code.key);

  for (const start of extras.toSorted((a, b) => b - a)) addRun(steps, own, series, start);
  for (const part of series) {
    const its = skips.filter((skip) => runsSkippedBy(skip, part.timing).length > 0);
    if (its.length > 0) cut(steps, part, its);
  }

  const until = Math.max(now, ...extras, ...skips.map(({ to }) => to)) + verifiedMs;
  const wanted = [...startsOf(kept, now, until), ...extras.map(instantOf)];
  const after = steps.beside(code).filter(({ key }) => !others.has(key));
  const read = startsOf(
    after.flatMap(({ schedule }) => timingOf(schedule) ?? []),
    now,
    until,
  );
  if (read.sort((a, b) => a - b).join() !== wanted.sort((a, b) => a - b).join())
    throw refusal(
      code.found.placeOf([]),
      'Read again after the split, the runs would not be as asked. Split it in the code.',
    );
}
