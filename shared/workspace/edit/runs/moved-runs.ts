import type { ScheduleEntry } from '../../../project/schema';
import { dayOf, type WallTime } from '../../../time/calendar';
import { isoDay, isoWallTime } from '../../../time/format';
import { parseWallTime } from '../../../time/parse';

/** For each skipped run that was moved, its extra run. One skip with one extra run is a move, and so is a swap. */
export function pairsAfter(
  pairs: Readonly<Record<string, string>>,
  skipped: readonly string[],
  added: readonly string[],
  removed: readonly string[],
): [skip: string, extra: string][] {
  const [to] = added.length === 1 ? added : [];
  const [skip] = skipped.length === 1 ? skipped : [];
  const kept = Object.entries(pairs).flatMap(([from, extra]): [string, string][] => {
    if (!removed.includes(extra)) return [[from, extra]];
    return to && skipped.length === 0 && removed.length === 1 ? [[from, to]] : [];
  });
  return skip && to ? [...kept, [skip, to]] : kept;
}

/** Where a skipped run was moved to, while that extra run is still there. */
export function movedTo(
  { movedRuns = {}, extraRuns = [] }: Pick<ScheduleEntry, 'movedRuns' | 'extraRuns'>,
  run: WallTime,
): WallTime | undefined {
  const extra = movedRuns[isoWallTime(run)] ?? movedRuns[isoDay(dayOf(run))];
  const parsed = extra !== undefined && extraRuns.includes(extra) && parseWallTime(extra);
  return parsed && 'time' in parsed ? parsed.time : undefined;
}
