import type { Fix } from '../../diagnostics/finding';
import { within, type Origin } from '../../diagnostics/origin';
import { valueOf } from '../../schedule/field';
import type { Schedule } from '../../schedule/model';
import type { Monthly } from '../../schedule/recurrence';
import type { Service } from '../../schedule/services';
import type { JsonObject } from '../../support/json';
import { modulo, patchTuesday, weekdays } from '../../time/calendar';
import { comingMonths } from '../coming-months';
import { describeMonths, type CheckRule } from '../rule';

function patchesWindows({ updates, machines, scopes }: Schedule): boolean {
  const isLinuxOnly = (osTypes: readonly string[] = []): boolean =>
    osTypes.length > 0 && !osTypes.includes('Windows');
  const reachesOnlyLinux =
    machines.length === 0 &&
    scopes.length > 0 &&
    scopes.every((scope) => isLinuxOnly(valueOf(scope)?.osTypes));
  return !reachesOnlyLinux && updates.some(({ os }) => os === 'Windows');
}

function alwaysAfter(rule: Monthly, service: Service, origin: Origin): Fix {
  const fix = (label: string, values: JsonObject): Fix => ({
    label,
    edits: Object.entries(values).map(([key, value]) => ({ origin: within(origin, key), value })),
  });
  if (rule.kind === 'monthDays') return fix('Use the 15th', { days: [15] });
  const weekday = modulo(weekdays.indexOf(rule.weekday) + rule.offsetDays, 7);
  if (service.maxOffsetDays === 0) return fix(`Use the third ${rule.weekday}`, { week: 3, offsetDays: 0 });
  const offsetDays = modulo(weekday - weekdays.indexOf('Tuesday'), 7) || 7;
  return fix(`Use Patch Tuesday + ${offsetDays}`, { week: 2, weekday: 'Tuesday', offsetDays });
}

export const beforePatchTuesday: CheckRule = {
  code: 'before-patch-tuesday',
  severity: 'warning',
  looksAhead: true,
  summary: 'A monthly Windows rule falls before Patch Tuesday in some months and after it in others.',
  *checkSchedule(context) {
    const { schedule, service } = context;
    const coming = patchesWindows(schedule) && comingMonths(context);
    if (!coming) return;
    const months = coming.months.filter(({ days }) => days.length > 0);
    const early = months.filter(({ month, days }) => days.every((day) => day < patchTuesday(month)));
    if (early.length === 0 || early.length === months.length) return;
    const { origin } = schedule.recurrence;
    yield {
      origin,
      message: `This schedule runs before Patch Tuesday in ${describeMonths(early.map(({ month }) => month))}, and misses that month's updates. Choose a day that always follows it.`,
      fixes: [alwaysAfter(coming.rule, service, origin)],
    };
  },
};
