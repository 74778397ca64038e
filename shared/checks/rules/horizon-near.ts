import { setTo } from '../../diagnostics/finding';
import { isKnown } from '../../schedule/field';
import { dayOf, yearOf } from '../../time/calendar';
import { zoneYears } from '../../time/zone';
import type { CheckRule } from '../rule';

export const horizonNear: CheckRule = {
  code: 'horizon-near',
  severity: 'warning',
  summary: 'The exported zone data ends this year or next, or has ended.',
  *checkProject({ project: { horizonYear, schedules }, now }) {
    if (!isKnown(horizonYear) || schedules.every(({ kind }) => kind === 'update-manager')) return;
    const year = yearOf(dayOf(now));
    if (horizonYear.value > year + 1) return;
    const later = Math.min(year + 20, zoneYears.last);
    yield {
      origin: horizonYear.origin,
      message: `The time zone data in the export ends with ${horizonYear.value}. After that, Terraform cannot create or change an Automation schedule. Set horizonYear to a later year.`,
      fixes: [setTo(`Extend it to ${later}`, horizonYear.origin, later)],
    };
  },
};
