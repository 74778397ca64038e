import type ICAL from 'ical.js';
import type { FreezeEntry } from '../../../project/schema';
import { frozenTime, spellFrozenTime, type DayRange, type FrozenTime } from '../../../schedule/freeze';
import { groupBy, unique } from '../../../support/collections';
import { quoted, someInWords } from '../../../support/words';
import { dayMs, dayOf, minuteMs, modulo, monthsLater, type WallTime } from '../../../time/calendar';
import { formatDay, formatWallTime } from '../../../time/format';
import type { ClockTime } from '../../../time/parse';
import { readClock, zoneYears, type Zone } from '../../../time/zone';
import { refuseTooMany, type ImportedFreezes } from './imported';
import { canBeExpanded, daysOfRule, wallTimeIn } from './repeats';

const mostRepeats = 200;

/** A clock's offset from UTC when it shows a time. Null stands for each schedule's own clock. */
export type Clock = (time: WallTime) => number | null;

export const ownClock: Clock = () => null;
export const fixedClock =
  (offsetMinutes: number): Clock =>
  () =>
    offsetMinutes;
export const clockOf =
  (zone: Zone): Clock =>
  (time) =>
    (time - readClock(zone, time).instant) / minuteMs;

export interface EventTime {
  readonly time: WallTime;
  readonly clock: Clock;
}

/** What another clock shows at that time. */
export function shownOn(other: Clock, { time, clock }: EventTime): WallTime {
  const offset = clock(time);
  if (clock === other || offset === null || other(time) === null) return time;
  const shown = (near: WallTime): WallTime => time + ((other(near) ?? 0) - offset) * minuteMs;
  return shown(shown(time));
}

/** An event of a calendar, or a row of a table. */
export interface FreezeEvent {
  readonly begins: EventTime;
  /** It is not included. */
  readonly ends: EventTime;
  readonly rules?: readonly ICAL.Recur[];
  /** Occurrences that no rule gives. One without an end is as long as the first. */
  readonly added?: readonly { readonly begins: EventTime; readonly ends?: EventTime }[];
  /** Whether the occurrence that begins at this time is left out. */
  readonly isDropped?: ((time: WallTime) => boolean) | undefined;
}

/** What became of an event, if it was not taken just as written. */
export type Remark =
  | 'cancelled'
  | 'endless'
  | 'written-out'
  | 'over'
  | 'unusual'
  | 'too-often'
  | 'unreadable';

export interface Occurrences {
  readonly times: readonly FrozenTime[];
  readonly isYearly?: boolean;
  readonly remark?: Remark | undefined;
}

export const leftOut = (remark: Remark): Occurrences => ({ times: [], remark });

/** Midnight on the schedule's own clock is written as a day. */
function timeFrom(begins: EventTime, ends: EventTime): FrozenTime {
  const bound = ({ time, clock }: EventTime, daysBack: number): number | ClockTime => {
    const offsetMinutes = clock(time);
    const isMidnight = offsetMinutes === null && modulo(time, dayMs) === 0;
    return isMidnight ? dayOf(time) - daysBack : { time, offsetMinutes };
  };
  return frozenTime(bound(begins, 0), bound(ends, 1));
}

/** A yearly freeze keeps its dates and its offsets, so they must hold in every year. */
function isSameEachYear({ begins, ends, rules = [], added = [], isDropped }: FreezeEvent): boolean {
  const [rule, otherRule] = rules;
  if (!rule || otherRule || added.length > 0 || isDropped) return false;
  const [year = 0, month, day] = formatWallTime(begins.time, 'y M d').split(' ').map(Number);
  const own: Readonly<Record<string, number | undefined>> = { BYMONTH: month, BYMONTHDAY: day };
  const keepsDate = Object.entries(rule.parts).every(
    ([part, values]) => String(values) === String(own[part]),
  );
  const canBeHeld =
    !(month === 2 && day === 29) && year >= zoneYears.first && ends.time - begins.time < 364 * dayMs;
  const keepsOffset = ({ time, clock }: EventTime): boolean =>
    unique(Array.from({ length: 28 }, (_, years) => clock(monthsLater(time, 12 * years)))).length === 1;
  const isEndless = rule.freq === 'YEARLY' && rule.interval === 1 && !rule.count && !rule.until;
  return isEndless && keepsDate && canBeHeld && keepsOffset(begins) && keepsOffset(ends);
}

/** The last time at which a repeat may begin. */
function untilOf({ until }: ICAL.Recur, { clock }: EventTime): WallTime {
  if (!until) return Infinity;
  const time = wallTimeIn(until);
  if (until.isDate) return time + dayMs - 1;
  return until.zone.tzid === 'UTC' ? shownOn(clock, { time, clock: fixedClock(0) }) : time;
}

function writtenOut(event: FreezeEvent, span: DayRange): Occurrences {
  const { begins, ends, rules = [], added = [], isDropped } = event;
  if (!rules.every(canBeExpanded)) return leftOut('unusual');
  const length = shownOn(begins.clock, ends) - begins.time;
  const first = dayOf(begins.time);
  const repeats = rules.flatMap((rule) =>
    daysOfRule(
      rule,
      first,
      span.from - Math.ceil(length / dayMs) - 1,
      Math.min(span.to, dayOf(untilOf(rule, begins))),
    )
      .map((day) => begins.time + (day - first) * dayMs)
      .filter((time) => time !== begins.time && time <= untilOf(rule, begins)),
  );
  const starts: NonNullable<FreezeEvent['added']> = [
    { begins, ends },
    ...unique(repeats).map((time) => ({ begins: { ...begins, time } })),
    ...added,
  ];
  const times = starts
    .filter((each) => !isDropped?.(shownOn(begins.clock, each.begins)))
    .map((each) => timeFrom(each.begins, each.ends ?? { ...each.begins, time: each.begins.time + length }))
    .filter(({ to }) => to >= span.from)
    .sort((a, b) => a.from - b.from);
  if (times.length > mostRepeats) return leftOut('too-often');
  const goesOn = (rule: ICAL.Recur): boolean =>
    rule.count
      ? daysOfRule(rule, first, first, span.to).length < rule.count
      : dayOf(untilOf(rule, begins)) > span.to;
  if (rules.some(goesOn)) return { times, remark: 'written-out' };
  return times.length > 0 ? { times } : leftOut('over');
}

/** Repeats that no yearly freeze can hold are written out for the days of `span`. */
export function occurrencesOf(event: FreezeEvent, span: DayRange): Occurrences {
  const isYearly = isSameEachYear(event);
  const repeats = (event.rules?.length ?? 0) + (event.added?.length ?? 0) > 0;
  return repeats && !isYearly
    ? writtenOut(event, span)
    : { times: [timeFrom(event.begins, event.ends)], isYearly };
}

export interface NamedOccurrences extends Occurrences {
  readonly name: string;
  readonly rings?: readonly string[];
}

export function freezesFrom(events: Iterable<NamedOccurrences>, span: DayRange): ImportedFreezes {
  const entries: FreezeEntry[] = [];
  const remarks: { remark: Remark; name: string }[] = [];
  for (const { name: written, times, isYearly, remark, rings = [] } of events) {
    const name = written.replace(/\s+/g, ' ').trim();
    for (const time of times)
      entries.push({
        ...(name && { name }),
        ...spellFrozenTime(time),
        ...(isYearly && { yearly: true }),
        ...(rings.length > 0 && { rings: [...rings] }),
      });
    refuseTooMany(entries.length);
    if (remark) remarks.push({ remark, name: quoted(name) });
  }
  const sentences: Readonly<Record<Remark, string>> = {
    cancelled: 'Left out, as cancelled',
    endless: 'Frozen to the end of the day, as no end is given',
    'written-out': `Written out as single freezes up to ${formatDay(span.to)}, so import again before then`,
    over: 'Left out, as no repeat is still to come',
    unusual: 'Left out, as their kind of repeat cannot be read',
    'too-often': 'Left out, as repeating too often for a freeze',
    unreadable: 'Left out, as their dates or their time zone cannot be read',
  };
  const notes = Array.from(
    groupBy(remarks, ({ remark }) => remark),
    ([remark, own]) => {
      const names = own.map(({ name }) => name);
      return `${sentences[remark]}: ${someInWords(names, 20)}.`;
    },
  );
  return { entries, notes };
}
