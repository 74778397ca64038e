import { type JsonObject } from '../support/json';
import { fn, type ArmObject, type Text } from '../syntax/arm/template';
import { templateFile, type TemplateScope } from '../syntax/arm/template-file';
import { resourceTypesOf, tagFilters } from './azure-values';
import { assignmentName, type Machine, type Scope } from './model';
import { resourceTypes } from './services';

// Assignments as a template spells them, for an export and for the user's own template.

export const maintenanceApiVersion = '2023-04-01';
const assignment = {
  type: 'Microsoft.Maintenance/configurationAssignments',
  apiVersion: maintenanceApiVersion,
};
const maintenanceConfigurationId = fn('parameters', 'configurationId');

/** A machine that is named by an expression, and a location that is one, come as parameters of the deployment. */
export function machineAssignment(scheduleName: string, machine: Machine, location: Text): ArmObject {
  const machineId = fn('parameters', 'machineId');
  return {
    ...assignment,
    scope: machine.by === 'id' ? `${resourceTypes[machine.type]}/${machine.name}` : machineId,
    name: scheduleName,
    location: machine.location ?? (typeof location === 'string' ? location : fn('parameters', 'location')),
    properties: { maintenanceConfigurationId, resourceId: machine.by === 'id' ? machine.id : machineId },
  };
}

export function scopeFilter(scope: Scope): JsonObject {
  return {
    resourceTypes: resourceTypesOf(scope),
    resourceGroups: scope.resourceGroups,
    locations: scope.locations,
    osTypes: scope.osTypes,
    tagSettings: { tags: tagFilters(scope), filterOperator: scope.tagOperator },
  };
}

export function scopeAssignment(scheduleName: string, scope: Scope): ArmObject {
  return {
    ...assignment,
    name: assignmentName(scheduleName, scope),
    properties: {
      maintenanceConfigurationId,
      filter: scopeFilter(scope),
    },
  };
}

export interface NestedAssignments {
  readonly scope: TemplateScope;
  readonly place: ArmObject;
  readonly inputs: Readonly<Record<string, Text>>;
  readonly resources: readonly ArmObject[];
}

/** Assignments live on a machine or a subscription, which a group's template reaches only by nesting. */
export function assignmentDeployment(
  name: string,
  configurationId: Text,
  { scope, place, inputs, resources }: NestedAssignments,
): ArmObject {
  const values = Object.entries({ configurationId, ...inputs });
  return {
    type: 'Microsoft.Resources/deployments',
    apiVersion: '2022-09-01',
    name,
    ...place,
    dependsOn: [configurationId],
    properties: {
      mode: 'Incremental',
      expressionEvaluationOptions: { scope: 'inner' },
      parameters: Object.fromEntries(values.map(([key, value]) => [key, { value }])),
      template: templateFile(scope, {
        parameters: Object.fromEntries(values.map(([key]) => [key, { type: 'string' }])),
        resources,
      }),
    },
  };
}
