import { Unknown } from '../../../evaluate/datum';
import { datumAt, gap, isSet, masked } from '../../../evaluate/datum-paths';
import { valueOf } from '../../../schedule/field';
import { asSent } from '../../../schedule/fields/compare';
import type { Schedule } from '../../../schedule/model';
import { zoneSentTo } from '../../../schedule/services';
import type { JsonPath } from '../../../support/json';
import type { UserError } from '../../../support/user-error';
import {
  dayMs,
  dayOf,
  minuteMs,
  minuteOfDay,
  wallTimeOf,
  type Day,
  type Instant,
} from '../../../time/calendar';
import { formatClock, isoWallTime } from '../../../time/format';
import { parseWallTime } from '../../../time/parse';
import { readClock } from '../../../time/zone';
import type { CodeSchedule } from '../../code-schedule';
import { overwriteStart } from '../replace-start';
import type { EditedSchedule } from '../revision';
import { offsetLike } from '../spelling';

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

const timeInput = ['update_time'];

/** The start of the community module's later versions is a time of day, to which it adds tomorrow and a zero offset. */
function takesTimeAlone({ dialect, resource }: CodeSchedule): boolean {
  return dialect === 'community-module' && isSet(datumAt(resource.body, timeInput));
}

/** Writes the dates of one schedule on the clock of the zone that it is to have. */
export class DateWriter {
  constructor(
    private readonly subject: EditedSchedule,
    private readonly wanted: Schedule,
    private readonly now: Instant,
  ) {}

  /** A date that is computed lies a day or so ahead, so that is where its offset is taken. */
  private offsetAt(date: string, clock: string): number {
    const { body, layout } = this.subject;
    const zone = valueOf(this.wanted.zone);
    const parsed = parseWallTime(`${date.includes(gap) ? dateOf(dayOf(this.now + dayMs)) : date} ${clock}`);
    if (!zone || !('time' in parsed))
      throw body.refusal(
        zone ? layout.start : layout.zone,
        'The UTC offset depends on this, so settle it first.',
      );
    return (parsed.time - readClock(zoneSentTo(this.wanted.kind, zone), parsed.time).instant) / minuteMs;
  }

  private spell(day: Day, minute: number): string {
    const [date, clock] = [dateOf(day), formatClock(minute)];
    if (this.subject.layout.family === 'maintenance') return `${date} ${clock}`;
    return `${date}T${clock}:00${offsetLike('', this.offsetAt(date, clock))}`;
  }

  private write(path: JsonPath, { day, minute }: Moment): void {
    const { body, layout } = this.subject;
    const old = body.get(path);
    const pieces = patterns[layout.family].exec(masked(old))?.slice(1);
    const computed = (advice: string): UserError =>
      old instanceof Unknown
        ? body.refusal(
            path,
            `This is computed, so it cannot be set. ${old.reason} ${path === layout.start ? advice : ''}`.trim(),
          )
        : body.refusal(path, 'This is no date to change a part of. Set it whole, like 2027-01-16T22:00.');
    const adviceOnStart = 'To put a date in its place, give start with replaceStart=true.';
    if (!pieces) {
      const isFromClock = old instanceof Unknown && old.cause.kind === 'clock';
      if (day === undefined || minute === undefined || isFromClock) throw computed(adviceOnStart);
      return body.set(path, this.spell(day, minute));
    }
    const change = (index: number, text: string, advice = adviceOnStart): void => {
      if (pieces[index] === text) return;
      if (pieces[index]?.includes(gap)) throw computed(advice);
      pieces[index] = text;
      body.set(path, pieces.join(''));
    };
    if (day !== undefined) change(0, dateOf(day), `For its time of day, use localTime. ${adviceOnStart}`);
    if (minute !== undefined) change(2, formatClock(minute));
    const [date = '', , clock = '', , offset = ''] = pieces;
    // Without an offset, Azure takes the time as the zone's own.
    if (offset !== '') change(4, offsetLike(offset, this.offsetAt(date, clock)));
  }

  private writeStart(moment: Moment): void {
    const { body, layout, current } = this.subject;
    if (!takesTimeAlone(current)) return this.write(layout.start, moment);
    if (moment.day !== undefined || moment.minute === undefined)
      throw body.refusal(
        timeInput,
        'This module chooses the date and the offset. Only the time of day can be set.',
      );
    body.set(timeInput, formatClock(moment.minute));
  }

  start(): void {
    const moment = { day: valueOf(this.wanted.startDate), minute: valueOf(this.wanted.timeOfDay) };
    if (moment.day !== undefined || moment.minute !== undefined) this.writeStart(moment);
  }

  /** Gives the start the zone's own offset. The date and the time stay as they are written. */
  startOffset(): void {
    this.writeStart({ day: undefined, minute: undefined });
  }

  /** Where the start is computed, a date takes the place of the expression. */
  replaceStart(): void {
    const { body, layout } = this.subject;
    const [day, minute] = [valueOf(this.wanted.startDate), valueOf(this.wanted.timeOfDay)];
    if (day === undefined || minute === undefined)
      throw body.refusal(
        layout.start,
        'Give the start that is to replace this, like start=2027-01-16T22:00.',
      );
    if (body.get(layout.start) instanceof Unknown) overwriteStart(this.subject, this.spell(day, minute));
  }

  end(): void {
    const { body, layout, current } = this.subject;
    const end = valueOf(asSent(this.wanted).end);
    if (end === undefined || (end === null && valueOf(current.schedule.end) === null)) return;
    const path = body.require(layout.end, 'an end');
    if (end === null) body.set(path, undefined);
    else this.write(path, { day: dayOf(end), minute: minuteOfDay(end) });
  }
}
