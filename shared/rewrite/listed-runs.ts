import type { CodeSchedule } from '../import/code-schedule';
import { causeOfOmission } from '../schedule/exceptions';
import type { Freeze } from '../schedule/freeze';
import { addedRuns, runsOfRule, type Run } from '../schedule/rule-runs';
import type { Timing } from '../schedule/timing';
import { take } from '../support/collections';
import type { Instant } from '../time/calendar';
import { isAddedRun, runsLeftOut, seamsOf, type Dated } from './series';

/** A run that happens, or one of the rule that does not. */
export interface ListedRun extends Run {
  readonly leftOutBy?: Freeze | 'skip';
  /** The part of a split schedule in code that gives it. */
  readonly part?: CodeSchedule;
}

export interface Span {
  readonly from: Instant;
  readonly to?: Instant;
  readonly most?: number;
}

/** A run that was left out and then added again is listed once. */
function inOrder(runs: readonly ListedRun[], most: number): ListedRun[] {
  const happening = new Set(runs.filter(({ leftOutBy }) => !leftOutBy).map(({ start }) => start));
  const shown = runs.filter(({ leftOutBy, start }) => !leftOutBy || !happening.has(start));
  return shown.sort((a, b) => a.start - b.start).slice(0, most);
}

export function listedRuns(timing: Timing, { from, to, most = Infinity }: Span): ListedRun[] {
  const ofRule = take(runsOfRule(timing, from, to), most).map((run): ListedRun => {
    const cause = timing.exceptions && causeOfOmission(run, timing.zone, timing.exceptions);
    return cause ? { ...run, leftOutBy: 'freeze' in cause ? cause.freeze : 'skip' } : run;
  });
  return inOrder([...ofRule, ...addedRuns(timing, from, to)], most);
}

/** Those of all parts. What one part's rule would give before the next begins has been skipped. */
export function listedRunsOfSeries(
  series: readonly Dated[],
  { from, to = Infinity, most = Infinity }: Span,
): ListedRun[] {
  const happening = series.flatMap(({ code, timing }) =>
    take(runsOfRule(timing, from, to), most).map((run): ListedRun => ({
      ...run,
      part: code,
      ...(isAddedRun(code) && { isExtra: true }),
    })),
  );
  const skipped = seamsOf(series)
    .flatMap(([earlier, later]) => take(runsLeftOut(earlier.timing, later.timing, from, to), most))
    .map((run): ListedRun => ({ ...run, leftOutBy: 'skip' }));
  return inOrder([...happening, ...skipped], most);
}

export function whyLeftOut(leftOutBy: Freeze | 'skip'): string {
  return leftOutBy === 'skip' ? 'Skipped' : `Frozen: ${leftOutBy.name}`;
}
