import type { CompletePause, CompleteSchedule } from '../schedule/complete';
import {
  describeApply,
  describeCauses,
  whatALateApplyDoes,
  whatAPauseRestsOn,
} from '../schedule/pause-words';
import { periodAt, type ApplyPeriod } from '../schedule/pauses';
import { groupBy, unique } from '../support/collections';
import { counted, someInWords } from '../support/words';
import type { Instant } from '../time/calendar';

interface ScheduledPause {
  readonly schedule: CompleteSchedule;
  readonly pause: CompletePause;
}

/** Of each period: ahead, open and past. */
const mostListed = 3;
const urgentFirst: readonly ApplyPeriod[] = ['past', 'open', 'ahead'];
const restWords: Readonly<Record<ApplyPeriod, string>> = {
  ahead: 'will need an apply later',
  open: 'need an apply now',
  past: 'are past their deadline for an apply',
};

/** By their deadlines. */
export function pausesInOrder(schedules: readonly CompleteSchedule[]): ScheduledPause[] {
  return schedules
    .flatMap((schedule) => schedule.pauses.map((pause) => ({ schedule, pause })))
    .sort((a, b) => a.pause.applyBy - b.pause.applyBy);
}

function describeRest(rest: readonly ScheduledPause[], period: ApplyPeriod): string {
  const names = someInWords(unique(rest.map(({ schedule }) => schedule.name)));
  return `${counted(rest.length, 'more pause')}, of ${names}, ${restWords[period]}. Run patchwindow next to list them.`;
}

/** Of the pauses that still have a run to leave out. */
export function* pauseNotices(schedules: readonly CompleteSchedule[], now: Instant): Generator<string> {
  const coming = pausesInOrder(schedules).filter(({ pause }) => pause.last.start > now);
  const byPeriod = groupBy(coming, ({ pause }) => periodAt(pause, now));
  for (const period of urgentFirst) {
    const all = byPeriod.get(period) ?? [];
    const listed = all.length > mostListed + 1 ? mostListed : all.length;
    for (const { schedule, pause } of all.slice(0, listed))
      yield `To pause ${schedule.name} for ${describeCauses(pause)}, ${describeApply(pause, schedule.timing.zone, now)}`;
    if (all.length > listed) yield describeRest(all.slice(listed), period);
  }
  if (byPeriod.has('past')) yield whatALateApplyDoes;
  if (coming.length > 0) yield whatAPauseRestsOn;
}
