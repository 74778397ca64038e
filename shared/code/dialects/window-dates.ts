import { setTo } from '../../diagnostics/finding';
import { Unknown } from '../../evaluate/datum';
import { gap, masked } from '../../evaluate/datum-paths';
import type { Reader } from '../../project/read/values';
import { invalid, known, mapField, type Field } from '../../schedule/field';
import type { JsonPath } from '../../support/json';
import { quoted } from '../../support/words';
import { dayOf, minuteOfDay, type Day, type WallTime } from '../../time/calendar';
import { isoWallTime } from '../../time/format';
import { parseWallTime } from '../../time/parse';
import type { Zone } from '../../time/zone';
import type { FieldReader } from './field-reader';

export interface StartFields {
  readonly startDate: Field<Day>;
  readonly timeOfDay: Field<number>;
}

export function startAt(start: Field<WallTime>): StartFields {
  return { startDate: mapField(start, dayOf), timeOfDay: mapField(start, minuteOfDay) };
}

/** Azure answers with the last day of 9999 for a schedule without an end. */
export function endReader(read: Reader<WallTime>): Reader<WallTime | null> {
  return (text, origin) => (!text || text.startsWith('9999-') ? known(null, origin) : read(text, origin));
}

/** Refuses a date, and offers each way in which it can be read. */
export function refuseDate(
  text: string,
  origin: Field<never>['origin'],
  zone: Zone | undefined,
  form: string,
): Field<never> {
  const parsed = parseWallTime(text, zone);
  const meant = 'time' in parsed ? [isoWallTime(parsed.time)] : parsed.suggestions;
  return invalid(
    text,
    origin,
    `${text ? `${quoted(text)} is not a date and time as this resource takes it` : 'No start is set'}. Write it like ${form}.`,
    meant.map((spelling) => setTo(`Use ${spelling.replace('T', ' ')}`, origin, spelling)),
  );
}

const windowForm = '2027-01-16 22:00, with no seconds or offset';

export function windowDateReader(zone: Zone | undefined): Reader<WallTime> {
  return (text, origin) => {
    const parsed = /^[1-9]\d{3}-\d\d-\d\d \d\d:\d\d$/.test(text) ? parseWallTime(text) : undefined;
    return parsed && 'time' in parsed
      ? known(parsed.time, origin)
      : refuseDate(text, origin, zone, windowForm);
  };
}

/** Any date will do to read the time of day that follows an unknown one. */
export const anyDate = '2001-01-01';

/** The start of a maintenance window, of which the date or the time may be known alone. */
export function readWindowStart(reader: FieldReader, path: JsonPath, zone: Zone | undefined): StartFields {
  const read = windowDateReader(zone);
  const datum = reader.at(path);
  if (!(datum instanceof Unknown)) return startAt(reader.read(['start'], path, read));
  const unknown = reader.unknown(['start'], datum);
  const origin = reader.origin(['start'], path);
  const [, date = gap, separator, time = gap] = /^([^ T]+)([ T])([^ T]+)$/.exec(masked(datum).trim()) ?? [];
  const [hasDate, hasTime] = [!date.includes(gap), !time.includes(gap)];
  if (!hasDate && !hasTime) return { startDate: unknown, timeOfDay: unknown };
  const start = startAt(read(`${hasDate ? date : anyDate}${separator}${hasTime ? time : '00:00'}`, origin));
  if (start.startDate.state === 'invalid') {
    const refusal = refuseDate(masked(datum).replaceAll(gap, '…'), origin, zone, windowForm);
    return { startDate: refusal, timeOfDay: refusal };
  }
  return hasDate ? { ...start, timeOfDay: unknown } : { ...start, startDate: unknown };
}
