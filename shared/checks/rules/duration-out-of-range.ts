import { setTo } from '../../diagnostics/finding';
import { valueOf } from '../../schedule/field';
import { clamp, undocumentedDurationMinutes } from '../../schedule/services';
import { formatDuration } from '../../time/format';
import { reportInvalid, type CheckRule } from '../rule';

export const durationOutOfRange: CheckRule = {
  code: 'duration-out-of-range',
  severity: 'error',
  summary: 'The window is shorter or longer than the service allows.',
  *checkSchedule({ schedule: { durationMinutes: field, kind }, service }) {
    const range = service.patching?.durationMinutes;
    // In code, an invalid duration is misspelt rather than out of range.
    if (!range || (field.state === 'invalid' && field.origin.kind === 'code')) {
      yield* reportInvalid([field]);
      return;
    }
    const minutes = field.state === 'invalid' ? Number(field.text) : valueOf(field);
    if (typeof minutes !== 'number') return;
    if (kind === 'update-manager' && minutes === undocumentedDurationMinutes) return;
    const nearest = clamp(Math.round(minutes) || 0, range);
    if (nearest === minutes) return;
    yield {
      origin: field.origin,
      message: `${service.label} takes a window of ${formatDuration(range.min)} to ${formatDuration(range.max)}, not ${minutes} minutes.`,
      fixes: [setTo(`Use ${formatDuration(nearest)}`, field.origin, nearest)],
    };
  },
};
