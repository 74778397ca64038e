import { setTo } from '../../diagnostics/finding';
import { within } from '../../diagnostics/origin';
import type { CheckRule } from '../rule';

export const scheduleUnassigned: CheckRule = {
  code: 'schedule-unassigned',
  severity: 'warning',
  summary: 'A schedule has no machine and no dynamic scope, so it patches nothing.',
  *checkProgramme({ programme: { members, inCode } }) {
    for (const { schedule, code } of members) {
      const { name, kind, machines, scopes, isAssignedElsewhere } = schedule;
      if (code || kind !== 'update-manager' || isAssignedElsewhere) continue;
      if (machines.length + scopes.length > 0 || inCode.assignedToExport?.get(name)?.length) continue;
      const origin = within(schedule.origin, 'assignedElsewhere');
      yield {
        schedule,
        origin,
        message:
          'This schedule has no machine and no dynamic scope, so it patches nothing. Add one. If a policy, the portal or another repository assigns its machines, mark it as assigned elsewhere.',
        fixes: [setTo('Mark as assigned elsewhere', origin, true)],
      };
    }
  },
};
