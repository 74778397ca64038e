import type { ArmObject } from './template';

const schemas = {
  group: 'https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#',
  subscription: 'https://schema.management.azure.com/schemas/2018-05-01/subscriptionDeploymentTemplate.json#',
} as const;

export type TemplateScope = keyof typeof schemas;

export interface TemplateParts {
  readonly parameters: ArmObject;
  readonly variables?: ArmObject;
  readonly resources: readonly ArmObject[];
  readonly functions?: readonly ArmObject[];
}

export function templateFile(
  scope: TemplateScope,
  { parameters, variables = {}, resources, functions = [] }: TemplateParts,
): ArmObject {
  return {
    $schema: schemas[scope],
    contentVersion: '1.0.0.0',
    parameters,
    variables: Object.keys(variables).length > 0 ? variables : undefined,
    resources,
    functions: functions.length > 0 ? functions : undefined,
  };
}
