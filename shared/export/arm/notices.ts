import type { Deployment } from '../deployment';
import { machineParameters } from './parameters';
import { templateParts } from './root';

const templateLimits = { resources: 800, parameters: 256, variables: 256 };

/** What the user should know before deploying the template. */
export function* armNotices(deployment: Deployment): Generator<string> {
  for (const schedule of deployment.schedules) {
    for (const { name } of machineParameters(schedule)) {
      yield `${schedule.name} names a machine by a Terraform expression, which a template cannot evaluate. Pass its resource ID in the parameter ${name}.`;
    }
  }
  const parts = templateParts(deployment);
  for (const part of ['resources', 'parameters', 'variables'] as const) {
    const count = Object.keys(parts[part]).length;
    if (count <= templateLimits[part]) continue;
    yield `Azure allows ${templateLimits[part]} ${part} in a template, and this has ${count}. Split the project, or export Terraform.`;
  }
}
