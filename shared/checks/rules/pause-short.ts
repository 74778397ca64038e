import { within } from '../../diagnostics/origin';
import { describeCauses, describePeriod } from '../../schedule/pause-words';
import { comingPauses, periodAt, timeToApply } from '../../schedule/pauses';
import { hourMs, minuteMs } from '../../time/calendar';
import { formatDuration } from '../../time/format';
import { comfortableApplyHours, moreTimeToApply } from '../pause-fixes';
import type { CheckRule } from '../rule';

export const pauseShort: CheckRule = {
  code: 'pause-short',
  severity: 'info',
  summary: 'There is less than a day in which to apply a pause.',
  *checkSchedule({ schedule, timing, now }) {
    if (!timing || schedule.applyHours) return;
    const pause = comingPauses(timing, now).find(
      (each) =>
        each.start !== null &&
        periodAt(each, now) === 'ahead' &&
        timeToApply(each) > 0 &&
        timeToApply(each) < comfortableApplyHours * hourMs,
    );
    if (!pause) return;
    const fixes = moreTimeToApply(schedule, timing, pause);
    const offer =
      fixes.length > 0
        ? ' You can allow more time with applyHours, but the runs in that time may then not happen.'
        : '';
    yield {
      origin: within(schedule.origin, 'applyHours'),
      message: `For ${describeCauses(pause)}, ${describePeriod(pause, timing.zone)}. That leaves only ${formatDuration(timeToApply(pause) / minuteMs)}.${offer}`,
      fixes,
    };
  },
};
