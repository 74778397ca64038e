import type { Edit } from '../../diagnostics/finding';
import { within } from '../../diagnostics/origin';
import { knownValues, valueOf } from '../../schedule/field';
import { clamp, updateManagerPatching } from '../../schedule/services';
import { formatDuration } from '../../time/format';
import type { Rule } from '../rule';

export const serviceRetired: Rule = {
  code: 'service-retired',
  severity: 'warning',
  summary: 'Automation Update Management was shut down in February 2025.',
  *checkSchedule({ schedule }) {
    if (schedule.kind !== 'automation-update') return;
    const origin = within(schedule.origin, 'kind');
    const edits: Edit[] = [{ origin, value: 'update-manager' }];
    // Update Manager's default is both systems, so the one in force is written out.
    for (const updates of schedule.updates) {
      edits.push({
        origin: within(updates.origin, 'classifications'),
        value: knownValues(updates.classifications),
      });
    }
    const minutes = valueOf(schedule.durationMinutes) ?? 0;
    const allowed = clamp(minutes, updateManagerPatching.durationMinutes);
    if (allowed !== minutes) edits.push({ origin: schedule.durationMinutes.origin, value: allowed });
    const change = allowed === minutes ? '' : `, with a window of ${formatDuration(allowed)}`;
    yield {
      origin,
      message:
        'Automation Update Management was shut down in February 2025 and patches nothing. Migrate to Update Manager.',
      fixes: [{ label: `Migrate to Update Manager${change}`, edits }],
    };
  },
};
