import { setTo, type Fix } from '../diagnostics/finding';
import { within } from '../diagnostics/origin';
import type { Schedule } from '../schedule/model';
import { comingPauses, pausesOf, timeToApply, type Pause } from '../schedule/pauses';
import type { Timing } from '../schedule/timing';
import type { Instant } from '../time/calendar';

export const comfortableApplyHours = 24;

/** An export lists every pause, whatever the date. In the user's own code, one that is over needs nothing more. */
export function pausesToCarryOut({ origin }: Schedule, timing: Timing, now: Instant): readonly Pause[] {
  return origin.kind === 'code' ? comingPauses(timing, now) : pausesOf(timing);
}

/** Offers an earlier `applyFrom`, if that gives this pause more time. */
export function moreTimeToApply(schedule: Schedule, timing: Timing, pause: Pause): Fix[] {
  if (!timing.exceptions) return [];
  const exceptions = { ...timing.exceptions, applyHours: comfortableApplyHours };
  const eased = pausesOf({ ...timing, exceptions }).find(({ first }) => first.start === pause.first.start);
  if (!eased || timeToApply(eased) <= Math.max(0, timeToApply(pause))) return [];
  return [setTo('Allow a day to apply', within(schedule.origin, 'applyHours'), comfortableApplyHours)];
}
