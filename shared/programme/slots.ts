import { countedMonths, isMonthly } from '../schedule/recurrence';
import type { Timing } from '../schedule/timing';
import { groupBy } from '../support/collections';
import { dayMs, dayOf, firstDayOf, hourMs, monthOf, weekdayIndex, weekdays } from '../time/calendar';
import type { Day, Instant } from '../time/calendar';
import { isoDay, isoWallTime } from '../time/format';
import { midnightOf } from '../time/zone';
import type { NamedSchedule } from './named';
import { windowsBetween, type Window } from './windows';

// A slot says which of a schedule's windows this is, such as "the first of January 2027", and not when it runs.

export interface SlottedWindow extends Window {
  readonly owner: NamedSchedule;
  /** Unique among its owner's. */
  readonly slot: string;
}

/** The month, week or day that holds a day, and the days on which the rule runs in it. */
function periodOf({ recurrence: rule, start }: Timing, day: Day): { name: string; days: readonly Day[] } {
  if (isMonthly(rule)) {
    const month = monthOf(day);
    const counted = [...countedMonths(rule, dayOf(start), firstDayOf(month), firstDayOf(month + 1) - 1)];
    const days = counted.flatMap((each) => each.days).filter((each) => monthOf(each) === month);
    return { name: isoDay(day).slice(0, 7), days };
  }
  if (rule.kind !== 'weekly') return { name: rule.kind === 'once' ? 'once' : isoDay(day), days: [day] };
  const monday = day - weekdayIndex(day);
  return {
    name: `week-${isoDay(monday)}`,
    days: rule.weekdays.map((each) => monday + weekdays.indexOf(each)),
  };
}

function slotByRule({ start, nominal }: Window, timing: Timing): string {
  const { recurrence: rule, zone } = timing;
  const day = dayOf(nominal);
  const { name, days } = periodOf(timing, day);
  if (rule.kind !== 'hourly') return `${name}.${days.indexOf(day) + 1}`;
  const sinceMidnight = start - midnightOf(zone, day);
  return `${name}.${Math.floor(sinceMidnight / (rule.interval * hourMs)) + 1}`;
}

/** An extra run stands in for one that is missing from its month, week or day: that is a moved run. */
function slotOfExtra({ nominal }: Window, rule: Timing, taken: ReadonlySet<string>): string {
  const day = dayOf(nominal);
  const { name, days } = periodOf(rule, day);
  const hasVacancies = !['once', 'hourly'].includes(rule.recurrence.kind);
  const slots = hasVacancies ? days.map((_, index) => `${name}.${index + 1}`) : [];
  return slots.find((slot) => !taken.has(slot)) ?? `extra-${isoDay(day)}`;
}

/** The windows that start at or after `from` and before `to`. Their slots depend on neither. */
export function slottedWindows(owner: NamedSchedule, from: Instant, to: Instant): SlottedWindow[] {
  const rule = owner.member.timing ?? owner.copies[0]?.timing;
  if (!rule) return [];
  // A slot can depend on the other windows of its month.
  const margin = 33 * dayMs;
  const windows = windowsBetween([owner.member, ...owner.copies], from - margin, to + margin);
  const kinds = groupBy(windows, ({ isExtra, member }) => isExtra ?? member !== owner.member);
  const taken = new Set<string>();
  const slotted = (window: Window, wanted: string): SlottedWindow => {
    const slot = taken.has(wanted)
      ? `${wanted}/${isoWallTime(window.start)}/${window.member.schedule.name}`
      : wanted;
    taken.add(slot);
    return Object.assign(window, { owner, slot });
  };
  return [
    ...(kinds.get(false) ?? []).map((each) => slotted(each, slotByRule(each, rule))),
    ...(kinds.get(true) ?? []).map((each) =>
      slotted({ ...each, isExtra: true }, slotOfExtra(each, rule, taken)),
    ),
  ]
    .filter(({ start }) => start >= from && start < to)
    .sort((a, b) => a.start - b.start);
}
