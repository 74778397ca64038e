import type { OperatingSystem } from '../../schedule/services';
import { groupBy } from '../../support/collections';
import { hourMs, type Instant, type Month } from '../../time/calendar';
import type { Member, Programme } from '../programme';
import { cyclesBetween, type Cycle, type RingStart, type RingTurn } from './cycles';

/** The shortest patch cycle. No ring could wait that long and still be in it. */
export const soakHoursLimit = 28 * 24;

export function isSoakHours(hours: number): boolean {
  return hours >= 0 && hours < soakHoursLimit;
}

/** A value that makes no sense is reported by `ring-unknown`, and counts as none. */
export function soakHoursOf({ project }: Programme): number {
  const hours = project?.file.soakHours ?? 0;
  return isSoakHours(hours) ? hours : 0;
}

/** A schedule of a later ring that starts too early in one cycle, for one operating system. */
export interface Breach {
  /** It starts before the earlier ring, too soon after it, or in a cycle for which that is skipped or frozen. */
  readonly kind: 'overtakes' | 'soak' | 'untried';
  readonly cycle: Month;
  readonly os: OperatingSystem;
  /** The region or time zone in which the order is broken, where it holds among all the schedules. */
  readonly place: string | null;
  readonly member: Member;
  readonly ring: string;
  readonly start: RingStart;
  readonly earlierRing: string;
  /** Null for `untried`. */
  readonly earlier: RingStart | null;
}

export interface Lead {
  readonly ring: string;
  readonly start: RingStart;
}

/** Of the rings before a position, the one that starts last: the soak time counts from it. */
export function leadOf({ turns }: Cycle, index: number): Lead | null {
  let lead: Lead | null = null;
  for (const turn of turns) {
    const [start] = turn.starts;
    if (turn.index < index && start && (!lead || start.at >= lead.start.at))
      lead = { ring: turn.ring, start };
  }
  return lead;
}

/** Starts at the same instant keep the order, unless a soak time is asked for. */
export function breachesIn(cycle: Cycle, soakHours: number): Breach[] {
  const breaches: Breach[] = [];
  let omitted: RingTurn | null = null;
  for (const turn of cycle.turns) {
    const lead = leadOf(cycle, turn.index);
    for (const start of turn.starts) {
      const add = (kind: Breach['kind'], earlierRing: string, earlier: RingStart | null): void => {
        const { month, os, place } = cycle;
        breaches.push({
          kind,
          cycle: month,
          os,
          place: place.name,
          member: start.member,
          ring: turn.ring,
          start,
          earlierRing,
          earlier,
        });
      };
      if (lead && start.at < lead.start.at + soakHours * hourMs)
        add(start.at < lead.start.at ? 'overtakes' : 'soak', lead.ring, lead.start);
      else if (omitted) add('untried', omitted.ring, null);
      else break;
    }
    // Once a ring has run, the rings after it have had one before them.
    if (turn.isOmitted) omitted = turn;
    else if (turn.starts.length > 0) omitted = null;
  }
  return breaches;
}

/** The breaches by a start at or after `from` and before `to`. Each is judged against its whole cycle. */
export function ringBreaches(programme: Programme, from: Instant, to: Instant): Breach[] {
  const soakHours = soakHoursOf(programme);
  const all = cyclesBetween(programme, from, to)
    .flatMap((cycle) => breachesIn(cycle, soakHours))
    .filter(({ start }) => start.at >= from && start.at < to);
  // A schedule is reported once for each cycle and system, in the widest place that shows the breach.
  return [...groupBy(all, ({ member }) => member).values()]
    .flatMap((own) =>
      Array.from(groupBy(own, ({ cycle, os }) => `${cycle} ${os}`).values(), ([first]) => first),
    )
    .sort((a, b) => a.cycle - b.cycle);
}
