import { withSmallestOffset, type MonthWeekday } from '../../schedule/recurrence';
import { services, type Service } from '../../schedule/services';
import type { Timing } from '../../schedule/timing';
import { hourMs, modulo, weekdays, type Instant } from '../../time/calendar';
import type { Member } from '../programme';
import type { Cycle } from './cycles';
import { leadOf } from './order';
import { firstStartIn } from './starts';

/** The fourth Tuesday and six days: the latest that Azure can name in every month. */
export const largestOffsetDays = 20;

function daysAfterPatchTuesday(offsetDays: number, interval: number): MonthWeekday {
  return { kind: 'monthWeekday', interval, week: 2, weekday: 'Tuesday', offsetDays };
}

function offsetsTakenBy({ maxOffsetDays }: Service): number[] {
  return Array.from({ length: largestOffsetDays + 1 }, (_, offset) => offset).filter(
    (offset) => withSmallestOffset(daysAfterPatchTuesday(offset, 1)).offsetDays <= maxOffsetDays,
  );
}

/** When a start of the ring would keep the order. A later ring that is too early as it is sets no limit. */
function roomIn(cycle: Cycle, index: number, soak: number): { earliest: Instant; latest: Instant } {
  const earliestOf = (position: number): Instant => (leadOf(cycle, position)?.start.at ?? -Infinity) + soak;
  const earliest = earliestOf(index);
  const limits = cycle.turns.flatMap(({ index: later, starts: [first] }) =>
    later > index && first && first.at >= earliestOf(later) ? [first.at - soak] : [],
  );
  return { earliest, latest: Math.min(...limits) };
}

/**
 * The smallest offset from Patch Tuesday that mends a monthly schedule in all the cycles. For a rule that names
 * another weekday, the smallest that keeps this day comes first.
 */
export function offsetsInOrder(
  member: Member,
  ringIndex: number,
  cycles: readonly Cycle[],
  soakHours: number,
  now: Instant,
): number[] {
  const { timing, schedule } = member;
  if (timing?.recurrence.kind !== 'monthWeekday') return [];
  const rule = timing.recurrence;
  const rooms = cycles
    .filter(
      ({ month, place }) => place.members.has(member) && (firstStartIn(timing, month) ?? -Infinity) >= now,
    )
    .map((cycle) => ({ month: cycle.month, ...roomIn(cycle, ringIndex, soakHours * hourMs) }));
  const fits = (offset: number): boolean => {
    const moved: Timing = { ...timing, recurrence: daysAfterPatchTuesday(offset, rule.interval) };
    // A run that the move would lose, to a freeze or the schedule's end, makes it no plain fix.
    return rooms.every(({ month, earliest, latest }) => {
      const start = firstStartIn(moved, month);
      return start !== null && start >= earliest && start <= latest;
    });
  };
  const offsets = offsetsTakenBy(services[schedule.kind]);
  const shift = weekdays.indexOf(rule.weekday) - weekdays.indexOf('Tuesday');
  const smallest = offsets.find(fits);
  if (smallest === undefined) return [];
  const sameDay = offsets.find(
    (offset) => shift !== 0 && modulo(offset - shift - rule.offsetDays, 7) === 0 && fits(offset),
  );
  return sameDay === undefined || sameDay === smallest ? [smallest] : [sameDay, smallest];
}
