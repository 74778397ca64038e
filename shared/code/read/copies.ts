import { namesExtraRun, withoutDateEnding } from '../../schedule/extra-runs';
import { valueOf } from '../../schedule/field';
import { nextRun } from '../../schedule/runs';
import { timingOf } from '../../schedule/timing';
import { groupBy } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import { minuteMs, wallTimeOf, type Instant, type WallTime } from '../../time/calendar';
import type { CodeSchedule } from '../code-schedule';

// An extra run in code is a schedule of its own, known by its name: that of its original, and its time.

export const isExtraRun = ({ schedule }: CodeSchedule): boolean => namesExtraRun(schedule.name);

const familyOf = ({ root, schedule, azure }: CodeSchedule): string =>
  JSON.stringify([root.key, withoutDateEnding(schedule.name), schedule.kind, azure]);

const copiesIn = rememberingEach((all: readonly CodeSchedule[]) => groupBy(all.filter(isExtraRun), familyOf));

/** The one-off copies that give a schedule its extra runs. */
export function copiesOf(code: CodeSchedule, all: readonly CodeSchedule[]): readonly CodeSchedule[] {
  const copies = copiesIn(all);
  return (copies.size > 0 && !isExtraRun(code) && copies.get(familyOf(code))) || [];
}

export function startOf({ schedule }: CodeSchedule): WallTime | undefined {
  const [day, minute] = [valueOf(schedule.startDate), valueOf(schedule.timeOfDay)];
  return day === undefined || minute === undefined ? undefined : wallTimeOf(day, minute);
}

/** An extra run that has begun or is over. Azure takes no change to one. */
export function isBegunCopy(code: CodeSchedule, now: Instant): boolean {
  const timing = isExtraRun(code) && timingOf(code.schedule);
  return !!timing && !nextRun(timing, now);
}

/** An extra run whose window has closed. */
export function isOverCopy(code: CodeSchedule, now: Instant): boolean {
  return isBegunCopy(code, now - (valueOf(code.schedule.durationMinutes) ?? 0) * minuteMs);
}
