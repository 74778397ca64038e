import { take } from '../support/collections';
import { limits } from '../support/limits';
import { rememberingEach } from '../support/remember';
import { hourMs, minuteMs, type Instant, type WallTime } from '../time/calendar';
import type { PauseCause } from './exceptions';
import { idleStartAfter, startResumingAt } from './moved-start';
import { addedRuns, firstRunIn, keptRuns, lastRunBefore, type Run } from './rule-runs';
import { unmoved, type Timing } from './timing';

/** An unbroken row of the rule's runs that freezes or skips leave out. An apply carries it out by moving the start. */
export interface Pause {
  /** The end of `lastSure`. Null means at once. */
  readonly applyFrom: Instant | null;
  readonly applyBy: Instant;
  /** The last run that no apply can stop. Unless `applyHours` asks for more time, it is the one just before the pause. */
  readonly lastSure: Run | null;
  /** The first and the last run left out. */
  readonly first: Run;
  readonly last: Run;
  /** Null if the schedule ends before it has another run. */
  readonly resumes: Run | null;
  /** What the start is moved to. Null if no start that Azure takes would do. */
  readonly start: WallTime | null;
  readonly causes: readonly PauseCause[];
}

/** The time in which an apply must run. */
export type ApplyTimes = Pick<Pause, 'applyFrom' | 'applyBy'>;

/** Where an instant lies against the time in which a pause must be applied. */
export type ApplyPeriod = 'ahead' | 'open' | 'past';

/** Azure may keep the old time if a schedule is edited less than an hour before a run. */
export const noticeMs = hourMs;

const endOf = ({ start, end }: Run): Instant => end ?? start;

interface Gap {
  readonly first: Run;
  readonly resumes: Run | null;
  readonly causes: PauseCause[];
}

function gapsIn(rule: Timing): Gap[] {
  const { frozen = [], skips = [] } = rule.exceptions ?? {};
  const cuts = [...frozen, ...skips]
    .flatMap((cause) => {
      const first = firstRunIn(rule, cause);
      return first ? [{ first, cause }] : [];
    })
    .sort((a, b) => a.first.start - b.first.start);
  const gaps: Gap[] = [];
  for (const { first, cause } of cuts) {
    const open = gaps.at(-1);
    if (open && first.start < (open.resumes?.start ?? Infinity)) open.causes.push(cause);
    else gaps.push({ first, resumes: take(keptRuns(rule, first.start), 1)[0] ?? null, causes: [cause] });
  }
  return gaps;
}

/** The run that ends the pause before always happens, or pauses close together could stop the schedule for good. */
function lastSureRun(rule: Timing, first: Run, earlier: Gap | undefined): Run | null {
  const hours = rule.exceptions?.applyHours;
  if (hours === undefined) return lastRunBefore(rule, first.start) ?? null;
  const latestEnd = first.start - noticeMs - hours * hourMs;
  const run = lastRunBefore(rule, latestEnd - (rule.durationMinutes ?? 0) * minuteMs + 1);
  return run && run.start > (earlier?.resumes?.start ?? -Infinity) ? run : (earlier?.resumes ?? null);
}

function openingOf(
  rule: Timing,
  { first, causes: [cause] }: Gap,
  earlier: Gap | undefined,
): Pick<Pause, 'applyFrom' | 'lastSure'> {
  const listed = cause && !('freeze' in cause) ? cause.applyFrom : undefined;
  if (listed === null) return { applyFrom: null, lastSure: null };
  if (listed !== undefined) {
    // A run without a length is over the moment that it starts.
    const begunBy = rule.durationMinutes === null ? listed + 1 : listed;
    return { applyFrom: listed, lastSure: lastRunBefore(rule, begunBy) ?? null };
  }
  const lastSure = lastSureRun(rule, first, earlier);
  return { applyFrom: lastSure && endOf(lastSure), lastSure };
}

function pauseOver(rule: Timing, gap: Gap, earlier: Gap | undefined): Pause {
  const { first, causes } = gap;
  const last = lastRunBefore(rule, gap.resumes?.start ?? Infinity) ?? first;
  // A schedule that runs once is moved to its first extra run, and so stays the same resource.
  const resumes = rule.recurrence.kind === 'once' ? (addedRuns(rule, 0)[0] ?? null) : gap.resumes;
  return {
    ...openingOf(rule, gap, earlier),
    applyBy: Math.min(first.start, resumes?.start ?? Infinity) - noticeMs,
    first,
    last,
    resumes,
    start: resumes ? startResumingAt(rule, resumes) : idleStartAfter(rule, last),
    causes,
  };
}

/** All of them in order, whatever the date. */
export const pausesOf: (timing: Timing) => readonly Pause[] = rememberingEach((timing: Timing) => {
  const { skips = [], extras = [] } = timing.exceptions ?? {};
  // Past the limit the work would grow with its square, and pause-invalid refuses the schedule.
  if (!timing.exceptions || skips.length + extras.length > limits.listed) return [];
  const rule = unmoved(timing);
  return gapsIn(rule).map((gap, index, gaps) => pauseOver(rule, gap, gaps[index - 1]));
});

/** Those that have not ended. One that is under way counts. */
export function comingPauses(timing: Timing, now: Instant): Pause[] {
  return pausesOf(timing).filter(({ last, resumes }) => Math.max(last.start, resumes?.start ?? 0) > now);
}

export function periodAt({ applyFrom, applyBy }: ApplyTimes, now: Instant): ApplyPeriod {
  if (applyFrom !== null && now < applyFrom) return 'ahead';
  return now <= applyBy ? 'open' : 'past';
}

/** The pause whose start an apply at this instant writes. */
export function pauseInForce(timing: Timing, now: Instant): Pause | undefined {
  return pausesOf(timing).findLast((pause) => periodAt(pause, now) !== 'ahead');
}

/** The pause that an apply at this instant must carry out, while it has a run left to stop. */
export function pauseToHold(timing: Timing, now: Instant): Pause | undefined {
  const pause = pauseInForce(timing, now);
  return pause && pause.last.start > now ? pause : undefined;
}

/** How long there is to apply it, in milliseconds. It is 0 or less if there is no time at all. */
export function timeToApply({ applyFrom, applyBy }: Pause): number {
  return applyBy - (applyFrom ?? -Infinity);
}

/** The extra runs that need a one-off copy of the schedule. */
export function copiedRuns(timing: Timing): Run[] {
  const movedTo = pausesOf(timing)[0]?.resumes?.start;
  return addedRuns(timing, 0).filter(({ start }) => start !== movedTo);
}
