import { setTo } from '../../diagnostics/finding';
import { isKnown } from '../../schedule/field';
import type { Run } from '../../schedule/runs';
import { counted } from '../../support/words';
import { dayOf, minuteMs, minuteOfDay } from '../../time/calendar';
import { formatClock, formatDay, isoWallTime } from '../../time/format';
import { readClock } from '../../time/zone';
import type { Rule } from '../rule';

// Later is tried first, and only within the day, so that no run moves to another date.
const shiftsMinutes = [30, 60, 90, 120, -30, -60, -90, -120];

export const clockChange: Rule = {
  code: 'clock-change',
  severity: 'warning',
  summary: 'A run starts at a time that the clocks skip or repeat.',
  *checkSchedule({ schedule, timing, runs }) {
    // Hourly runs count elapsed time, so no wall-clock time has to exist for them.
    if (!timing || timing.recurrence.kind === 'hourly') return;
    const { zone, start } = timing;
    const clockAt = (run: Run, shift = 0): string => readClock(zone, run.nominal + shift).clock;
    const [first, ...later] = runs().filter((run) => clockAt(run) !== 'steady');
    if (!first) return;
    const safe = shiftsMinutes
      .map((minutes) => minutes * minuteMs)
      .find(
        (shift) =>
          dayOf(start + shift) === dayOf(start) && runs().every((run) => clockAt(run, shift) === 'steady'),
      );
    const { origin } = schedule.timeOfDay;
    yield {
      origin,
      message:
        `The clocks ${clockAt(first) === 'skipped' ? 'skip' : 'repeat'} ${formatClock(minuteOfDay(start))} on ${formatDay(dayOf(first.nominal))}` +
        `${later.length > 0 ? `, and on ${counted(later.length, 'later run')}` : ''}. Azure does not say what happens then, so choose another time.`,
      fixes:
        safe && isKnown(schedule.startDate)
          ? [setTo(`Start at ${formatClock(minuteOfDay(start + safe))}`, origin, isoWallTime(start + safe))]
          : [],
    };
  },
};
