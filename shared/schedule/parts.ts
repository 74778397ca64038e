import { take } from '../support/collections';
import {
  dayMs,
  dayOf,
  firstDayOf,
  hourMs,
  minuteMs,
  minuteOfDay,
  modulo,
  monthOf,
  wallTimeOf,
} from '../time/calendar';
import type { Instant, WallTime } from '../time/calendar';
import { readClock, wallTimeAt } from '../time/zone';
import { zoneNamed } from '../time/zone-names';
import type { Cause } from './exceptions';
import { partName } from './part-names';
import { isMonthly } from './recurrence';
import { addedRuns, endInstantOf, firstRunIn, keptRuns, runsOfRule, type Run } from './rule-runs';
import { withoutExceptions, type Timing } from './timing';

/** One of the plain schedules that together give the runs of a schedule with exceptions. */
export interface Part {
  readonly name: string;
  /** Without exceptions. */
  readonly timing: Timing;
  /** What leaves out the runs just before it. */
  readonly follows: readonly Cause[];
  /** What leaves out the run just after it. */
  readonly stopsFor?: Cause;
  readonly isExtra?: true;
}

/** An unbroken row of the rule's runs. */
interface Row {
  readonly first: Run;
  readonly follows: Cause[];
  readonly cut?: Cut;
}

/** The first run that a freeze or a skip leaves out. */
interface Cut {
  readonly run: Run;
  readonly cause: Cause;
}

function rowsOf(timing: Timing): Row[] {
  const { frozen = [], skips = [] } = timing.exceptions ?? {};
  const cuts = [...frozen, ...skips]
    .flatMap((cause): Cut[] => {
      const run = firstRunIn(timing, cause);
      return run ? [{ run, cause }] : [];
    })
    .sort((a, b) => a.run.start - b.run.start);
  const keptFrom = (from: Instant): Run | undefined => take(keptRuns(timing, from), 1)[0];
  const rows: Row[] = [];
  let first = keptFrom(timing.start - dayMs);
  let follows: Cause[] = [];
  for (const cut of cuts) {
    if (first && first.start < cut.run.start) {
      rows.push({ first, follows, cut });
      first = keptFrom(cut.run.start);
      follows = [];
    }
    follows.push(cut.cause);
  }
  return first ? [...rows, { first, follows }] : rows;
}

// An hour is early enough for a pre event, and for any reading of a clock change.
const expiryLeadsMinutes = [60, 30, 1, 0];

/**
 * Shortly before the first run left out, because Azure takes no change to a schedule once it has expired.
 * Azure does not say whether a run may outlast the expiry, so it also lies after the last window if it can.
 */
function expiryBefore(timing: Timing, { start }: Run): WallTime {
  const lookBack = 3 * hourMs + (timing.durationMinutes ?? 0) * minuteMs;
  const last = [...runsOfRule(timing, start - lookBack, start)].at(-1);
  const instantOf = (time: WallTime): Instant => readClock(timing.zone, time).instant;
  const usable = expiryLeadsMinutes
    .map((lead) => wallTimeAt(timing.zone, start - lead * minuteMs))
    .filter((time) => instantOf(time) > (last?.start ?? -Infinity));
  const afterWindow = usable.find((time) => instantOf(time) >= (last?.end ?? -Infinity));
  return afterWindow ?? usable[0] ?? wallTimeAt(timing.zone, start);
}

/** The same rule from one of its later runs on. */
export function resumedAt(timing: Timing, run: Run): Timing {
  const { recurrence: rule, zone } = timing;
  if (rule.kind === 'hourly' && readClock(zone, run.nominal).instant !== run.start) {
    // No start names the second time that the clocks show an hour. Elapsed hours are the same in UTC.
    const utc = zoneNamed('Etc/UTC');
    const end = timing.end === null ? null : endInstantOf(timing);
    return { ...timing, zone: utc, serviceZone: utc, start: run.start, end };
  }
  const month = monthOf(dayOf(run.nominal));
  const monthsOff = isMonthly(rule) ? modulo(month - monthOf(dayOf(timing.start)), rule.interval) : 0;
  if (monthsOff === 0) return { ...timing, start: run.nominal };
  // An offset has carried the run out of the counted months, and the start must stay in one.
  return { ...timing, start: wallTimeOf(firstDayOf(month - monthsOff + 1) - 1, minuteOfDay(run.nominal)) };
}

function onlyRun(timing: Timing, run: Run): Timing {
  return { ...timing, start: wallTimeAt(timing.zone, run.start), end: null, recurrence: { kind: 'once' } };
}

function partsOfRow(series: string, rule: Timing, { first, follows, cut }: Row): Part[] {
  const timing = cut ? { ...rule, end: expiryBefore(rule, cut.run) } : rule;
  const nameAt = (run: Run): string =>
    partName(series, 'from', run.nominal, rule.recurrence.kind === 'hourly');
  const part = { name: nameAt(first), timing, follows, stopsFor: cut?.cause };
  if (follows.length === 0) return [part];

  // A rule that starts at a time which the clocks skip would lose that run, or shift all the others.
  const isSkippedTime = (run: Run): boolean => readClock(rule.zone, run.nominal).clock === 'skipped';
  const [second] = take(runsOfRule(timing, first.start + 1), 1);
  if (!isSkippedTime(first) || (second && isSkippedTime(second)))
    return [{ ...part, timing: resumedAt(timing, first) }];
  const alone = { ...part, timing: onlyRun(timing, first) };
  if (!second) return [alone];
  return [
    { ...alone, stopsFor: undefined },
    { ...part, name: nameAt(second), timing: resumedAt(timing, second) },
  ];
}

/**
 * The parts of the rule in order, then the extra runs. The first keeps the schedule's name, so a deployed
 * schedule is updated in place. There are none if no run is left.
 */
export function partsOf(name: string, timing: Timing): readonly Part[] {
  const rule = withoutExceptions(timing);
  if (!timing.exceptions) return [{ name, timing: rule, follows: [] }];
  const extras = addedRuns(timing, 0).map((run): Part => {
    const once = onlyRun(rule, run);
    return { name: partName(name, 'on', once.start, true), timing: once, follows: [], isExtra: true };
  });
  const parts = [...rowsOf(timing).flatMap((row) => partsOfRow(name, rule, row)), ...extras];
  return parts.map((part, index) => (index === 0 ? { ...part, name } : part));
}
