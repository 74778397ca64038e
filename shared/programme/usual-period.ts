import { monthsLater, type Instant } from '../time/calendar';

/** How far a calendar or a comparison reaches, unless the user says otherwise. */
export function aYearAfter(now: Instant): Instant {
  return monthsLater(now, 12);
}
