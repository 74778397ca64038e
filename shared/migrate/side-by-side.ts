import { readSchedule } from '../project/read/schedule';
import type { ScheduleEntry } from '../project/schema';
import type { Run } from '../schedule/rule-runs';
import { runsBetween } from '../schedule/runs';
import { timingOf } from '../schedule/timing';
import { take } from '../support/collections';
import type { Instant } from '../time/calendar';

export interface RunPair {
  /** Null where the other schedule has a run with no counterpart. */
  readonly before: Run | null;
  readonly after: Run | null;
  /** They start at different instants. A change of length alone is no difference. */
  readonly differs: boolean;
}

/** On the clocks that the service follows, which is where two services can disagree about one zone. */
function* serviceRuns(entry: ScheduleEntry | null, now: Instant): Generator<Run, undefined> {
  const timing = entry && timingOf(readSchedule(entry, 0));
  if (timing) yield* runsBetween({ ...timing, zone: timing.serviceZone ?? timing.zone }, now);
}

/** Pairs each run with its neighbour in time. One that is followed by a closer candidate stands alone. */
export function* pairedRuns(
  before: ScheduleEntry,
  after: ScheduleEntry | null,
  now: Instant,
): Generator<RunPair> {
  const [olds, news] = [serviceRuns(before, now), serviceRuns(after, now)];
  let [old, nextOld] = [olds.next().value, olds.next().value];
  let [fresh, nextFresh] = [news.next().value, news.next().value];
  while (old ?? fresh) {
    const takesOld = old !== undefined && !(nextFresh && nextFresh.start <= old.start);
    const takesFresh = fresh !== undefined && !(nextOld && nextOld.start <= fresh.start);
    const pair = { before: (takesOld && old) || null, after: (takesFresh && fresh) || null };
    yield { ...pair, differs: pair.before?.start !== pair.after?.start };
    if (takesOld) [old, nextOld] = [nextOld, olds.next().value];
    if (takesFresh) [fresh, nextFresh] = [nextFresh, news.next().value];
  }
}

/** The first `count` rows of old and new runs, for a view that shows them next to each other. */
export function runsSideBySide(
  before: ScheduleEntry,
  after: ScheduleEntry | null,
  now: Instant,
  count: number,
): RunPair[] {
  return take(pairedRuns(before, after, now), count);
}
