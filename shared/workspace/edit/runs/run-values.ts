import { inProject } from '../../../diagnostics/origin';
import { readSkip } from '../../../project/read/exceptions';
import type { ScheduleEntry } from '../../../project/schema';
import { valueOf } from '../../../schedule/field';
import type { Schedule } from '../../../schedule/model';
import { timingOf } from '../../../schedule/timing';
import { unique } from '../../../support/collections';
import { dayMs, dayOf, wallTimeOf, type WallTime } from '../../../time/calendar';
import { isoDay, isoWallTime } from '../../../time/format';
import { parseWallTime } from '../../../time/parse';
import type { FieldValue } from '../rewrite';
import { pairsAfter } from './moved-runs';
import { runsSkippedBy } from './skips';

/** Each run by the time that its rule names. */
export interface RunChange {
  readonly skip?: readonly WallTime[];
  readonly add?: readonly WallTime[];
}

const without = (list: readonly string[], others: readonly string[]): string[] =>
  list.filter((text) => !others.includes(text));

type Runs = Pick<ScheduleEntry, 'skipRuns' | 'extraRuns' | 'movedRuns'>;

function asValues(runs: Readonly<Record<string, string[] | Record<string, string>>>): FieldValue[] {
  return Object.entries(runs).map(([key, value]) => ({
    field: [key],
    value: Object.keys(value).length > 0 ? value : undefined,
  }));
}

/** The edited lists with their moves. A skip that is taken back takes the run that it was moved to with it. */
export function pairedRuns(before: Runs, { skipRuns = [], extraRuns = [] }: Runs): FieldValue[] {
  const { skipRuns: oldSkips = [], extraRuns: oldExtras = [], movedRuns = {} } = before;
  const pairs = pairsAfter(
    movedRuns,
    without(skipRuns, oldSkips),
    without(extraRuns, oldExtras),
    without(oldExtras, extraRuns),
  );
  const restored = without(oldSkips, skipRuns);
  const undone = pairs.filter(([skip]) => restored.includes(skip)).map(([, extra]) => extra);
  return asValues({
    skipRuns,
    extraRuns: without(extraRuns, undone),
    movedRuns: Object.fromEntries(
      pairs.filter(([skip, extra]) => skipRuns.includes(skip) && extraRuns.includes(extra)),
    ),
  });
}

/**
 * The `skipRuns` and `extraRuns` that make a change. Skipping an extra run removes it, and adding a skipped
 * one takes the skip back, so that the lists never cancel each other out.
 */
export function runValues(
  entry: ScheduleEntry,
  schedule: Schedule,
  { skip = [], add = [] }: RunChange,
): FieldValue[] {
  const timing = timingOf(schedule);
  const ofRule = (from: WallTime, to: WallTime): WallTime[] =>
    timing ? runsSkippedBy({ from, to }, timing).map(({ nominal }) => nominal) : [];
  const spell = (time: WallTime): string => {
    const midnight = wallTimeOf(dayOf(time));
    const isOnly = ofRule(midnight, midnight + dayMs).length === 1;
    return isOnly ? isoDay(dayOf(time)) : isoWallTime(time);
  };
  const timeOf = (text: string): WallTime => {
    const parsed = parseWallTime(text);
    return 'time' in parsed ? parsed.time : NaN;
  };
  const restored = new Set<WallTime>();
  const skips = (entry.skipRuns ?? []).flatMap((text) => {
    const range = valueOf(readSkip(text, inProject()));
    const runs = range ? ofRule(range.from, range.to) : [];
    const left = runs.filter((time) => !add.includes(time));
    for (const time of runs) if (add.includes(time)) restored.add(time);
    return left.length === runs.length ? [text] : left.map(spell);
  });
  const extras = entry.extraRuns ?? [];
  const isExtra = (time: WallTime): boolean => extras.some((text) => timeOf(text) === time);
  const lists = {
    skipRuns: unique([...skips, ...skip.filter((time) => !isExtra(time) && !add.includes(time)).map(spell)]),
    extraRuns: unique([
      ...extras.filter((text) => !skip.includes(timeOf(text)) || add.includes(timeOf(text))),
      ...add.filter((time) => !restored.has(time) && !isExtra(time) && !skip.includes(time)).map(isoWallTime),
    ]),
  };
  // The plan for a schedule in code keeps its pairs by itself.
  return schedule.origin.kind === 'project' ? pairedRuns(entry, lists) : asValues(lists);
}
