import { inProject } from '../../../diagnostics/origin';
import { readSkip } from '../../../project/read/exceptions';
import { spellSkip, type Skip } from '../../../schedule/exceptions';
import { isKnown } from '../../../schedule/field';
import { runsOfRule, type Run } from '../../../schedule/rule-runs';
import { unmoved, type Timing } from '../../../schedule/timing';
import { take } from '../../../support/collections';
import { UserError } from '../../../support/user-error';
import { dayMs, type Instant } from '../../../time/calendar';
import { formatInZone } from '../../../time/format';
import { readClock } from '../../../time/zone';

export function skipIn(text: string): Skip {
  const skip = readSkip(text, inProject('skipRuns'));
  if (isKnown(skip)) return skip.value;
  throw new UserError(skip.reason);
}

export function runsSkippedBy({ from, to }: Skip, timing: Timing): Run[] {
  // A day's margin each way covers every UTC offset.
  const near = [...runsOfRule(unmoved(timing), from - dayMs, to + dayMs)];
  return near.filter(({ nominal }) => nominal >= from && nominal < to);
}

/** A new skip as it is kept. It must leave out a run that is still to come. */
export function comingSkip(name: string, text: string, timing: Timing, now: Instant): string {
  const skip = skipIn(text);
  const runs = runsSkippedBy(skip, timing);
  if (runs.some(({ start }) => start >= now)) return spellSkip(skip);
  if (runs.length > 0) throw new UserError(`${text} has passed.`);
  const [next] = take(
    runsOfRule(unmoved(timing), Math.max(now, readClock(timing.zone, skip.from).instant)),
    1,
  );
  const hint = next ? ` The next is on ${formatInZone(next.start, timing.zone)}.` : '';
  throw new UserError(`${name} has no run on ${text}.${hint}`);
}
