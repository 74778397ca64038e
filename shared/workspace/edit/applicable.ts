import { isExtraRun, isBegunCopy } from '../../code/read/copies';
import type { Member } from '../../programme/programme';
import { updatesKey } from '../../project/read/actions';
import type { ScheduleEntry } from '../../project/schema';
import { valueOf } from '../../schedule/field';
import { endInstantOf } from '../../schedule/rule-runs';
import { operatingSystems, services } from '../../schedule/services';
import { unique } from '../../support/collections';
import { isList, sameJson, valueAt } from '../../support/json';
import type { Instant } from '../../time/calendar';
import { minuteOf } from './entry';
import { changesDates, changesRuns, type FieldValue } from './rewrite';
import { runsSkippedBy, skipIn } from './runs/skips';
import { readAssignments } from './typed-values';

// An edit of several schedules is meant for those that it makes sense for.

function whyPassedOver({ schedule, systems, code, timing }: Member, given: FieldValue, now: Instant): string {
  const [key] = given.field;
  const system = operatingSystems.find((os) => updatesKey[os] === key);
  if (system && !systems.includes(system)) return `It installs no ${system} updates.`;
  if (key === 'reboot' && !services[schedule.kind].patching) return 'It installs no updates.';
  if (
    key === 'durationMinutes' &&
    !services[schedule.kind].patching &&
    valueOf(schedule.durationMinutes) === null
  )
    return 'It has no length.';
  if (code && isBegunCopy(code, now)) return 'It is an extra run whose time has passed.';
  if (code && isExtraRun(code) && (changesDates(given) || changesRuns(given) || key === 'applyHours'))
    return 'It is an extra run, with a time of its own.';
  // Azure takes no change to a schedule that has expired.
  const hasEnded = code && timing && endInstantOf(timing) <= now;
  return hasEnded && key !== 'end' && key !== 'ring' ? 'It has ended.' : '';
}

function isSoAlready({ schedule }: Member, entry: ScheduleEntry, { field, value }: FieldValue): boolean {
  if (field[0] === 'localTime') return valueOf(schedule.timeOfDay) === minuteOf(value);
  if (field[0] === 'reboot') return valueOf(schedule.reboot) === value;
  if (field[0] === 'durationMinutes') return valueOf(schedule.durationMinutes) === value;
  const absent = isList(value) && field.at(-1) !== 'classifications' ? [] : undefined;
  return sameJson(valueAt(entry, field) ?? absent, value);
}

/** The values that would change this schedule, and why the others pass it over. */
export function applicableTo(
  member: Member,
  entry: ScheduleEntry,
  assignments: readonly string[],
  now: Instant,
): { values: FieldValue[]; reason: string } {
  const { timing, code } = member;
  const reasons: string[] = [];
  const all = readAssignments(assignments, entry, { mayLack: true });
  const values = all.flatMap((given): FieldValue[] => {
    const { field, value } = given;
    const passed = whyPassedOver(member, given, now);
    if (passed) reasons.push(passed);
    else if (field.join() === 'skipRuns' && timing && isList(value)) {
      const skips = value
        .map(String)
        .filter((text) => entry.skipRuns?.includes(text) || runsSkippedBy(skipIn(text), timing).length > 0);
      if (skips.length < value.length) reasons.push('It has no run then.');
      return [{ field, value: skips }];
    }
    return passed ? [] : [given];
  });
  if (values.some((each) => !isSoAlready(member, entry, each)))
    return { values, reason: unique(reasons).join(' ') };
  // What is not known may hold the very item that is to go.
  for (const { field } of values) {
    const hidden = code?.unknowns.get(String(field[0]));
    if (hidden) reasons.push(`Not all of ${field[0]} is known. ${hidden.reason}`);
  }
  return { values: [], reason: unique(reasons).join(' ') };
}
