import { Unknown } from '../import/datum';
import { gap, masked } from '../import/dialects/body';
import { valueOf } from '../schedule/field';
import type { Schedule } from '../schedule/model';
import { zoneSentTo } from '../schedule/services';
import type { JsonPath } from '../support/json';
import { dayMs, dayOf, minuteMs, minuteOfDay, wallTimeOf, type Day, type Instant } from '../time/calendar';
import { formatClock, isoWallTime } from '../time/format';
import { parseWallTime } from '../time/parse';
import { readClock, type Zone } from '../time/zone';
import { asSent } from './facets';
import type { Subject } from './revision';
import { offsetLike } from './spelling';

// The date, the time of day and the offset often come from three places, so each is changed by itself.

interface Moment {
  /** Undefined keeps what is written. */
  readonly day: Day | undefined;
  readonly minute: number | undefined;
}

const patterns = {
  maintenance: /^(\d{4}-\d\d-\d\d|\S*\uffff\S*)( )(\d\d:\d\d|\S*\uffff\S*)()()$/,
  automation:
    /^(\d{4}-\d\d-\d\d|[^T]*\uffff[^T]*)(T)(\d\d:\d\d|\uffff)(:\d\d(?:\.\d+)?|)(Z|[+-]\d\d:\d\d|\uffff|)$/i,
};

const dateOf = (day: Day): string => isoWallTime(wallTimeOf(day)).slice(0, 10);

/** A start that is computed lies a day or so ahead, so that is where its offset is taken. */
function offsetFor(zone: Zone, date: string, clock: string, now: Instant): number | undefined {
  const parsed = parseWallTime(`${date.includes(gap) ? dateOf(dayOf(now + dayMs)) : date} ${clock}`);
  return 'time' in parsed ? (parsed.time - readClock(zone, parsed.time).instant) / minuteMs : undefined;
}

function writeMoment(subject: Subject, path: JsonPath, moment: Moment, wanted: Schedule, now: Instant): void {
  const { body, layout } = subject;
  const old = body.get(path);
  const chosen = valueOf(wanted.zone);
  const zone = layout.family === 'automation' && chosen && zoneSentTo(wanted.kind, chosen);
  const date = moment.day === undefined ? undefined : dateOf(moment.day);
  const clock = moment.minute === undefined ? undefined : formatClock(moment.minute);
  const offsetText = (day: string, time: string, like: string): string => {
    const offset = zone ? offsetFor(zone, day, time, now) : undefined;
    if (offset !== undefined) return offsetLike(like, offset);
    throw body.refusal(
      layout.zone,
      'The UTC offset depends on the time zone and the time, so settle those first.',
    );
  };

  const pieces = patterns[layout.family].exec(masked(old))?.slice(1);
  if (!pieces) {
    if (date === undefined || clock === undefined) {
      const why = old instanceof Unknown ? old.reason : 'Set it whole, like 2027-01-16T22:00.';
      throw body.refusal(path, `The date has no time of day of its own to change. ${why}`);
    }
    return body.set(
      path,
      layout.family === 'maintenance'
        ? `${date} ${clock}`
        : `${date}T${clock}:00${offsetText(date, clock, '')}`,
    );
  }
  const change = (index: number, text: string | undefined): void => {
    if (text === undefined || pieces[index] === text) return;
    const unknown = old instanceof Unknown && pieces[index]?.includes(gap) ? old : undefined;
    if (unknown)
      throw body.refusal(
        path,
        `${unknown.reason}${index === 0 ? ' Only its time of day can be set: use localTime.' : ''}`,
      );
    pieces[index] = text;
    body.set(path, pieces.join(''));
  };
  change(0, date);
  change(2, clock);
  const [day = '', , time = '', , offset = ''] = pieces;
  // Without an offset, Azure takes the time as the zone's own.
  if (offset !== '') change(4, offsetText(day, time, offset));
}

export function writeStart(subject: Subject, wanted: Schedule, now: Instant): void {
  const moment = { day: valueOf(wanted.startDate), minute: valueOf(wanted.timeOfDay) };
  if (moment.day !== undefined || moment.minute !== undefined)
    writeMoment(subject, subject.layout.start, moment, wanted, now);
}

/** Gives the start the zone's own offset. The date and the time stay as they are written. */
export function writeStartOffset(subject: Subject, wanted: Schedule, now: Instant): void {
  writeMoment(subject, subject.layout.start, { day: undefined, minute: undefined }, wanted, now);
}

export function writeEnd(subject: Subject, wanted: Schedule, now: Instant): void {
  const end = valueOf(asSent(wanted).end);
  if (end === undefined || (end === null && valueOf(subject.current.schedule.end) === null)) return;
  const path = subject.body.require(subject.layout.end, 'an end');
  if (end === null) subject.body.set(path, undefined);
  else writeMoment(subject, path, { day: dayOf(end), minute: minuteOfDay(end) }, wanted, now);
}
