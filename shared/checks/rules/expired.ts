import { remove } from '../../diagnostics/finding';
import { namesExtraRun } from '../../schedule/extra-runs';
import { endInstantOf, firstRun } from '../../schedule/rule-runs';
import { nextRun } from '../../schedule/runs';
import { formatInZone } from '../../time/format';
import type { CheckRule } from '../rule';

export const expired: CheckRule = {
  code: 'expired',
  severity: 'warning',
  summary: 'The schedule is over, so the service would refuse to create it again.',
  *checkSchedule({ schedule, timing, now }) {
    const first = timing && (nextRun(timing, 0) ?? firstRun(timing));
    if (!timing || !first || schedule.dropsOut || nextRun(timing, now)) return;
    const removal = remove('Remove the schedule', schedule.origin);
    const advice = 'Azure would refuse to create it again, so remove it';
    if (timing.recurrence.kind === 'once') {
      if ((first.end ?? first.start) > now) return;
      const message = `Its only run was on ${formatInZone(first.start, timing.zone)}. ${advice} or move the date.`;
      yield { origin: schedule.startDate.origin, message, fixes: [removal] };
      return;
    }
    if (schedule.origin.kind === 'code' && namesExtraRun(schedule.name)) {
      if ((first.end ?? first.start) > now) return;
      const message = `This extra run was on ${formatInZone(first.start, timing.zone)}. ${advice}, as check --fix does.`;
      yield { origin: schedule.startDate.origin, message, fixes: [removal] };
      return;
    }
    const end = endInstantOf(timing);
    // Update Manager only asks that the end lie ahead. Automation needs a coming run to start from.
    if (timing.end === null || (end > now && schedule.kind === 'update-manager')) return;
    const state = end > now ? 'It has no run left before its end on' : 'It ended on';
    yield {
      origin: schedule.end.origin,
      message: `${state} ${formatInZone(end, timing.zone)}. ${advice} or its end date.`,
      fixes: [removal, remove('Remove the end', schedule.end.origin)],
    };
  },
};
