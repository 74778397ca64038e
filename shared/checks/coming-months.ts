import { countedMonths, isMonthly, type Monthly, type MonthOfRuns } from '../schedule/recurrence';
import { firstRun } from '../schedule/rule-runs';
import { dayOf } from '../time/calendar';
import { dayAt, wallTimeAt } from '../time/zone';
import type { ScheduleContext } from './rule';

/** For a monthly rule, the months that it counts while it is in force, from now to the horizon. */
export function comingMonths({
  timing,
  now,
  horizon,
}: ScheduleContext): { rule: Monthly; months: MonthOfRuns[] } | null {
  if (!timing || !isMonthly(timing.recurrence) || !firstRun(timing)) return null;
  const { recurrence: rule, zone, start, end } = timing;
  const from = Math.max(dayOf(start), dayAt(zone, now));
  const to = dayOf(Math.min(end ?? Infinity, wallTimeAt(zone, horizon)) - 1);
  if (to < from) return null;
  const months = [...countedMonths(rule, dayOf(start), from, to)].filter(
    ({ days, lacksDay }) => lacksDay || days.some((day) => day >= from && day <= to),
  );
  return { rule, months };
}
