import type { CodeSchedule } from '../code/code-schedule';
import { actOn, type Fix } from '../diagnostics/finding';
import { isKnown, known } from '../schedule/field';
import { nextUsableStart } from '../schedule/rule-runs';
import { timingOf } from '../schedule/timing';
import { dayMs, dayOf } from '../time/calendar';
import { formatInZone, isoWallTime } from '../time/format';
import type { ScheduleContext } from './rule';

/**
 * Writes a coming run as the start, and leaves a day for review and apply. That keeps every later date,
 * unless the runs cannot be worked out: then they start anew, at the time of day that is written.
 */
export function startAtComingRun(
  { key, schedule, start, resource }: CodeSchedule,
  { timing: own, now }: ScheduleContext,
): Fix[] {
  // The later versions of the community module take no date.
  if ('update_time' in resource.body) return [];
  const { origin, mismatch } = start;
  const timeOfDay =
    mismatch && !isKnown(schedule.timeOfDay) ? known(mismatch.written, origin) : schedule.timeOfDay;
  const timing = own ?? timingOf({ ...schedule, startDate: known(dayOf(now) + 2, origin), timeOfDay });
  const run = timing && nextUsableStart(timing, now + dayMs);
  if (!timing || !run) return [];
  const label = `Start ${own ? '' : 'over '}on ${formatInZone(run.start, timing.zone)}`;
  const edits = [{ origin, value: isoWallTime(run.nominal) }];
  return [isKnown(schedule.startDate) ? { label, edits } : { ...actOn(label, key, 'replaceStart'), edits }];
}
