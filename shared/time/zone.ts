import { lastIndexUpTo } from '../support/collections';
import { dayMs, dayOf, minuteMs, wallTimeOf, type Day, type Instant, type WallTime } from './calendar';

/** The years that the bundled table covers. No run is worked out beyond them. */
export const zoneYears = { first: 1970, last: 2099 } as const;
export const endOfZoneTable: Instant = Date.UTC(zoneYears.last + 1, 0);

/** A stretch of time with one UTC offset. It lasts until the next period starts. */
export interface ZonePeriod {
  readonly from: Instant;
  readonly offsetMinutes: number;
  readonly abbreviation: string;
}

export interface Zone {
  /** The IANA name. */
  readonly name: string;
  readonly periods: readonly [ZonePeriod, ...ZonePeriod[]];
}

export function periodAt(zone: Zone, instant: Instant): ZonePeriod {
  return zone.periods[lastIndexUpTo(zone.periods, (period) => period.from, instant)] ?? zone.periods[0];
}

export function offsetAt(zone: Zone, instant: Instant): number {
  return periodAt(zone, instant).offsetMinutes;
}

export function wallTimeAt(zone: Zone, instant: Instant): WallTime {
  return instant + offsetAt(zone, instant) * minuteMs;
}

/** The date that the zone's clocks show at an instant. */
export function dayAt(zone: Zone, instant: Instant): Day {
  return dayOf(wallTimeAt(zone, instant));
}

/** When a day begins in the zone. */
export function midnightOf(zone: Zone, day: Day): Instant {
  return readClock(zone, wallTimeOf(day)).instant;
}

export interface ClockReading {
  readonly instant: Instant;
  readonly clock: 'steady' | 'skipped' | 'repeated';
}

/** A zone's clocks, for a walk through time: it steps from period to period, where `offsetAt` searches each time. */
export class Clocks {
  private position: number;
  private from = Infinity;
  private until = -Infinity;
  private offset = 0;

  constructor(
    private readonly zone: Zone,
    near: Instant,
  ) {
    this.position = lastIndexUpTo(zone.periods, (period) => period.from, near);
  }

  private moveTo(instant: Instant): void {
    const { periods } = this.zone;
    while (this.position > 0 && instant < (periods[this.position]?.from ?? 0)) this.position--;
    while (instant >= (periods[this.position + 1]?.from ?? NaN)) this.position++;
    ({ from: this.from, offsetMinutes: this.offset } = periods[this.position] ?? periods[0]);
    this.until = periods[this.position + 1]?.from ?? Infinity;
  }

  offsetAt(instant: Instant): number {
    if (instant < this.from || instant >= this.until) this.moveTo(instant);
    return this.offset;
  }

  /** When they show a time. A skipped time moves on by the gap; a repeated one is the first. */
  read(time: WallTime): ClockReading {
    const before = this.offsetAt(time - dayMs);
    const after = this.offsetAt(time + dayMs);
    const early = time - before * minuteMs;
    if (before === after) return { instant: early, clock: 'steady' };
    const late = time - after * minuteMs;
    const holdsLate = this.offsetAt(late) === after;
    if (this.offsetAt(early) === before) return { instant: early, clock: holdsLate ? 'repeated' : 'steady' };
    return holdsLate ? { instant: late, clock: 'steady' } : { instant: early, clock: 'skipped' };
  }
}

export function readClock(zone: Zone, time: WallTime): ClockReading {
  return new Clocks(zone, time).read(time);
}

/** The periods that hold from one instant to another, the first cut to begin at `from`. */
export function periodsBetween(zone: Zone, from: Instant, to: Instant): ZonePeriod[] {
  const later = zone.periods.filter((period) => period.from > from && period.from < to);
  return [{ ...periodAt(zone, from), from }, ...later];
}
