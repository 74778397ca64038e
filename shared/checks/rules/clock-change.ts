import { setTo } from '../../diagnostics/finding';
import { isKnown } from '../../schedule/field';
import type { Schedule } from '../../schedule/model';
import type { Run } from '../../schedule/rule-runs';
import { counted } from '../../support/words';
import { dayOf, minuteMs, minuteOfDay, type Instant, type WallTime } from '../../time/calendar';
import { formatClock, formatDay, isoWallTime } from '../../time/format';
import { readClock, type Zone } from '../../time/zone';
import type { Report, CheckRule } from '../rule';

// Later is tried first, and only within the day, so that no run moves to another date.
const shiftsMinutes = [30, 60, 90, 120, -30, -60, -90, -120];

function describeChange(zone: Zone, time: WallTime, laterRuns = 0): string {
  const verb = readClock(zone, time).clock === 'skipped' ? 'skip' : 'repeat';
  const later = laterRuns > 0 ? `, and on ${counted(laterRuns, 'later run')}` : '';
  return `The clocks ${verb} ${formatClock(minuteOfDay(time))} on ${formatDay(dayOf(time))}${later}. Azure does not say what happens then, so choose another time.`;
}

function* checkExtraRuns({ extraRuns = [] }: Schedule, zone: Zone, now: Instant): Generator<Report> {
  for (const { value, origin } of extraRuns.filter(isKnown)) {
    const { instant, clock } = readClock(zone, value);
    if (clock !== 'steady' && instant >= now)
      yield { origin, at: instant, message: describeChange(zone, value) };
  }
}

export const clockChange: CheckRule = {
  code: 'clock-change',
  severity: 'warning',
  looksAhead: true,
  summary: 'A run starts at a time that the clocks skip or repeat.',
  *checkSchedule({ schedule, timing, now, runs }) {
    if (!timing) return;
    yield* checkExtraRuns(schedule, timing.zone, now);
    // Hourly runs count elapsed time, so no wall-clock time has to exist for them.
    if (timing.recurrence.kind === 'hourly') return;
    const ofRule = runs().filter(({ isExtra }) => !isExtra);
    const { zone, start } = timing;
    const clockAt = (run: Run, shift = 0): string => readClock(zone, run.nominal + shift).clock;
    const [first, ...later] = ofRule.filter((run) => clockAt(run) !== 'steady');
    if (!first) return;
    const safe = shiftsMinutes
      .map((minutes) => minutes * minuteMs)
      .find(
        (shift) =>
          dayOf(start + shift) === dayOf(start) && ofRule.every((run) => clockAt(run, shift) === 'steady'),
      );
    const { origin } = schedule.timeOfDay;
    yield {
      origin,
      message: describeChange(zone, first.nominal, later.length),
      fixes:
        safe && isKnown(schedule.startDate)
          ? [setTo(`Start at ${formatClock(minuteOfDay(start + safe))}`, origin, isoWallTime(start + safe))]
          : [],
    };
  },
};
