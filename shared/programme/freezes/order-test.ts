import { groupBy } from '../../support/collections';
import type { Instant, Month } from '../../time/calendar';
import { ringIndexOf, type Programme } from '../programme';
import { everyCycleBetween, type Cycle, type RingStart } from '../rings/cycles';
import { breachesIn, soakHoursOf } from '../rings/order';

/** Whether the ring order and the soak time would hold, if this were its schedule's first start in the cycle. */
export type OrderTest = (start: RingStart, cycle: Month) => boolean;

/** Only each ring's earliest start decides the order, so a test costs the same however many schedules there are. */
export function orderTestFor(programme: Programme, from: Instant, to: Instant): OrderTest {
  const soakHours = soakHoursOf(programme);
  let cycles: ReadonlyMap<Month, readonly Cycle[]> | undefined;

  const holdsIn = (cycle: Cycle, start: RingStart): boolean => {
    const own = ringIndexOf(programme, start.member.schedule);
    const before = cycle.turns.map((turn) => ({ ...turn, starts: turn.starts.slice(0, 1) }));
    const after = before.map((turn, position) => {
      if (turn.index !== own) return turn;
      const others = cycle.turns[position]?.starts
        .slice(0, 2)
        .filter(({ member }) => member !== start.member);
      return { ...turn, isOmitted: false, starts: [start, ...(others ?? [])].sort((a, b) => a.at - b.at) };
    });
    const early = new Set(breachesIn({ ...cycle, turns: before }, soakHours).map(({ ring }) => ring));
    return breachesIn({ ...cycle, turns: after }, soakHours).every(
      (breach) => breach.start !== start && breach.earlier !== start && early.has(breach.ring),
    );
  };

  return (start, month) => {
    cycles ??= groupBy(everyCycleBetween(programme, from, to), (cycle) => cycle.month);
    return (cycles.get(month) ?? []).every(
      (cycle) => !cycle.place.members.has(start.member) || holdsIn(cycle, start),
    );
  };
}
