import { readSchedule } from '../../../project/read/schedule';
import type { ScheduleEntry } from '../../../project/schema';
import { refuseMisplacedMove } from '../../../schedule/run-clashes';
import { timingOf } from '../../../schedule/timing';
import type { Instant } from '../../../time/calendar';
import { parseWallTime } from '../../../time/parse';

/** Refuses an edit of a project's schedule that moves a run onto another, or years away. */
export function refuseMisplacedMoves(before: ScheduleEntry, after: ScheduleEntry, now: Instant): void {
  const timing = timingOf(readSchedule(after, 0));
  for (const [skip, extra] of Object.entries(after.movedRuns ?? {})) {
    const parsed = parseWallTime(extra, timing?.zone);
    if (timing && 'time' in parsed && before.movedRuns?.[skip] !== extra)
      refuseMisplacedMove(timing, parsed.time, now);
  }
}
