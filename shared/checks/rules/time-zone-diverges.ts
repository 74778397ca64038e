import { setTo } from '../../diagnostics/finding';
import { isKnown } from '../../schedule/field';
import { zoneSentTo } from '../../schedule/services';
import { dayOf } from '../../time/calendar';
import { formatDay, formatDuration } from '../../time/format';
import { offsetAt, periodsBetween } from '../../time/zone';
import type { CheckRule } from '../rule';

export const timeZoneDiverges: CheckRule = {
  code: 'time-zone-diverges',
  severity: 'warning',
  looksAhead: true,
  summary: 'The service does not support the chosen time zone, and the nearest one has other clock rules.',
  *checkSchedule({ schedule: { zone, kind }, service, now, horizon }) {
    if (!isKnown(zone) || zone.origin.kind === 'code') return;
    const sent = zoneSentTo(kind, zone.value);
    const apart = (instant: number): number =>
      Math.abs(offsetAt(sent, instant) - offsetAt(zone.value, instant));
    const [first] = [zone.value, sent]
      .flatMap((each) => periodsBetween(each, now, horizon).map(({ from }) => from))
      .filter(apart)
      .sort((a, b) => a - b);
    if (first === undefined) return;
    yield {
      origin: zone.origin,
      message:
        `${service.label} does not support the time zone ${zone.value.name}. The nearest, ${service.zoneName(zone.value)}, ` +
        `is ${formatDuration(apart(first))} off from ${formatDay(dayOf(first))} on, and runs would move with it. Use that time zone instead.`,
      fixes: [setTo(`Use ${sent.name}`, zone.origin, sent.name)],
    };
  },
};
