import { setTo } from '../../diagnostics/finding';
import { inProject } from '../../diagnostics/origin';
import { formatTraits } from '../../project/export-formats';
import { isKnown } from '../../schedule/field';
import type { CheckRule } from '../rule';

export const layoutNeedsEmbed: CheckRule = {
  code: 'layout-needs-embed',
  severity: 'error',
  summary: 'A machine is a Terraform expression, which an export of the root layout cannot reach.',
  *checkProject({ project, target, isLayoutSettled }) {
    if (target.layout === 'embed' || formatTraits[target.format].asksForMachineIds) return;
    for (const { value, origin } of project.schedules.flatMap(({ machines }) => machines.filter(isKnown))) {
      if (value.by !== 'expression') continue;
      yield {
        origin,
        // A pipeline may give the layout to export as a flag.
        severity: isLayoutSettled ? 'error' : 'warning',
        message: `${value.expression} exists only in your own root module. Export with the embed layout, or name the machine by its ID.`,
        fixes: [setTo('Use the embed layout', inProject('export', 'layout'), 'embed')],
      };
    }
  },
};
