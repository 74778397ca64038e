import { rememberingEach } from '../support/remember';
import { wallTimeOf, type WallTime } from '../time/calendar';
import type { Zone } from '../time/zone';
import type { Assumption } from './assumptions';
import { exceptionsOf, type Exceptions } from './exceptions';
import { isKnown, valueOf } from './field';
import type { FieldWhere } from './fields/table';
import type { Schedule } from './model';
import type { Recurrence } from './recurrence';
import { zoneSentTo } from './services';

/** All that decides when a schedule runs. */
export interface Timing {
  readonly zone: Zone;
  /** The zone that the service is given, where it is known. */
  readonly serviceZone?: Zone;
  readonly start: WallTime;
  /** In code whose start a pause has moved: the start that it had before. */
  readonly unmovedStart?: WallTime;
  /** Automation's start must itself be a run. Update Manager's need not. */
  readonly startsWithRun?: true;
  /** Automation is documented to leave out a day that the month lacks. */
  readonly skipsMissingDays?: true;
  readonly end: WallTime | null;
  readonly durationMinutes: number | null;
  readonly recurrence: Recurrence;
  /** What every run rests on. With `start-unknown`, only the time of day of `start` counts. */
  readonly assumed?: readonly Assumption[];
  readonly exceptions?: Exceptions;
}

/** The rule gives the same runs wherever it started. */
export function needsNoStartDate(rule: Recurrence): boolean {
  return rule.kind !== 'once' && rule.interval === 1;
}

function readTiming(schedule: Schedule): Timing | null {
  const { zone, startDate, timeOfDay, end, recurrence } = schedule;
  if (!isKnown(zone) || !isKnown(timeOfDay) || !isKnown(recurrence) || schedule.isDisabled) return null;
  const assumesStart = startDate.state === 'unknown' && needsNoStartDate(recurrence.value);
  if ((!isKnown(startDate) && !assumesStart) || end.state === 'invalid') return null;
  const assumed = [...(schedule.assumed ?? [])];
  if (assumesStart) assumed.push('start-unknown');
  if (!isKnown(end)) assumed.push('end-unknown');
  const exceptions = exceptionsOf(schedule);
  return {
    zone: zone.value,
    // Code names the zone just as the service is given it.
    serviceZone: schedule.origin.kind === 'code' ? zone.value : zoneSentTo(schedule.kind, zone.value),
    start: wallTimeOf(valueOf(startDate) ?? 0, timeOfDay.value),
    ...(schedule.unmovedStart !== undefined && { unmovedStart: schedule.unmovedStart }),
    ...(schedule.kind !== 'update-manager' && { startsWithRun: true, skipsMissingDays: true }),
    end: valueOf(end) ?? null,
    durationMinutes: valueOf(schedule.durationMinutes) ?? null,
    recurrence: recurrence.value,
    ...(assumed.length > 0 && { assumed }),
    ...(exceptions && { exceptions }),
  };
}

/** Null when a field that the dates depend on has no value. A run can do without its length. */
export const timingOf: (schedule: Schedule) => Timing | null = rememberingEach(readTiming);

/** As it was before a pause moved its start in the code. */
export function unmoved(timing: Timing): Timing {
  return timing.unmovedStart === undefined ? timing : { ...timing, start: timing.unmovedStart };
}

export function withoutExceptions(timing: Timing): Timing {
  const { exceptions: _, ...rule } = timing;
  return rule;
}

/** The reason for each field without a value, under its name in the project file. */
export function whyTimingIsUnknown(schedule: Schedule): Record<string, string> {
  const { zone, startDate, timeOfDay, end, durationMinutes, recurrence } = schedule;
  const fields = {
    timeZone: zone,
    start: startDate,
    localTime: timeOfDay,
    end,
    durationMinutes,
    recurrence,
  } satisfies Record<FieldWhere<'decidesRuns', 'dates' | 'clock'>, unknown>;
  return Object.fromEntries(
    Object.entries(fields).flatMap(([name, field]) =>
      field.state === 'known' ? [] : [[name, field.reason]],
    ),
  );
}

export function unknownTimingFields(schedule: Schedule): string[] {
  return Object.keys(whyTimingIsUnknown(schedule));
}
