import { wallTimeOf, type WallTime } from '../time/calendar';
import type { Zone } from '../time/zone';
import { isKnown, valueOf } from './field';
import type { Schedule } from './model';
import type { Recurrence } from './recurrence';
import { zoneSentTo } from './services';

/** All that decides when a schedule runs. */
export interface Timing {
  readonly zone: Zone;
  /** The zone that the service is given, where it is known. */
  readonly serviceZone?: Zone;
  readonly start: WallTime;
  readonly end: WallTime | null;
  readonly durationMinutes: number | null;
  readonly recurrence: Recurrence;
}

/** Null when a field that the dates depend on has no value. A run can do without its length. */
export function timingOf(schedule: Schedule): Timing | null {
  const { zone, startDate, timeOfDay, end, recurrence } = schedule;
  if (!isKnown(zone) || !isKnown(startDate) || !isKnown(timeOfDay) || !isKnown(end) || !isKnown(recurrence)) {
    return null;
  }
  return {
    zone: zone.value,
    serviceZone: zoneSentTo(schedule.kind, zone.value),
    start: wallTimeOf(startDate.value, timeOfDay.value),
    end: end.value,
    durationMinutes: valueOf(schedule.durationMinutes) ?? null,
    recurrence: recurrence.value,
  };
}

/** The fields without a value, under their names in the project file. */
export function unknownTimingFields(schedule: Schedule): string[] {
  const { zone, startDate, timeOfDay, end, durationMinutes, recurrence } = schedule;
  const fields = { timeZone: zone, start: startDate, localTime: timeOfDay, end, durationMinutes, recurrence };
  return Object.entries(fields).flatMap(([name, field]) => (field.state === 'known' ? [] : name));
}
