import { setTo } from '../../diagnostics/finding';
import { inProject, within, type Origin } from '../../diagnostics/origin';
import { invalid, known, mapField, valueOf, type Field } from '../../schedule/field';
import type { ModelKey } from '../../schedule/fields/table';
import type { Pair, Schedule } from '../../schedule/model';
import { services } from '../../schedule/services';
import { sortedBy } from '../../support/collections';
import { formatPath } from '../../support/json';
import { quoted } from '../../support/words';
import { dayOf, minuteOfDay, yearOf, type WallTime } from '../../time/calendar';
import { parseWallTime } from '../../time/parse';
import { zoneYears, type Zone } from '../../time/zone';
import { findZone, suggestZone } from '../../time/zone-names';
import { adoptionsIn } from '../adoption';
import { kindOf, type ScheduleEntry } from '../schema';
import { readPatchMode, readReboot, readRunbook, readUpdates } from './actions';
import { readEvent } from './events';
import { readApplyHours, readSkip } from './exceptions';
import { readRecurrence } from './recurrence';
import { readMachine, readQuery, readScope } from './targets';
import { readEach, readOptional, readTags } from './values';

const longestPreviewedMinutes = 366 * 24 * 60;

function readZone(text: string, origin: Origin): Field<Zone> {
  const zone = findZone(text);
  if (zone) return known(zone, origin);
  const near = suggestZone(text);
  const reason = `${quoted(text)} does not name a time zone. Use an IANA name (Europe/Berlin) or a Windows name (W. Europe Standard Time).`;
  return invalid(text, origin, reason, near ? [setTo(`Use ${near}`, origin, near)] : []);
}

function readWallTime(text: string, origin: Origin, zone: Zone | undefined): Field<WallTime> {
  const parsed = parseWallTime(text, zone);
  if ('time' in parsed) return known(parsed.time, origin);
  const fixes = parsed.suggestions.map((spelling) =>
    setTo(`Use ${spelling.replace('T', ' ')}`, origin, spelling),
  );
  return invalid(text, origin, parsed.problem, fixes);
}

function readStart(text: string, origin: Origin, zone: Zone | undefined): Field<WallTime> {
  const start = readWallTime(text, origin, zone);
  if (start.state !== 'known') return start;
  const year = yearOf(dayOf(start.value));
  if (year >= zoneYears.first && year <= zoneYears.last) return start;
  return invalid(
    text,
    origin,
    `Start in a year from ${zoneYears.first} to ${zoneYears.last}, which the zone data covers.`,
  );
}

function readDuration(minutes: number | undefined, origin: Origin): Field<number | null> {
  if (minutes === undefined) return known(null, origin);
  if (Number.isInteger(minutes) && minutes > 0 && minutes <= longestPreviewedMinutes)
    return known(minutes, origin);
  return invalid(minutes, origin, `${minutes} is not a length of time. Give it in whole minutes.`);
}

function readAdoptions(entry: ScheduleEntry): Pair[] {
  return adoptionsIn(entry).map(({ adopt, field }) => ({
    name: formatPath(field) || 'schedule',
    value: sortedBy(Object.entries(adopt), ([key]) => key)
      .map(([key, value]) => `${key} ${value}`)
      .join(', '),
  }));
}

/** The others come from the rest of the project, or only from code. */
type KeyFromEntry = 'origin' | Exclude<ModelKey, 'azure' | 'sharedTags' | 'frozen' | 'isDisabled'>;

/** Settings that the schedule's kind has no use for stay in the file and are not read. */
export function readSchedule(entry: ScheduleEntry, index: number): Schedule {
  const origin = inProject('schedules', index);
  const at = (key: keyof ScheduleEntry): Origin => within(origin, key);
  const kind = kindOf(entry);
  const { patching } = services[kind];
  const zone = readZone(entry.timeZone, at('timeZone'));
  const start = readStart(entry.start, at('start'), valueOf(zone));
  const { machines = [], scopes = [] } = patching ? entry : {};
  return {
    origin,
    name: entry.name,
    kind,
    ring: entry.ring?.trim() || null,
    description: entry.description ?? '',
    zone,
    startDate: mapField(start, dayOf),
    timeOfDay: mapField(start, minuteOfDay),
    end: readOptional(entry.end, at('end'), (text, place) => readWallTime(text, place, valueOf(zone))),
    durationMinutes: readDuration(entry.durationMinutes, at('durationMinutes')),
    recurrence: readRecurrence(entry.recurrence, at('recurrence')),
    reboot: patching ? readReboot(entry.reboot, patching, at('reboot')) : known('Never', at('reboot')),
    patchMode: readPatchMode(kind === 'update-manager' ? entry.patchMode : undefined, at('patchMode')),
    updates: patching ? readUpdates(entry, patching, origin) : [],
    machines: machines.flatMap((machine, position) =>
      typeof machine === 'string' && !machine.trim()
        ? []
        : [readMachine(machine, within(at('machines'), position))],
    ),
    scopes: scopes.map((scope, position) =>
      (kind === 'automation-update' ? readQuery : readScope)(scope, position, within(at('scopes'), position)),
    ),
    isAssignedElsewhere: entry.assignedElsewhere,
    runbook: readRunbook(patching ? null : entry.runbook, at('runbook')),
    tags: readTags(patching ? entry.tags : undefined, at('tags')),
    adopted: readAdoptions(entry),
    events:
      kind === 'update-manager'
        ? entry.events?.map((event, position) => readEvent(event, position, within(at('events'), position)))
        : undefined,
    skipRuns: entry.skipRuns && readEach(entry.skipRuns, at('skipRuns'), readSkip),
    movedRuns: entry.movedRuns,
    applyHours:
      entry.applyHours === undefined ? undefined : readApplyHours(entry.applyHours, at('applyHours')),
    extraRuns:
      entry.extraRuns &&
      readEach(entry.extraRuns, at('extraRuns'), (text, place) => readStart(text, place, valueOf(zone))),
  } satisfies Record<KeyFromEntry, unknown>;
}
