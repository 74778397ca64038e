import { remove } from '../../diagnostics/finding';
import { firstRun } from '../../schedule/rule-runs';
import { unmoved } from '../../schedule/timing';
import { formatInZone } from '../../time/format';
import { reportInvalid, type CheckRule } from '../rule';

export const dateInvalid: CheckRule = {
  code: 'date-invalid',
  severity: 'error',
  summary: 'The start or end is not a date and time, or the end comes before the first run.',
  *checkSchedule({ schedule: { startDate, timeOfDay, end }, timing }) {
    // Both halves of the start usually come from one text, which is reported once.
    yield* reportInvalid([startDate.state === 'invalid' ? startDate : timeOfDay, end]);
    // A pause that lasts until the end moves the start past the last run.
    if (!timing || firstRun(unmoved(timing))) return;
    const first = firstRun({ ...timing, end: null });
    if (!first) return;
    yield {
      origin: end.origin,
      message: `The schedule ends before its first run, ${formatInZone(first.start, timing.zone)}. Choose a later end date.`,
      fixes: [remove('Remove the end', end.origin)],
    };
  },
};
