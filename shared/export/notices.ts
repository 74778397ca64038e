import type { Target } from '../project/export-formats';
import { automationTiming } from '../schedule/azure-values';
import { nextUsableStart } from '../schedule/rule-runs';
import { nextRun } from '../schedule/runs';
import { dayOf, type Instant } from '../time/calendar';
import { formatDay } from '../time/format';
import type { Deployment } from './deployment';
import { pauseNotices } from './pause-notices';
import { writerOf } from './writers';

function* skippedStartNotices({ schedules }: Deployment, now: Instant): Generator<string> {
  for (const schedule of schedules.filter(({ kind }) => kind !== 'update-manager')) {
    const next = nextRun(automationTiming(schedule), now);
    if (!next || next.start === nextUsableStart(schedule.timing, now)?.start) continue;
    yield `The start time of ${schedule.name} does not exist on ${formatDay(dayOf(next.nominal))}, because the clocks go forward. If you create the schedule before that day, it begins with the run after.`;
  }
}

/** What the user should know about an export. Unlike the files, these may depend on the clock. */
export function exportNotices(deployment: Deployment, target: Target, now: Instant): string[] {
  const writer = writerOf(target);
  return [
    ...pauseNotices(deployment.schedules, now),
    ...writer.notices(deployment, target),
    ...skippedStartNotices(deployment, now),
    ...writer.eventNotices(deployment, target),
    ...writer.secretNotices(deployment, target),
  ];
}
