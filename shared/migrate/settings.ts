import type { CodeSchedule } from '../code/code-schedule';
import { unreadCallOf } from '../code/unseen-links';
import { updatesKey } from '../project/read/actions';
import type { ScheduleEntry } from '../project/schema';
import { listOrNothing } from '../project/spell';
import { assumptions } from '../schedule/assumptions';
import { maintenanceWindow, standsForOnce } from '../schedule/azure-values';
import { isKnown, valueOf, type Field } from '../schedule/field';
import type { ModelKey, WrittenField } from '../schedule/fields/table';
import type { Schedule } from '../schedule/model';
import { nextRun } from '../schedule/runs';
import { timingOf } from '../schedule/timing';
import { assertOnlyLeft } from '../support/assert-never';
import { unique } from '../support/collections';
import { dayOf, wallTimeOf, type Instant } from '../time/calendar';
import { formatDay, isoWallTime } from '../time/format';
import type { Note } from './targets';

const standInMinutes = 120;

const reasonsOf = (fields: readonly Field<unknown>[]): string[] =>
  unique(fields.flatMap((field) => (isKnown(field) ? [] : field.reason)));

/** A rule with an interval of 1 has the same runs from whichever day it starts. */
function standInStart(
  { zone, timeOfDay, recurrence, startDate }: Schedule,
  now: Instant,
): number | undefined {
  if (startDate.state !== 'unknown' || !isKnown(zone) || !isKnown(timeOfDay) || !isKnown(recurrence))
    return undefined;
  const rule = recurrence.value;
  if (rule.kind === 'once' || rule.interval > 1) return undefined;
  const start = wallTimeOf(dayOf(now) - 2, timeOfDay.value);
  return nextRun({ zone: zone.value, start, end: null, durationMinutes: null, recurrence: rule }, now)
    ?.nominal;
}

/** Update Manager's way to run once, which an export would write again just as it is. */
function runsOnce(schedule: Schedule): boolean {
  const timing = schedule.kind === 'update-manager' && timingOf(schedule);
  if (!timing || !standsForOnce(timing)) return false;
  const once = maintenanceWindow({ timing: { ...timing, recurrence: { kind: 'once' } } });
  return once.expirationDateTime === maintenanceWindow({ timing }).expirationDateTime;
}

/** Why a project would give the schedule other runs or machines than its code does. */
export function obstacleToImporting(code: CodeSchedule, now: Instant): string | undefined {
  const { schedule } = code;
  const call = unreadCallOf(code);
  if (call)
    return `The code of ${call.type} is not here, so it is unknown which machines it patches. Fetch the module, and import again.`;
  if (schedule.isDisabled) return 'It is disabled, and an export would enable it.';
  const { zone, timeOfDay, recurrence, startDate } = schedule;
  const reasons = reasonsOf([
    zone,
    timeOfDay,
    recurrence,
    ...(standInStart(schedule, now) === undefined ? [startDate] : []),
  ]);
  return reasons.length > 0 ? `Its dates are not known. ${reasons.join(' ')}` : undefined;
}

/** These cannot be unknown, keep a schedule from being imported if they are, or are for `importTargets` to name. */
type KeyWithoutGap =
  | Exclude<keyof Schedule, ModelKey<WrittenField>>
  | ModelKey<
      'name' | 'description' | 'timeZone' | 'localTime' | 'recurrence' | 'machines' | 'scopes' | 'runbook'
    >
  | 'sharedTags';

/** The schedule's own values. Each one that the code does not give is named, with what takes its place. */
export function importSettings(
  { schedule, entry, unknowns, resource }: CodeSchedule,
  now: Instant,
  note: Note,
): ScheduleEntry {
  const { startDate, end, durationMinutes, reboot, patchMode, updates, tags, ...rest } = schedule;
  assertOnlyLeft<Schedule, KeyWithoutGap>(rest);
  const noteGaps = (fields: readonly Field<unknown>[], outcome: string): boolean => {
    const reasons = reasonsOf(fields);
    for (const reason of reasons) note(`${outcome} ${reason}`);
    return reasons.length > 0;
  };
  // As an hourly rule with an end, it would repeat once its start is moved.
  const imported: ScheduleEntry = runsOnce(schedule)
    ? { ...entry, recurrence: { kind: 'once' }, end: undefined }
    : { ...entry };
  // The export moves the start by itself, and back again if the pause is removed.
  if (schedule.unmovedStart !== undefined) imported.start = isoWallTime(schedule.unmovedStart);
  const unknownName = unknowns.get('name');
  if (unknownName) note(`Its name is not known, so check the one given here. ${unknownName.reason}`);
  if (resource.doubt)
    note(`The code may make it any number of times, and it is imported once. ${resource.doubt.reason}`);
  const start = standInStart(schedule, now);
  if (start !== undefined) {
    imported.start = isoWallTime(start);
    noteGaps(
      [startDate],
      `Its start date is not known, so it starts with its next run, on ${formatDay(dayOf(start))}.`,
    );
  }
  if (noteGaps([end], 'Its end is left out, so it runs for ever.')) imported.end = undefined;
  if (noteGaps([durationMinutes], `Its duration is set to ${standInMinutes} minutes.`))
    imported.durationMinutes = standInMinutes;
  if (noteGaps([reboot], 'Its reboot setting is set to Never.')) imported.reboot = 'Never';
  if (noteGaps([patchMode], 'Its patch mode is set to User.')) imported.patchMode = undefined;
  for (const { os, classifications, include, exclude } of updates) {
    const kept = (fields: readonly Field<string>[], what: string): string[] => {
      noteGaps(fields, `Some ${os} ${what} are left out.`);
      return fields.flatMap((field) => valueOf(field) ?? []);
    };
    imported[updatesKey[os]] = {
      classifications: kept(classifications, 'classifications'),
      include: listOrNothing(kept(include, 'updates to include')),
      exclude: listOrNothing(kept(exclude, 'updates to exclude')),
    };
  }
  noteGaps(tags, 'Some tags are left out.');
  for (const name of schedule.assumed ?? []) {
    if (['day-of-start', 'fixed-abbreviation'].includes(name))
      note(`${assumptions[name].label}. ${assumptions[name].detail}`);
  }
  return imported;
}
