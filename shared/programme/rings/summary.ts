import type { Assumption } from '../../schedule/assumptions';
import { nextRun } from '../../schedule/runs';
import type { OperatingSystem } from '../../schedule/services';
import { whyTimingIsUnknown } from '../../schedule/timing';
import { groupBy } from '../../support/collections';
import { dayMs, type Instant, type Month } from '../../time/calendar';
import { ringIndexOf, type Member, type Programme } from '../programme';
import { cyclesBetween, type RingTurn } from './cycles';
import { leadOf, ringBreaches, type Breach, type Lead } from './order';

const longestCycleMs = 35 * dayMs;

/** A ring's turn in a cycle, as the table of cycles shows it. */
export interface CycleCell extends RingTurn {
  readonly lead: Lead | null;
  readonly breach: Breach | null;
  /** What its first start rests on. */
  readonly assumptions: readonly Assumption[];
}

export interface CycleRow {
  readonly month: Month;
  readonly os: OperatingSystem;
  readonly cells: readonly CycleCell[];
}

function assumptionsOf({ starts: [first] }: RingTurn): readonly Assumption[] {
  const timing = first?.member.timing;
  return (timing && nextRun(timing, first.at)?.assumptions) ?? [];
}

/** The next cycles with a start still to come, for each system. */
export function cycleRows(programme: Programme, from: Instant, count: number): CycleRow[] {
  // The cycle under way may be over, and the last one must be whole.
  const to = from + (count + 2) * longestCycleMs;
  const cycles = cyclesBetween(programme, from, to).filter(({ place }) => place.name === null);
  const first = Math.min(...cycles.map(({ month }) => month));
  const breaches = groupBy(ringBreaches(programme, from, to), ({ cycle }) => cycle);
  return cycles
    .filter(({ month }) => month < first + count)
    .map((cycle) => ({
      month: cycle.month,
      os: cycle.os,
      cells: cycle.turns.map((turn) => ({
        ...turn,
        lead: leadOf(cycle, turn.index),
        assumptions: assumptionsOf(turn),
        breach:
          breaches.get(cycle.month)?.find(({ os, ring }) => os === cycle.os && ring === turn.ring) ?? null,
      })),
    }));
}

/** By position in the order. Those in no listed ring are at -1. */
export function membersByRing(programme: Programme): ReadonlyMap<number, readonly Member[]> {
  return groupBy(programme.members, ({ schedule }) => ringIndexOf(programme, schedule));
}

/** Why a schedule plays no part in the order, even in a ring. */
export function whyLeftOut({ schedule, timing, systems }: Member): string | null {
  if (schedule.isDisabled) return 'It is disabled.';
  if (!timing)
    return `Its dates cannot be worked out. ${Object.values(whyTimingIsUnknown(schedule))[0] ?? ''}`;
  return systems.length === 0 ? 'It installs no Windows or Linux updates, as far as is known.' : null;
}
