import { take } from '../support/collections';
import type { Instant } from '../time/calendar';
import { assumptions as assumptionTexts, type Assumption } from './assumptions';
import { pausesOf, type Pause } from './pauses';
import { addedRuns, keptRuns, runsOfRule, type Run } from './rule-runs';
import type { Timing } from './timing';

/** What a run rests on because of the pauses on either side of it. */
function assumedNear({ start }: Run, before: Pause | undefined, after: Pause | undefined): Assumption[] {
  return [
    ...(before?.resumes?.start === start && before.applyFrom !== null ? (['moved-start'] as const) : []),
    ...(after && start > (after.lastSure?.start ?? -Infinity) ? (['may-not-run'] as const) : []),
  ];
}

function* runsWithExceptions(timing: Timing, from: Instant, to: Instant): Generator<Run> {
  const extras = addedRuns(timing, from, to);
  const pauses = pausesOf(timing);
  let next = 0;
  for (const run of keptRuns(timing, from, to)) {
    while (extras[0] && extras[0].start < run.start) yield* extras.splice(0, 1);
    while ((pauses[next]?.first.start ?? Infinity) < run.start) next++;
    const assumed = assumedNear(run, pauses[next - 1], pauses[next]);
    yield assumed.length > 0 ? { ...run, assumptions: [...run.assumptions, ...assumed] } : run;
  }
  yield* extras;
}

/** The runs that start at or after `from` and before `to`, in order. The work does not grow with the start's age. */
export function runsBetween(timing: Timing, from: Instant, to: Instant = Infinity): Generator<Run> {
  return timing.exceptions ? runsWithExceptions(timing, from, to) : runsOfRule(timing, from, to);
}

export function nextRun(timing: Timing, from: Instant): Run | undefined {
  return take(runsBetween(timing, from), 1)[0];
}

/** What to say beside a run. */
export function notesOn({ assumptions, meetsClockChange }: Run): string[] {
  const notes: string[] = assumptions.map((name) => assumptionTexts[name].label);
  return meetsClockChange ? [...notes, 'Clocks change during it'] : notes;
}
