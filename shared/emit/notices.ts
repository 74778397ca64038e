import { nextUsableStart } from '../schedule/rule-runs';
import { nextRun } from '../schedule/runs';
import { listInWords } from '../support/words';
import { dayOf, minuteMs, type Instant } from '../time/calendar';
import { formatDay } from '../time/format';
import { defaultStart, usableStart } from './arm/automation';
import { machineParameters, startParameterName } from './arm/parameters';
import { fragmentFor } from './arm/root';
import { automationTiming } from './azure-values';
import type { Deployment, Target } from './deployment';
import { eventNotices } from './event-notices';
import { callsOf } from './terraform/calls';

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

function* terraformNotices(deployment: Deployment, target: Target): Generator<string> {
  const calls = callsOf(deployment, target);
  if (target.layout === 'embed' && calls.some(({ usesAzapi }) => usesAzapi)) {
    yield 'This uses the azapi provider. Your root module must list Azure/azapi 2.x under required_providers.';
  }
  const unlisted = new Set(
    calls.flatMap(({ aliases }) => aliases).filter((id) => !deployment.keptSubscriptions.includes(id)),
  );
  if (unlisted.size > 0) {
    yield `Add ${listInWords([...unlisted])} to azure.otherSubscriptions. Terraform needs a subscription's provider to destroy its last scope.`;
  }
  const renamed = target.format === 'azapi' ? ['Never', 'Always'] : ['Never'];
  for (const { name, kind, reboot } of deployment.schedules) {
    if (kind !== 'update-manager' || !renamed.includes(reboot)) continue;
    yield `Azure has been reported to return the reboot setting of ${name} as ${reboot}Reboot. If it does, plans show that one harmless change.`;
  }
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
    ...(target.format === 'arm' ? armNotices(deployment, now) : terraformNotices(deployment, target)),
    ...skippedStartNotices(deployment, now),
    ...eventNotices(deployment, target),
  ];
}
