import { nextUsableStart } from '../schedule/rule-runs';
import { nextRun } from '../schedule/runs';
import { dayOf, minuteMs, type Instant } from '../time/calendar';
import { formatDay } from '../time/format';
import { defaultStart, usableStart } from './arm/automation';
import { machineParameters, startParameterName } from './arm/parameters';
import { fragmentFor } from './arm/root';
import { automationTiming } from './azure-values';
import type { Deployment, Target } from './deployment';
import { eventNotices } from './event-notices';
import { pauseNotices } from './pause-notices';
import { callsOf } from './terraform/calls';
import { azapiFloor } from './terraform/root';

const templateLimits = { resources: 800, parameters: 256 };

function* armNotices(deployment: Deployment, now: Instant): Generator<string> {
  for (const schedule of deployment.schedules) {
    for (const { name } of machineParameters(schedule)) {
      yield `${schedule.name} has a machine that only Terraform knows. Pass its resource ID as ${name}.`;
    }
    if (schedule.kind === 'update-manager') continue;
    const start = defaultStart(schedule);
    if (Date.parse(start) >= now + 5 * minuteMs) continue;
    const next = usableStart(schedule, now + 15 * minuteMs);
    const remedy = next ? `Deploy with ${startParameterName(schedule)}=${next}.` : 'It has no coming run.';
    yield `The default start of ${schedule.name}, ${start}, is in the past, and Azure would refuse it. ${remedy}`;
  }
  const fragments = deployment.schedules.map((schedule) => fragmentFor(schedule, deployment));
  for (const part of ['resources', 'parameters'] as const) {
    const count = fragments.reduce((sum, fragment) => sum + fragment[part].length, 0);
    if (count <= templateLimits[part]) continue;
    yield `Azure takes ${templateLimits[part]} ${part} in a template, and this has ${count}. Split the project, or export Terraform.`;
  }
}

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
    ...(target.format === 'arm' ? armNotices(deployment, now) : embedNotices(deployment, target)),
    ...skippedStartNotices(deployment, now),
    ...eventNotices(deployment, target),
  ];
}
