import type { CompleteSchedule } from '../../schedule/complete';
import { ownFunctions, ownNamespace } from '../../syntax/arm/own-functions';
import { expressionsIn, printTemplate } from '../../syntax/arm/template';
import { templateFile, type TemplateParts } from '../../syntax/arm/template-file';
import { placedFor, type Deployment, type ExportedFiles } from '../deployment';
import { automationFragment, offsetTables } from './automation';
import { nowParameter } from './clock';
import { read, type TemplateFragment } from './parameters';
import { secretParameters } from './secrets';
import { updateManagerFragment } from './update-manager';

function fragmentFor(schedule: CompleteSchedule, deployment: Deployment): TemplateFragment {
  return (schedule.kind === 'update-manager' ? updateManagerFragment : automationFragment)(
    schedule,
    placedFor(schedule, deployment),
  );
}

export function templateParts(deployment: Deployment): Required<TemplateParts> {
  const fragments = deployment.schedules.map((schedule) => fragmentFor(schedule, deployment));
  const resources = fragments.flatMap((fragment) => fragment.resources);
  const code = expressionsIn(resources).join('\n');
  const members = Object.entries(ownFunctions).filter(([name]) => code.includes(`${ownNamespace}.${name}(`));
  const parameters = [
    ...(code.includes(read(nowParameter).code) ? [nowParameter] : []),
    ...fragments.flatMap((fragment) => fragment.parameters),
    ...secretParameters(deployment),
  ].map(
    ({ name, description, defaultValue, isSecret }) =>
      [
        name,
        { type: isSecret ? 'securestring' : 'string', defaultValue, metadata: { description } },
      ] as const,
  );
  const variables = fragments.flatMap((fragment) => Object.entries(fragment.variables ?? {}));
  return {
    parameters: Object.fromEntries(parameters),
    variables: { ...Object.fromEntries(variables), ...offsetTables(deployment) },
    resources,
    functions: members.length > 0 ? [{ namespace: ownNamespace, members: Object.fromEntries(members) }] : [],
  };
}

export function armTemplate(deployment: Deployment): string {
  return printTemplate(templateFile('group', templateParts(deployment)));
}

export function emitArm(deployment: Deployment): ExportedFiles {
  return new Map([['azuredeploy.json', armTemplate(deployment)]]);
}
