import { take } from '../support/collections';
import { hourMs, type Instant, type WallTime } from '../time/calendar';
import { pauseToHold, type Pause } from './pauses';
import { nextUsableStart, runsOfRule, startInstantOf } from './rule-runs';
import type { Timing } from './timing';

/** The start that the user's own code needs, and does not have. */
export interface DueStart {
  readonly start: WallTime;
  /** Without one, the start comes back because nothing leaves out the runs before it any more. */
  readonly pause: Pause | undefined;
}

/** Automation refuses a start that has passed by the time of the apply. */
const timeToApplyMs = hourMs;

/** The timing's start if Azure takes that, or else the next run that it takes. Undefined if there is none. */
export function acceptedStart(timing: Timing, now: Instant): WallTime | undefined {
  const isTaken = !timing.startsWithRun || startInstantOf(timing) >= now + timeToApplyMs;
  return isTaken ? timing.start : nextUsableStart(timing, now + timeToApplyMs)?.nominal;
}

/** Null if the start as it is gives the right coming runs, or if none would, which `pause-invalid` reports. */
export function startDue(timing: Timing, now: Instant): DueStart | null {
  const pause = pauseToHold(timing, now);
  const ideal = pause ? pause.start : timing.unmovedStart;
  if (ideal === null || ideal === undefined) return null;
  const start = acceptedStart({ ...timing, start: ideal }, now);
  if (start === undefined) return null;
  const nextFrom = (from: WallTime): Instant | undefined =>
    take(runsOfRule({ ...timing, start: from }, now), 1)[0]?.start;
  return [ideal, start].map(nextFrom).includes(nextFrom(timing.start)) ? null : { start, pause };
}
