import { setTo } from '../../diagnostics/finding';
import { within, type Origin } from '../../diagnostics/origin';
import { isKnown } from '../../schedule/field';
import { withSmallestOffset, type MonthWeekday } from '../../schedule/recurrence';
import { firstRun, nextUsableStart } from '../../schedule/rule-runs';
import { clamp, type ScheduleKind, type Service } from '../../schedule/services';
import type { Timing } from '../../schedule/timing';
import { dayMs } from '../../time/calendar';
import { endOfZoneTable } from '../../time/zone';
import { reportInvalid, type Report, type CheckRule } from '../rule';

function* checkWeekAndOffset(rule: MonthWeekday, service: Service, origin: Origin): Generator<Report> {
  if (!service.weeks.includes(rule.week)) {
    const place = within(origin, 'week');
    yield {
      origin: place,
      message: `${service.label} has no fifth ${rule.weekday}. Use the last one, which every month has.`,
      fixes: [setTo(`Use the last ${rule.weekday}`, place, -1)],
    };
  }
  const { offsetDays } = withSmallestOffset(rule);
  const limit = service.maxOffsetDays;
  if (Math.abs(offsetDays) <= limit) return;
  const place = within(origin, 'offsetDays');
  const excess = offsetDays - clamp(offsetDays, { min: -limit, max: limit });
  // Without offsets, the next whole week keeps the run after the day that it was meant to follow.
  const weekLater = { ...rule, offsetDays: rule.offsetDays - excess + 7 };
  const canWait = limit === 0 && excess > 0 && withSmallestOffset(weekLater).offsetDays === 0;
  const nearest = canWait ? weekLater.offsetDays : rule.offsetDays - excess;
  yield {
    origin: place,
    message:
      limit === 0
        ? `${service.label} has no day offsets. Choose the first, second, third or fourth weekday of the month instead.`
        : `${service.label} cannot express an offset of ${rule.offsetDays} days from that week. The furthest is ${nearest}.`,
    fixes: [setTo(`Use an offset of ${nearest}`, place, nearest)],
  };
}

function* checkItRuns(timing: Timing, kind: ScheduleKind, origin: Origin): Generator<Report> {
  if (!firstRun(timing)) {
    yield {
      origin,
      message:
        'This schedule never runs, because none of its months has that day. Change the day or the start.',
    };
  } else if (kind !== 'update-manager' && !nextUsableStart(timing, timing.start - dayMs)) {
    yield {
      origin,
      message:
        'The clocks skip this time at every run, so Automation has no valid start time. Change the day or the time.',
    };
  }
}

export const recurrenceInvalid: CheckRule = {
  code: 'recurrence-invalid',
  severity: 'error',
  summary: 'The service would refuse the recurrence, or it never runs.',
  *checkSchedule({ schedule: { recurrence, kind }, service, timing }) {
    yield* reportInvalid([recurrence]);
    // Code may put a start past the zone data, where no run is worked out.
    if (timing && timing.start < endOfZoneTable)
      yield* checkItRuns({ ...timing, end: null }, kind, recurrence.origin);
    if (!isKnown(recurrence) || recurrence.value.kind === 'once') return;
    const { value: rule, origin } = recurrence;
    const range = rule.kind === 'hourly' ? service.hourlyInterval : service.interval;
    const nearest = clamp(rule.interval, range);
    if (nearest !== rule.interval) {
      const place = within(origin, 'interval');
      yield {
        origin: place,
        message: `${service.label} takes an interval of ${range.min} to ${range.max} here, not ${rule.interval}.`,
        fixes: [setTo(`Use ${nearest}`, place, nearest)],
      };
    }
    if (rule.kind === 'monthWeekday') yield* checkWeekAndOffset(rule, service, origin);
  },
};
