import type { Deployment } from '../deployment';
import { machineParameters } from './parameters';
import { templateParts } from './root';

const templateLimits = { resources: 800, parameters: 256, variables: 256 };

/** What the user should know before deploying the template. */
export function* armNotices(deployment: Deployment): Generator<string> {
  for (const schedule of deployment.schedules) {
    for (const { name } of machineParameters(schedule)) {
      yield `${schedule.name} has a machine that only Terraform knows. Pass its resource ID as ${name}.`;
    }
  }
  const parts = templateParts(deployment);
  for (const part of ['resources', 'parameters', 'variables'] as const) {
    const count = Object.keys(parts[part]).length;
    if (count <= templateLimits[part]) continue;
    yield `Azure takes ${templateLimits[part]} ${part} in a template, and this has ${count}. Split the project, or export Terraform.`;
  }
}
