import { automationTiming } from '../schedule/azure-values';
import { nextUsableStart } from '../schedule/rule-runs';
import { nextRun } from '../schedule/runs';
import { dayOf, type Instant } from '../time/calendar';
import { formatDay } from '../time/format';
import { armNotices } from './arm/notices';
import type { Deployment, Target } from './deployment';
import { eventNotices } from './event-notices';
import { pauseNotices } from './pause-notices';
import { callsOf } from './terraform/calls';
import { azapiFloor } from './terraform/root';

/** What the root layout sees to itself. */
function* embedNotices(deployment: Deployment, target: Target): Generator<string> {
  if (target.layout !== 'embed') return;
  if (callsOf(deployment, target).usesAzapi)
    yield `This uses the azapi provider. Your root module must list Azure/azapi under required_providers, at ${azapiFloor} or a later 2.x.`;
  const usesMaintenance = deployment.schedules.some(({ kind }) => kind === 'update-manager');
  if (target.format === 'terraform' && usesMaintenance)
    yield 'azurerm 5 needs Microsoft.Maintenance registered in the subscription, and does not do that by itself. Add it to resource_providers_to_register in your provider block.';
}

function* skippedStartNotices({ schedules }: Deployment, now: Instant): Generator<string> {
  for (const schedule of schedules.filter(({ kind }) => kind !== 'update-manager')) {
    const next = nextRun(automationTiming(schedule), now);
    if (!next || next.start === nextUsableStart(schedule.timing, now)?.start) continue;
    yield `The clocks skip the start of ${schedule.name} on ${formatDay(dayOf(next.nominal))}. If it is created before then, it begins with the run after.`;
  }
}

/** What the user should know about an export. Unlike the files, these may depend on the clock. */
export function exportNotices(deployment: Deployment, target: Target, now: Instant): string[] {
  return [
    ...pauseNotices(deployment.schedules, now),
    ...(target.format === 'arm' ? armNotices(deployment) : embedNotices(deployment, target)),
    ...skippedStartNotices(deployment, now),
    ...eventNotices(deployment, target),
  ];
}
