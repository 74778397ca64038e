import type { ArmObject } from '../../arm/template';

const schemas = {
  group: 'https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#',
  subscription: 'https://schema.management.azure.com/schemas/2018-05-01/subscriptionDeploymentTemplate.json#',
} as const;

export type TemplateScope = keyof typeof schemas;

export function templateFile(
  scope: TemplateScope,
  parameters: ArmObject,
  resources: readonly ArmObject[],
): ArmObject {
  return { $schema: schemas[scope], contentVersion: '1.0.0.0', parameters, resources };
}
