import { operatingSystems, type OperatingSystem } from '../../schedule/services';
import { groupBy } from '../../support/collections';
import { dayOf, type Instant, type Month } from '../../time/calendar';
import type { Zone } from '../../time/zone';
import { ringIndexOf, type Member, type Programme } from '../programme';
import { placesOf, type RingPlace } from './places';
import { cycleOf, firstStartIn, isDueIn } from './starts';

/** A schedule's first start in a cycle. */
export interface RingStart {
  readonly member: Member;
  readonly zone: Zone;
  readonly at: Instant;
}

/** What one ring does in one cycle. */
export interface RingTurn {
  readonly ring: string;
  /** The ring's position in the order. */
  readonly index: number;
  /** Earliest first. */
  readonly starts: readonly RingStart[];
  /** It was due, but all its runs are skipped or frozen. A quarterly ring, or one that has not begun, is not due. */
  readonly isOmitted: boolean;
}

/** One patch cycle of one operating system, in one place. */
export interface Cycle {
  readonly month: Month;
  readonly os: OperatingSystem;
  readonly place: RingPlace;
  /** In order, for the rings that have a schedule for the system. */
  readonly turns: readonly RingTurn[];
}

function turnOf(ring: string, index: number, members: readonly Member[], month: Month): RingTurn {
  const starts: RingStart[] = [];
  for (const member of members) {
    const { timing } = member;
    const at = timing && firstStartIn(timing, month);
    if (timing && at !== null) starts.push({ member, zone: timing.zone, at });
  }
  starts.sort((a, b) => a.at - b.at);
  return { ring, index, starts, isOmitted: starts.length === 0 && isDueIn(members, month) };
}

function cyclesIn(
  programme: Programme,
  os: OperatingSystem,
  place: RingPlace,
  months: readonly Month[],
): Cycle[] {
  const byRing = groupBy(place.members, ({ schedule }) => ringIndexOf(programme, schedule));
  const rings = programme.rings.flatMap((ring, index) => {
    const members = byRing.get(index);
    return members ? [{ ring, index, members }] : [];
  });
  return months.map((month) => ({
    month,
    os,
    place,
    turns: rings.map(({ ring, index, members }) => turnOf(ring, index, members, month)),
  }));
}

/** Also the cycles in which nothing starts. Those of all the schedules come before those of a region or a zone. */
export function everyCycleBetween(programme: Programme, from: Instant, to: Instant): Cycle[] {
  const ringed = programme.members.filter(
    ({ timing, schedule }) => timing && ringIndexOf(programme, schedule) >= 0,
  );
  // A day's margin each way covers every UTC offset.
  const first = cycleOf(dayOf(from) - 1);
  const months = Array.from({ length: cycleOf(dayOf(to) + 1) - first + 1 }, (_, index) => first + index);
  return operatingSystems.flatMap((os) =>
    placesOf(ringed.filter(({ systems }) => systems.includes(os))).flatMap((place) =>
      cyclesIn(programme, os, place, months),
    ),
  );
}

/** The cycles in which a ring's schedule has its first start at or after `from` and before `to`. Each is whole. */
export function cyclesBetween(programme: Programme, from: Instant, to: Instant): Cycle[] {
  return everyCycleBetween(programme, from, to).filter(({ turns }) =>
    turns.some(({ starts }) => starts.some(({ at }) => at >= from && at < to)),
  );
}
