import { groupBy } from '../../support/collections';
import { rememberingAll } from '../../support/remember';
import { hourMs } from '../../time/calendar';
import type { Instant, WallTime } from '../../time/calendar';
import { ringIndexOf, type Member, type Programme } from '../programme';
import { soakHoursOf } from '../rings/order';
import { firstStartIn } from '../rings/starts';
import {
  choicesFor,
  studyOf,
  sufficient,
  timesOf,
  type Slot,
  type SlotTest,
  type SlotTests,
} from './catch-up-slots';
import type { Gap } from './gaps';
import { orderTestFor } from './order-test';
import { otherRingTest } from './ring-windows';

function withExtraRuns(member: Member, times: readonly WallTime[]): Member {
  const { timing } = member;
  if (!timing?.exceptions || times.length === 0) return member;
  const extras = [...timing.exceptions.extras, ...times].sort((a, b) => a - b);
  return { ...member, timing: { ...timing, exceptions: { ...timing.exceptions, extras } } };
}

type GapsByRing = ReadonlyMap<number, readonly Gap[]>;

/** One gap of each later ring stands for that ring, so the test costs the same however many schedules there are. */
function roomTestFor(programme: Programme, byRing: GapsByRing, gap: Gap, now: Instant): SlotTest {
  const own = ringIndexOf(programme, gap.member.schedule);
  const isAlongside = ({ from, to, member }: Gap): boolean =>
    from < gap.to && gap.from < to && member.systems.some((os) => gap.member.systems.includes(os));
  const later = programme.rings.flatMap((_, index) => {
    const other = own >= 0 && index > own && byRing.get(index)?.find(isAlongside);
    const slots = other
      ? sufficient(studyOf(other, programme.freezes, now).rankings[0] ?? [], other.from, other)
      : [];
    return slots.length > 0 ? [slots.sort((a, b) => a.at - b.at)] : [];
  });
  const soak = soakHoursOf(programme) * hourMs;
  const follows = (last: Slot) => (next: Slot) =>
    next.cycle === last.cycle && next.at >= Math.max(last.end, last.at + soak);
  return (slot) =>
    later.reduce<Slot | undefined>((last, slots) => last && slots.find(follows(last)), slot) !== undefined;
}

interface Plan {
  readonly members: readonly Member[];
  readonly testsFor: (gap: Gap) => SlotTests;
}

function planOf(programme: Programme, byRing: GapsByRing, now: Instant, to: Instant): Plan {
  const holds = orderTestFor(programme, now, to);
  const clashes = otherRingTest(programme);
  const testsFor = (gap: Gap): SlotTests => {
    const { member, timing } = gap;
    const startsInOrder: SlotTest = ({ at, cycle }) =>
      at > (firstStartIn(timing, cycle) ?? Infinity) || holds({ member, zone: timing.zone, at }, cycle);
    return {
      keepsOrder: (slot) => startsInOrder(slot) && !clashes(member, slot),
      leavesRoom: roomTestFor(programme, byRing, gap, now),
    };
  };
  return { members: programme.members, testsFor };
}

/** For each ring, the schedules once the rings before it have caught up, so that all the proposals fit together. */
export function plansByRing(
  programme: Programme,
  gaps: readonly Gap[],
  now: Instant,
  to: Instant,
): (ringIndex: number) => Plan {
  const byRing = groupBy(gaps, ({ member }) => ringIndexOf(programme, member.schedule));
  const planFor: (ringIndex: number) => Plan = rememberingAll((ringIndex: number) => {
    if (ringIndex < 0) return planOf(programme, byRing, now, to);
    const before = planFor(ringIndex - 1);
    const earlier = ringIndex > 0 && byRing.get(ringIndex - 1);
    if (!earlier) return before;
    const byMember = groupBy(earlier, ({ member }) => member);
    const proposed = (gap: Gap): WallTime[] =>
      timesOf(gap, choicesFor(gap, programme, before.testsFor(gap), now)[0] ?? []);
    const members = before.members.map((member) =>
      withExtraRuns(member, byMember.get(member)?.flatMap(proposed) ?? []),
    );
    return planOf({ ...programme, members }, byRing, now, to);
  });
  return planFor;
}
