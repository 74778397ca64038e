import type { Run } from '../schedule/rule-runs';
import { runsBetween } from '../schedule/runs';
import { limits, pastLimit } from '../support/limits';
import { UserError } from '../support/user-error';
import type { Instant } from '../time/calendar';
import type { Zone } from '../time/zone';
import { timingAsRun } from './applies';
import type { Member } from './programme';

export function refuseTooManyWindows(count: number): void {
  if (count > limits.windows)
    throw new UserError(`${pastLimit(limits.windows, 'windows')} Choose a shorter period.`);
}

export interface Window extends Run {
  readonly member: Member;
  readonly zone: Zone;
}

/** The windows that start at or after `from` and before `to`, in order of time. */
export function windowsBetween(members: readonly Member[], from: Instant, to: Instant): Window[] {
  const windows: Window[] = [];
  for (const member of members) {
    const timing = timingAsRun(member);
    if (!timing) continue;
    for (const run of runsBetween(timing, from, to)) {
      // The run is ours alone, and a copy of it would cost more than working it out did.
      refuseTooManyWindows(windows.push(Object.assign(run, { member, zone: timing.zone })));
    }
  }
  return windows.sort((a, b) => a.start - b.start);
}
