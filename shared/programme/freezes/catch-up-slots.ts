import { freezeAppliesTo } from '../../schedule/exceptions';
import { whyNoExtraRun } from '../../schedule/extra-runs';
import { stretchesInZone, touches, type Freeze } from '../../schedule/freeze';
import { runsOfRule } from '../../schedule/rule-runs';
import { rememberingLastOfEach } from '../../support/remember';
import { counted } from '../../support/words';
import { dayMs, dayOf, minuteOfDay, wallTimeOf, weekdayIndex } from '../../time/calendar';
import type { Day, Instant, WallTime } from '../../time/calendar';
import { formatDay } from '../../time/format';
import type { Programme } from '../programme';
import { cycleOf } from '../rings/starts';
import type { Gap } from './gaps';
import type { CycleRun } from './ring-windows';

const mostCatchUps = 3;

export interface Slot extends CycleRun {
  readonly day: Day;
  readonly keepsWeekday: boolean;
  /** It follows the same Patch Tuesday as the first missed run, or a later one. */
  readonly getsUpdates: boolean;
}

export type SlotTest = (slot: Slot) => boolean;

/** The days in a gap on which a window at the usual time would miss every freeze, nearest to the missed run first. */
function slotsIn(gap: Gap, freezes: readonly Freeze[], now: Instant): Slot[] {
  const { member, timing, missed } = gap;
  const due = dayOf(missed[0].nominal);
  const unwanted = [
    ...missed.map(({ nominal }) => ({ from: dayOf(nominal), to: dayOf(nominal) })),
    ...freezes
      .filter((freeze) => freezeAppliesTo(freeze, member.schedule))
      .flatMap((freeze) => stretchesInZone(freeze, gap.from, gap.to, timing.zone)),
  ];
  const start = wallTimeOf(gap.from + 1, minuteOfDay(missed[0].nominal));
  const daily = {
    ...timing,
    start,
    end: wallTimeOf(gap.to),
    recurrence: { kind: 'daily', interval: 1 },
  } as const;
  // A day is left for review and apply.
  return [...runsOfRule(daily, now + dayMs)]
    .filter((run) => !unwanted.some((time) => touches(time, run, timing.zone)))
    .map(({ start: at, end, nominal }): Slot => {
      const day = dayOf(nominal);
      return {
        day,
        at,
        end: end ?? at + 1,
        cycle: cycleOf(day),
        keepsWeekday: missed.some((run) => weekdayIndex(dayOf(run.nominal)) === weekdayIndex(day)),
        getsUpdates: cycleOf(day) >= cycleOf(due),
      };
    })
    .sort((a, b) => Math.abs(a.day - due) - Math.abs(b.day - due));
}

/** What does not depend on the other schedules. */
interface Study {
  /** The slots twice: those that get the missed updates first, and those on the usual weekday first. */
  readonly rankings: readonly (readonly Slot[])[];
  readonly span: string;
}

export const studyOf = rememberingLastOfEach((gap: Gap, freezes: readonly Freeze[], now: Instant): Study => {
  const slots = slotsIn(gap, freezes, now);
  const rankings = (['getsUpdates', 'keepsWeekday'] as const).map((first) => {
    const rank = (slot: Slot): number =>
      2 * Number(slot[first]) + Number(slot.keepsWeekday) + Number(slot.getsUpdates);
    return [...slots].sort((a, b) => rank(b) - rank(a));
  });
  return {
    rankings,
    span: `${counted(gap.to - gap.from, 'day')}, from ${formatDay(gap.from)} to ${formatDay(gap.to)}`,
  };
});

/** The slots that close what is left of a gap after a run on `from`, each by itself. */
export const sufficient = (slots: readonly Slot[], from: Day, { to, allowedDays }: Gap): Slot[] =>
  slots.filter(({ day }) => day > from && day - from <= allowedDays && to - day <= allowedDays);

export interface SlotTests {
  readonly keepsOrder: SlotTest;
  /** The later rings can still catch up after it. */
  readonly leavesRoom: SlotTest;
}

/** As few slots as bring every gap within the limit, or null if none do. */
function closing(
  slots: readonly Slot[],
  from: Day,
  gap: Gap,
  tests: SlotTests,
  most = mostCatchUps,
): Slot[] | null {
  const reachable = slots.filter(({ day }) => day > from && day - from <= gap.allowedDays);
  const enough = sufficient(slots, from, gap);
  const { keepsOrder, leavesRoom } = tests;
  const best =
    enough.find((slot) => keepsOrder(slot) && leavesRoom(slot)) ?? enough.find(keepsOrder) ?? enough[0];
  if (best) return [best];
  const [latest] = reachable.sort((a, b) => b.day - a.day);
  const rest = latest && most > 1 && closing(slots, latest.day, gap, tests, most - 1);
  return latest && rest ? [latest, ...rest] : null;
}

/** The best slots by each ranking that has any. */
export function choicesFor(gap: Gap, { freezes }: Programme, tests: SlotTests, now: Instant): Slot[][] {
  if (whyNoExtraRun(gap.member.schedule) !== null) return [];
  const choices = studyOf(gap, freezes, now).rankings.map((slots) => closing(slots, gap.from, gap, tests));
  return choices.flatMap((slots, index) =>
    slots && slots.at(-1) !== choices[index - 1]?.at(-1) ? [slots] : [],
  );
}

export const timesOf = ({ missed }: Gap, slots: readonly Slot[]): WallTime[] =>
  slots.map(({ day }) => wallTimeOf(day, minuteOfDay(missed[0].nominal)));
