import { take } from '../support/collections';
import { dayMs, dayOf, hourMs, minuteMs, minuteOfDay, monthOf, wallTimeOf } from '../time/calendar';
import type { Day, Instant, WallTime } from '../time/calendar';
import { Clocks, endOfZoneTable, offsetAt, readClock } from '../time/zone';
import type { Assumption } from './assumptions';
import { causeOfOmission, timesOf, type PauseCause } from './exceptions';
import {
  countedMonthOf,
  dayFinderFor,
  firstDayIn,
  firstOnPhase,
  fitsEveryMonth,
  isMonthly,
  lacksDay,
  runsAtInstants,
  type Monthly,
} from './recurrence';
import type { Timing } from './timing';

export interface Run {
  readonly start: Instant;
  /** Null for a schedule without a length. */
  readonly end: Instant | null;
  /** The time that the rule names. The clock shows another when it skips this one. */
  readonly nominal: WallTime;
  readonly assumptions: readonly Assumption[];
  readonly meetsClockChange: boolean;
  /** It is one of the schedule's extra runs, and not of its rule. */
  readonly isExtra?: true;
}

/** Completes a run, given what its start rests on. */
function runAt(
  timing: Timing,
  clocks: Clocks,
  start: Instant,
  nominal: WallTime,
  assumptions: Run['assumptions'],
): Run {
  const { zone, serviceZone = zone, durationMinutes } = timing;
  const end = durationMinutes === null ? null : start + durationMinutes * minuteMs;
  const offset = clocks.offsetAt(start);
  const diverges = serviceZone !== zone && offsetAt(serviceZone, start) !== offset;
  return {
    start,
    end,
    nominal,
    assumptions: diverges ? [...assumptions, 'zone-diverges'] : assumptions,
    meetsClockChange: end !== null && clocks.offsetAt(end) !== offset,
  };
}

function withMonthAssumptions(
  always: Run['assumptions'],
  rule: Monthly,
  start: Day,
  day: Day,
  { skipsMissingDays }: Timing,
): Run['assumptions'] {
  const month = countedMonthOf(rule, day);
  const before = month - rule.interval;
  const followsGap = lacksDay(rule, before) && before >= monthOf(start) && day === firstDayIn(rule, month);
  const assumptions: Run['assumptions'] =
    followsGap && !(skipsMissingDays && rule.kind === 'monthDays') ? [...always, 'short-month'] : always;
  return monthOf(day) === month ? assumptions : [...assumptions, 'offset-leaves-month'];
}

function* calendarRuns(timing: Timing, from: Instant, to: Instant): Generator<Run> {
  const { zone, recurrence: rule, assumed = [] } = timing;
  const start = dayOf(timing.start);
  const minute = minuteOfDay(timing.start);
  const always: Run['assumptions'] =
    rule.kind !== 'once' && rule.interval > 1 ? [...assumed, 'interval-anchor'] : assumed;
  const uneven = isMonthly(rule) && !fitsEveryMonth(rule) ? rule : null;
  // A day's margin each way covers every UTC offset.
  const first = Math.max(start, dayOf(from) - 1);
  const last = dayOf(to) + 1;
  const dayFrom = dayFinderFor(rule, start, first, last);
  const clocks = new Clocks(zone, wallTimeOf(first));
  for (let day = dayFrom(first); day <= last; day = dayFrom(day + 1)) {
    const nominal = wallTimeOf(day, minute);
    const { instant, clock } = clocks.read(nominal);
    if (instant >= to) return;
    if (instant < from) continue;
    let assumptions = uneven ? withMonthAssumptions(always, uneven, start, day, timing) : always;
    if (clock !== 'steady') assumptions = [...assumptions, `${clock}-time`];
    yield runAt(timing, clocks, instant, nominal, assumptions);
  }
}

function* hourlyRuns(timing: Timing, hours: number, from: Instant, to: Instant): Generator<Run> {
  const { zone, start, assumed = [] } = timing;
  // Hours from an unknown start are counted from lately, so that old clock changes play no part.
  const anchor = assumed.includes('start-unknown') ? wallTimeOf(dayOf(from) - 2, minuteOfDay(start)) : start;
  const clocks = new Clocks(zone, anchor);
  const { instant: first, clock } = clocks.read(anchor);
  const always: Run['assumptions'] = clock === 'steady' ? assumed : [...assumed, `${clock}-time`];
  const moved: Run['assumptions'] = [...always, 'elapsed-hours'];
  const firstOffset = clocks.offsetAt(first);
  const step = hours * hourMs;
  for (let instant = firstOnPhase(first, step, Math.max(first, from)); instant < to; instant += step) {
    const offset = clocks.offsetAt(instant);
    yield runAt(
      timing,
      clocks,
      instant,
      instant + offset * minuteMs,
      offset === firstOffset ? always : moved,
    );
  }
}

export function startInstantOf({ zone, start }: Timing): Instant {
  return readClock(zone, start).instant;
}

export function endInstantOf({ zone, end }: Timing): Instant {
  return end === null ? Infinity : readClock(zone, end).instant;
}

/** The runs that the rule alone gives, as if nothing were skipped, added or frozen. */
export function runsOfRule(timing: Timing, from: Instant, to: Instant = Infinity): Generator<Run> {
  const { recurrence: rule } = timing;
  const limit = Math.min(to, endInstantOf(timing), endOfZoneTable);
  return rule.kind === 'hourly'
    ? hourlyRuns(timing, rule.interval, from, limit)
    : calendarRuns(timing, from, limit);
}

/** The rule's runs that are neither skipped nor frozen. */
export function* keptRuns(timing: Timing, from: Instant, to: Instant = Infinity): Generator<Run> {
  const { zone, exceptions } = timing;
  let runs = runsOfRule(timing, from, to);
  for (let next = runs.next(); !next.done; next = runs.next()) {
    const run = next.value;
    const cause = exceptions && causeOfOmission(run, zone, exceptions);
    if (!cause) yield run;
    // A freeze can be years long, so this jumps to its last day.
    else if (timesOf(cause).to - run.start > 7 * dayMs)
      runs = runsOfRule(timing, timesOf(cause).to - dayMs, to);
  }
}

/** The first run of the rule that this freeze or skip would leave out. */
export function firstRunIn(timing: Timing, cause: PauseCause): Run | undefined {
  const { from, to } = timesOf(cause);
  const alone = 'freeze' in cause ? { frozen: [cause], skips: [] } : { frozen: [], skips: [cause] };
  const earliest = from - dayMs - (timing.durationMinutes ?? 0) * minuteMs;
  for (const run of runsOfRule(timing, earliest, to + dayMs)) {
    if (causeOfOmission(run, timing.zone, alone)) return run;
  }
  return undefined;
}

/** The extra runs in order, less those at a time when the schedule runs anyway. */
export function addedRuns(timing: Timing, from: Instant, to: Instant = Infinity): Run[] {
  const runs = (timing.exceptions?.extras ?? []).flatMap((start) => [
    ...runsOfRule({ ...timing, start, end: null, recurrence: { kind: 'once' } }, from, to),
  ]);
  return [...new Map(runs.map((run) => [run.start, run])).values()]
    .filter(({ start }) => keptRuns(timing, start, start + 1).next().done)
    .sort((a, b) => a.start - b.start)
    .map((run) => ({ ...run, isExtra: true }));
}

/** The rule's last run that starts before an instant. */
export function lastRunBefore(timing: Timing, instant: Instant): Run | undefined {
  const before = Math.min(instant, endInstantOf(timing), endOfZoneTable);
  for (let back = dayMs; ; back *= 4) {
    const last = [...runsOfRule(timing, before - back, before)].at(-1);
    if (last || before - back < timing.start - dayMs) return last;
  }
}

/** The rule's first, even if it is skipped. */
export function firstRun(timing: Timing): Run | undefined {
  return take(runsOfRule(timing, startInstantOf(timing)), 1)[0];
}

/**
 * The rule's next run that can be an Automation start, on the clocks that the service will follow.
 * A start at a skipped time would shift every later run of a calendar rule, so that one is passed over.
 */
export function nextUsableStart(timing: Timing, from: Instant): Run | undefined {
  for (const run of runsOfRule({ ...timing, zone: timing.serviceZone ?? timing.zone }, from)) {
    if (runsAtInstants(timing.recurrence) || !run.assumptions.includes('skipped-time')) return run;
  }
  return undefined;
}
