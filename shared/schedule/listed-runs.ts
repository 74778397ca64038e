import { take } from '../support/collections';
import type { Instant } from '../time/calendar';
import { causeOfOmission } from './exceptions';
import type { Freeze } from './freeze';
import { pausesOf, type Pause } from './pauses';
import { runsOfRule, startInstantOf, type Run } from './rule-runs';
import { runsBetween } from './runs';
import { unmoved, type Timing } from './timing';

/** A run that happens, or one of the rule that a pause leaves out. */
export interface ListedRun extends Run {
  readonly leftOut?: { readonly by: Freeze | 'skip'; readonly pause: Pause };
}

export interface Span {
  readonly from: Instant;
  readonly to?: Instant;
  readonly most?: number;
  /** Of each pause that freezes alone cause. An hourly schedule can have thousands. */
  readonly mostFrozen?: number;
}

/** Code whose start was moved does not give these, though they have happened or still may. */
function* runsBeforeMovedStart(timing: Timing, from: Instant, to: Instant, now: Instant): Generator<Run> {
  if (timing.unmovedStart === undefined) return;
  for (const run of runsBetween(unmoved(timing), from, Math.min(to, startInstantOf(timing)))) {
    if (!run.isExtra && (run.start < now || run.assumptions.includes('may-not-run'))) yield run;
  }
}

function runsLeftOut(timing: Timing, { from, to, most, mostFrozen }: Required<Span>): ListedRun[] {
  const { zone, exceptions } = timing;
  if (!exceptions) return [];
  return pausesOf(timing)
    .filter(({ first, last }) => last.start >= from && first.start < to)
    .flatMap((pause) => {
      const { first, last, causes } = pause;
      const runs = runsOfRule(unmoved(timing), Math.max(from, first.start), Math.min(to, last.start + 1));
      const isFrozen = causes.every((cause) => 'freeze' in cause);
      return take(runs, isFrozen ? Math.min(most, mostFrozen) : most).map((run): ListedRun => {
        const cause = causeOfOmission(run, zone, exceptions);
        return { ...run, leftOut: { by: cause && 'freeze' in cause ? cause.freeze : 'skip', pause } };
      });
    });
}

/** In order of time. A run that was left out and then added again is listed once. */
export function listedRuns(timing: Timing, span: Span, now: Instant): ListedRun[] {
  const { from, to = Infinity, most = Infinity, mostFrozen = Infinity } = span;
  const happening = take(runsBetween(timing, from, to), most);
  if (!timing.exceptions && timing.unmovedStart === undefined) return happening;
  const starts = new Set(happening.map(({ start }) => start));
  const until = happening[most - 1]?.start ?? to;
  return [
    ...take(runsBeforeMovedStart(timing, from, to, now), most),
    ...happening,
    ...runsLeftOut(timing, { from, to: until, most, mostFrozen }).filter(({ start }) => !starts.has(start)),
  ]
    .sort((a, b) => a.start - b.start)
    .slice(0, most);
}
