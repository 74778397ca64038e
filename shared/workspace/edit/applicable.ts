import { isExtraRun, isBegunCopy } from '../../code/read/copies';
import type { Member } from '../../programme/programme';
import { updatesKey } from '../../project/read/actions';
import type { ScheduleEntry } from '../../project/schema';
import { valueOf } from '../../schedule/field';
import { factsOfKey } from '../../schedule/fields/table';
import { endInstantOf } from '../../schedule/rule-runs';
import { operatingSystems, services } from '../../schedule/services';
import { unique } from '../../support/collections';
import { isList, sameJson, valueAt } from '../../support/json';
import type { Instant } from '../../time/calendar';
import { minuteOf } from './entry';
import type { FieldValue, ScheduleEdit } from './rewrite';
import { runsSkippedBy, skipIn } from './runs/skips';
import { readTypedEdit } from './typed-values';

// An edit of several schedules is meant for those that it makes sense for.

function whyOver({ code, timing }: Member, now: Instant, mayHaveEnded = false): string {
  if (code && isBegunCopy(code, now)) return 'It is an extra run whose time has passed.';
  // Azure takes no change to a schedule that has expired.
  return code && timing && !mayHaveEnded && endInstantOf(timing) <= now ? 'It has ended.' : '';
}

function whyPassedOver(member: Member, given: FieldValue, now: Instant): string {
  const { schedule, systems, code } = member;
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
  const facts = factsOfKey(key);
  const isOwn = facts?.decidesRuns === 'dates' || facts?.decidesRuns === 'exception';
  if (code && isExtraRun(code) && isOwn && !isBegunCopy(code, now))
    return 'It is an extra run, with a time of its own.';
  return whyOver(member, now, key === 'end' || key === 'ring');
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
): Required<ScheduleEdit> & { reason: string } {
  const { timing, code } = member;
  const reasons: string[] = [];
  const typed = readTypedEdit(assignments, entry, { mayLack: true });
  const over = typed.actions.length > 0 && whyOver(member, now);
  if (over) reasons.push(over);
  const actions = over ? [] : typed.actions;
  const values = typed.values.flatMap((given): FieldValue[] => {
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
  if (actions.length > 0 || values.some((each) => !isSoAlready(member, entry, each)))
    return { values, actions, reason: unique(reasons).join(' ') };
  // What is not known may hold the very item that is to go.
  for (const { field } of values) {
    const hidden = code?.unknowns.get(String(field[0]));
    if (hidden) reasons.push(`Not all of ${field[0]} is known. ${hidden.reason}`);
  }
  return { values: [], actions, reason: unique(reasons).join(' ') };
}
