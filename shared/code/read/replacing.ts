import type { CodeSchedule } from '../code-schedule';
import type { ResourceInstance } from '../resource-instance';
import { runbookHolding } from './terraform/inline-links';

// What the code shows, as it is read, to stand in the way of replacing azurerm's Automation schedule with its links.

export interface Obstacle {
  readonly at: ResourceInstance;
  readonly reason: string;
}

export const replaceByHand =
  'Change the start in the code, and apply with -replace for the schedule and its links.';

export const triggerInEveryEnvironment =
  'What makes Terraform do so would also replace it in the other environments of this root. Put its start_time in the triggers_replace of a terraform_data resource, name that in its lifecycle.replace_triggered_by, and apply that in every environment first.';

export const wouldLoseLink = (runbook: string): string =>
  `${runbook} links to it, and would lose that link. Make the link an azurerm_automation_job_schedule.`;

export function obstacleToReplacing({ root, resource, attached }: CodeSchedule): Obstacle | undefined {
  for (const at of [resource, ...attached.map((link) => link.resource)]) {
    const runbook = runbookHolding(at);
    if (runbook) return { at, reason: wouldLoseLink(runbook) };
    const isBeside =
      at === resource || (root.resources.includes(at) && at.parent?.address === resource.parent?.address);
    if (!isBeside)
      return { at, reason: `Its link is in another module, so it would be lost. ${replaceByHand}` };
    const setting = at.replacing?.barredBy;
    if (setting) return { at, reason: `The ${setting} of ${at.address} stands in the way. Take that out.` };
    if ((at.body['job_schedule_id'] ?? null) !== null)
      return { at, reason: 'Azure never takes the ID of a deleted link again. Take out job_schedule_id.' };
  }
  return undefined;
}
