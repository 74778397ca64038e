import { setTo } from '../../diagnostics/finding';
import { valueOf } from '../../schedule/field';
import { undocumentedDurationMinutes, updateManagerPatching } from '../../schedule/services';
import { formatDuration } from '../../time/format';
import type { CheckRule } from '../rule';

export const durationUndocumented: CheckRule = {
  code: 'duration-undocumented',
  severity: 'warning',
  summary: 'An Update Manager window of four hours is above the documented limit.',
  *checkSchedule({ schedule: { kind, durationMinutes } }) {
    if (kind !== 'update-manager' || valueOf(durationMinutes) !== undocumentedDurationMinutes) return;
    const { max } = updateManagerPatching.durationMinutes;
    yield {
      origin: durationMinutes.origin,
      message: `Microsoft's own tools send 4 h, but the documented limit is ${formatDuration(max)}. Shorten it to be safe.`,
      fixes: [setTo(`Use ${formatDuration(max)}`, durationMinutes.origin, max)],
    };
  },
};
