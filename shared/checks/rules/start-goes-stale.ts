import { startInstantOf } from '../../schedule/rule-runs';
import { nextRun } from '../../schedule/runs';
import { minuteMs } from '../../time/calendar';
import { startAtComingRun } from '../fixed-start';
import type { CheckRule, ScheduleContext } from '../rule';

const leadMs = 5 * minuteMs;

const replacementFails = 'a replacement would delete the schedule and fail to create it';

const causes = {
  literal: 'The start has passed',
  stored: 'The start is worked out once and kept in the state, so it will have passed',
  missing: 'No start is set, so the time of the first apply is kept in the state and will have passed',
};

/** A schedule with no run left is reported as expired. */
function hasPassed({ timing, now }: ScheduleContext): boolean {
  return timing !== null && startInstantOf(timing) < now + leadMs && nextRun(timing, now) !== undefined;
}

export const startGoesStale: CheckRule = {
  code: 'start-goes-stale',
  severity: 'warning',
  summary: 'A stored or literal Automation start will be in the past when the resource is next replaced.',
  *checkCode(code, context) {
    const { source, origin } = code.start;
    if (code.schedule.kind === 'update-manager' || source === 'clock' || source === 'other') return;
    if (source === 'literal' && !hasPassed(context)) {
      // A later date would go stale too, so there is no fix until this one has passed.
      const { timing, now } = context;
      if (timing && timing.recurrence.kind !== 'once' && nextRun(timing, now))
        yield {
          origin,
          message: `The start is a fixed date. Automation refuses a past start, so after that date ${replacementFails}. To avoid that, import the schedule into a project: its export always works out a future start.`,
        };
      return;
    }
    const risk = source === 'missing' ? 'a later update can fail' : replacementFails;
    yield {
      origin,
      message: `${causes[source]}. Automation refuses a past start, so ${risk}. Move the start before you change the schedule, or import it into a project, whose export always works out a future start.`,
      fixes: startAtComingRun(code, context),
    };
  },
};
