import { setTo } from '../../diagnostics/finding';
import { within } from '../../diagnostics/origin';
import { comingMonths } from '../coming-months';
import { describeMonths, type CheckRule } from '../rule';

export const shortMonth: CheckRule = {
  code: 'short-month',
  severity: 'warning',
  looksAhead: true,
  summary: 'Some months do not have the chosen day.',
  *checkSchedule(context) {
    const coming = comingMonths(context);
    const short = coming?.months.filter(({ lacksDay }) => lacksDay).map(({ month }) => month) ?? [];
    if (!coming || short.length === 0) return;
    const { rule } = coming;
    const { origin } = context.schedule.recurrence;
    const months = describeMonths(short);
    if (rule.kind === 'monthDays') {
      const place = within(origin, 'days');
      yield {
        origin: place,
        message: `A chosen day does not exist in ${months}, so expect no run for it. To run every month, use the last day.`,
        fixes: [setTo('Use the last day', place, [...rule.days.filter((day) => day > 0 && day <= 28), -1])],
      };
    } else if (context.service.weeks.includes(rule.week)) {
      const place = within(origin, 'week');
      yield {
        origin: place,
        message: `There is no fifth ${rule.weekday} in ${months}, so expect no run. To run every month, use the last ${rule.weekday}.`,
        fixes: [setTo(`Use the last ${rule.weekday}`, place, -1)],
      };
    }
  },
};
