import { Unknown } from '../../evaluate/datum';
import { gap, masked } from '../../evaluate/datum-paths';
import { firstExportedYear } from '../../project/read/project';
import type { Reader } from '../../project/read/values';
import { known, type Field } from '../../schedule/field';
import { unique } from '../../support/collections';
import type { JsonPath } from '../../support/json';
import { listInWords } from '../../support/words';
import { minuteMs, minuteOfDay, type WallTime } from '../../time/calendar';
import { formatClock, formatOffset } from '../../time/format';
import { parseWallTime } from '../../time/parse';
import { offsetAt, periodsBetween, type Zone } from '../../time/zone';
import type { OffsetMismatch } from '../code-schedule';
import type { FieldReader } from './field-reader';
import { anyDate, refuseDate, startAt, type StartFields } from './window-dates';

interface Stamp {
  /** As it is written. With an unknown date, only its time of day counts. */
  readonly time: WallTime;
  /** In minutes. Null where none is written, and the time is the zone's own. */
  readonly offset: number | null;
}

const stampPattern = /^([^T ]+)[T ](\d\d?:\d\d)(?::[0-5]\d(?:\.\d+)?)?(?:(Z)|([+-])([01]\d):?([0-5]\d))?$/i;
const rfc3339 = /T\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;
const form = '2027-01-16T22:00:00+01:00';

function parseStamp(text: string, isStrict: boolean): Stamp | undefined {
  if (isStrict && !rfc3339.test(text)) return undefined;
  const [, date, clock, utc, sign, hours, minutes] = stampPattern.exec(text) ?? [];
  const parsed = parseWallTime(date ? `${date.includes(gap) ? anyDate : date} ${clock}` : text);
  // .NET writes the year 1 for a time that is not set.
  if (!('time' in parsed) || text.startsWith('00')) return undefined;
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) || 0;
  return { time: parsed.time, offset: utc || sign ? offset : null };
}

/** The offsets that the zone can have at the stamp. Without a date, all that it has in the course of a year. */
function offsetsAt({ time, offset }: Stamp, zone: Zone, hasDate: boolean): number[] {
  if (hasDate) return [offsetAt(zone, time - (offset ?? 0) * minuteMs)];
  const year = periodsBetween(zone, Date.UTC(firstExportedYear + 1, 0), Date.UTC(firstExportedYear + 2, 0));
  return unique(year.map((period) => period.offsetMinutes)).sort((a, b) => a - b);
}

/** Where the instant is kept, the zone's clock may show another time than the one written. */
function onClockOf(zone: Zone | undefined, stamp: Stamp, hasDate: boolean): WallTime[] {
  const { time, offset } = stamp;
  if (!zone || offset === null) return [time];
  return offsetsAt(stamp, zone, hasDate).map((own) => time + (own - offset) * minuteMs);
}

export function automationDateReader(
  zone: Zone | undefined,
  isStrict: boolean,
  keepsWallTime: boolean,
): Reader<WallTime> {
  return (text, origin) => {
    const stamp = parseStamp(text, isStrict);
    const [time] = stamp ? onClockOf(keepsWallTime ? undefined : zone, stamp, true) : [];
    return time === undefined ? refuseDate(text, origin, zone, form) : known(time, origin);
  };
}

export interface AutomationStart extends StartFields {
  readonly mismatch: OffsetMismatch | null;
}

/** With `keepsWallTime`, the schedule runs at the written time of day, whatever the offset. Else it keeps the instant. */
export function readAutomationStart(
  reader: FieldReader,
  path: JsonPath,
  zone: Zone | undefined,
  keepsWallTime: boolean,
): AutomationStart {
  const without = (field: Field<never>): AutomationStart => ({
    startDate: field,
    timeOfDay: field,
    mismatch: null,
  });
  const datum = reader.at(path);
  const hasDate = !(datum instanceof Unknown);
  const text = masked(datum).trim();
  if (!text)
    return without(
      reader.unsettled(
        ['start'],
        path,
        'No start is set, so it runs at the time of day when it was created.',
      ),
    );

  const origin = reader.origin(['start'], path);
  const stamp = parseStamp(text, reader.isAzurerm);
  if (!stamp) {
    const isMisspelt = hasDate || parseStamp(text, false);
    return without(
      isMisspelt
        ? refuseDate(text.replaceAll(gap, '…'), origin, zone, form)
        : reader.unknown(['start'], datum),
    );
  }
  const { time: written, offset } = stamp;
  const ofInstant = onClockOf(zone, stamp, hasDate);
  const times = keepsWallTime ? [written] : ofInstant;
  // Without a date no offset is right all year, and one that is ignored does no harm.
  const mismatch =
    zone && offset !== null && (hasDate || !keepsWallTime) && ofInstant.some((time) => time !== written)
      ? { zone, offset, written: minuteOfDay(written), runsAt: times.map(minuteOfDay) }
      : null;
  const [time = written, other] = times;
  const start = { ...startAt(known(time, origin)), mismatch };
  if (!zone && offset !== null && !keepsWallTime) {
    const ofZone = reader.notes.unknowns.get('timeZone');
    const reason = 'The start has a UTC offset, so its time of day depends on the zone.';
    return without(ofZone ? reader.unknown(['start'], ofZone) : reader.unsettled(['start'], path, reason));
  }
  if (hasDate) return start;

  if (other === undefined) return { ...start, startDate: reader.unknown(['start'], datum) };
  const choices = listInWords(
    times.map((each) => formatClock(minuteOfDay(each))),
    'or',
  );
  const reason = `The offset is fixed at ${formatOffset(offset ?? 0)} and the zone's is not, so it runs at ${choices}, by the season of the start date.`;
  return {
    timeOfDay: reader.unsettled(['start'], path, reason),
    startDate: reader.unknown(['start'], datum),
    mismatch,
  };
}
