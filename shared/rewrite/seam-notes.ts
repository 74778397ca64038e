import { resumedAt } from '../schedule/parts';
import { runsOfRule, startInstantOf, type Run } from '../schedule/rule-runs';
import { nextRun } from '../schedule/runs';
import type { Timing } from '../schedule/timing';
import { take, unique } from '../support/collections';
import { someInWords } from '../support/words';
import { dayMs, dayOf, minuteOfDay, wallTimeOf, type Instant, type WallTime } from '../time/calendar';
import { formatWallTime, isoDay, isoWallTime } from '../time/format';
import { differIn } from './facets';
import { isAddedRun, runsLeftOut, seamsOf, type Dated } from './series';

// Only the user knows why a schedule was split, so what another rule does between its parts is told and not mended.

const mostRunsCompared = 50;
const mostValuesGiven = 4;
/** A run further than this from one that was left out is of another month. */
const nearMs = 14 * dayMs;

type Words = (run: Run) => string;

const runsAt = (parts: readonly Dated[], start: Instant): boolean =>
  parts.some(({ timing }) => nextRun(timing, start)?.start === start);

/** Its rule, or the hours of an hourly one, are not as they were. */
function hasOtherRule({ code, timing }: Dated, was: readonly Dated[]): boolean {
  const old = was.find((part) => part.code.key === code.key)?.code.schedule;
  const differs = (facet: 'recurrence' | 'localTime'): boolean =>
    !!old && differIn(facet, old, code.schedule);
  return differs('recurrence') || (timing.recurrence.kind === 'hourly' && differs('localTime'));
}

function allLeftOut(series: readonly Dated[], was: readonly Dated[], now: Instant): Run[] {
  return seamsOf(series).flatMap(([earlier, later]) => {
    const { recurrence } = (hasOtherRule(later, was) ? later : earlier).timing;
    return take(runsLeftOut({ ...earlier.timing, recurrence }, later.timing, now), mostRunsCompared);
  });
}

/** The run that happens in the place of one that was left out, unless a nearer one is left out now. */
function successorOf(run: Run, series: readonly Dated[], leftOut: readonly Run[], now: Instant): Run[] {
  const near = series
    .filter(({ code }) => !isAddedRun(code))
    .flatMap(({ timing }) => [...runsOfRule(timing, Math.max(now, run.start - nearMs), run.start + nearMs)]);
  const distance = ({ start }: Run): number => Math.abs(start - run.start);
  const [nearest] = [...leftOut, ...near].sort((a, b) => distance(a) - distance(b));
  return nearest && near.includes(nearest) ? [nearest] : [];
}

function noteOnGaps(name: string, was: readonly Dated[], is: readonly Dated[], now: Instant): string[] {
  if (!is.some((part) => hasOtherRule(part, was))) return [];
  const isHourly = is.some(({ code, timing }) => !isAddedRun(code) && timing.recurrence.kind === 'hourly');
  const inWords: Words = ({ nominal }) =>
    formatWallTime(nominal, `ccc d LLL yyyy${isHourly ? ' HH:mm' : ''}`);
  const asSkip: Words = ({ nominal }) => (isHourly ? isoWallTime(nominal) : isoDay(dayOf(nominal)));
  const listed = (runs: readonly Run[]): string => someInWords(unique(runs.map(inWords))) || 'no run';
  const values = (field: string, runs: readonly Run[], spell: Words): string => {
    const all = unique(runs.map((run) => `${field}+=${spell(run)}`));
    return all.slice(0, mostValuesGiven).join(' ') + (all.length > mostValuesGiven ? ' and so on' : '');
  };
  const without = (runs: readonly Run[], others: readonly Run[]): Run[] => {
    const known = new Set(others.map(inWords));
    return runs.filter((run) => !known.has(inWords(run)));
  };

  const [old, fresh] = [allLeftOut(was, was, now), allLeftOut(is, was, now)];
  const [lost, gone] = [without(fresh, old), without(old, fresh)];
  if (lost.length + gone.length === 0) return [];
  const missed = lost.filter((run) => !runsAt(is, run.start));
  const back = gone.flatMap((run) => successorOf(run, is, fresh, now));
  const sentences = [
    `${name} is split, and its parts keep their starts and ends.`,
    `They left out ${listed(old)}, and with this rule leave out ${listed(fresh)}.`,
    missed.length > 0 &&
      `To have such a run after all, add it: ${values('extraRuns', missed, ({ nominal }) => isoWallTime(nominal))}.`,
    back.length > 0 &&
      `It now runs on ${listed(back)}. To leave that out, skip it: ${values('skipRuns', back, asSkip)}.`,
    'If it was split for a freeze, add no run in that, and check it for conflicts again.',
  ];
  return [sentences.filter((sentence) => sentence !== false).join(' ')];
}

/** For each part that is out of step with the first part of its rule, the start that would put it in step. */
function startsInStep(series: readonly Dated[], now: Instant): Map<Dated, WallTime> {
  const parts = series.filter(({ code }) => !isAddedRun(code));
  const starts = new Map<Dated, WallTime>();
  for (const part of parts) {
    const { code, timing } = part;
    const first = parts.find((each) => !differIn('recurrence', each.code.schedule, code.schedule)) ?? part;
    const start =
      timing.recurrence.kind === 'hourly'
        ? first.timing.start
        : wallTimeOf(dayOf(first.timing.start), minuteOfDay(timing.start));
    const unbroken: Timing = { ...first.timing, start, end: null };
    const from = Math.max(now, startInstantOf(timing));
    const [own, wanted] = [nextRun(timing, from), nextRun(unbroken, from)];
    const isComparable = first.timing.zone === timing.zone && timing.recurrence.kind !== 'once';
    if (!isComparable || !own || !wanted || own.start === wanted.start) continue;
    const resumed = resumedAt(unbroken, wanted);
    starts.set(part, resumed.zone === timing.zone ? resumed.start : wanted.nominal);
  }
  return starts;
}

function notesOnIntervals(was: readonly Dated[], is: readonly Dated[], now: Instant): string[] {
  const known = new Set(Array.from(startsInStep(was, now).keys(), ({ code }) => code.key));
  return [...startsInStep(is, now)]
    .filter(([part]) => !known.has(part.code.key) || hasOtherRule(part, was))
    .map(
      ([{ code }, start]) =>
        `${code.schedule.name} counts its interval from its own start, so it is out of step with the earlier runs. To put it in step, give it start=${isoWallTime(start)}.`,
    );
}

/** The extra runs at a time when the rule runs anyway. */
function doubled(series: readonly Dated[], now: Instant): string[] {
  const ofRule = series.filter(({ code }) => !isAddedRun(code));
  return series.flatMap(({ code, timing }) => {
    const start = isAddedRun(code) ? nextRun(timing, now)?.start : undefined;
    return start !== undefined && runsAt(ofRule, start) ? [code.schedule.name] : [];
  });
}

/** What the user must settle after the dates of a split schedule have been edited. */
export function notesOnSeams(
  name: string,
  was: readonly Dated[],
  is: readonly Dated[],
  now: Instant,
): string[] {
  const known = doubled(was, now);
  return [
    ...noteOnGaps(name, was, is, now),
    ...notesOnIntervals(was, is, now),
    ...doubled(is, now)
      .filter((extra) => !known.includes(extra))
      .map((extra) => `${name} now runs at the time of ${extra} anyway. Remove that, or both start at once.`),
  ];
}
