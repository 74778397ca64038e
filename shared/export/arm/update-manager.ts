import {
  finishOf,
  maintenanceWindow,
  resourceTypesOf,
  scopesBySubscription,
  tagFilters,
} from '../../schedule/azure-values';
import { leavesOut, type CompleteSchedule } from '../../schedule/complete';
import { assignmentName, machineIdentity, type Machine, type Scope } from '../../schedule/model';
import { resourceTypes } from '../../schedule/services';
import { groupBy, sortedBy } from '../../support/collections';
import { fn, type ArmObject, type ArmExpression, type Text } from '../../syntax/arm/template';
import { tagsFor, type Deployment } from '../deployment';
import { identifier, shortHash } from '../identifier';
import { deployedBefore, pausedStart, type PausedStart } from './clock';
import { eventsFragment } from './events';
import { machineParameter, machineParameters, read, type TemplateFragment } from './parameters';
import { pairValues } from './secrets';
import { templateFile, type TemplateScope } from './template-file';

const apiVersion = '2023-04-01';
const configurationType = 'Microsoft.Maintenance/maintenanceConfigurations';
const assignmentType = 'Microsoft.Maintenance/configurationAssignments';
const configurationId = fn('parameters', 'configurationId');

function configuration(
  schedule: CompleteSchedule,
  { start, metadata }: PausedStart,
  location: Text,
  tags: ArmObject,
): ArmObject {
  const { reboot, updates, ...rest } = schedule;
  leavesOut<'machines' | 'scopes' | 'tags' | 'events' | 'description' | 'runbook'>(rest);
  const { Windows, Linux } = updates;
  return {
    comments: schedule.sentence,
    metadata,
    type: configurationType,
    apiVersion,
    name: schedule.name,
    location,
    tags,
    properties: {
      maintenanceScope: 'InGuestPatch',
      extensionProperties: { InGuestPatchMode: 'User' },
      maintenanceWindow: { ...maintenanceWindow(schedule), startDateTime: start },
      installPatches: {
        rebootSetting: reboot,
        windowsParameters: Windows && {
          classificationsToInclude: Windows.classifications,
          kbNumbersToInclude: Windows.include,
          kbNumbersToExclude: Windows.exclude,
        },
        linuxParameters: Linux && {
          classificationsToInclude: Linux.classifications,
          packageNameMasksToInclude: Linux.include,
          packageNameMasksToExclude: Linux.exclude,
        },
      },
    },
  };
}

interface Nested {
  /** Tells this deployment from the schedule's others. */
  readonly key: string;
  readonly scope: TemplateScope;
  readonly place: ArmObject;
  readonly inputs: Readonly<Record<string, Text>>;
  readonly resources: readonly ArmObject[];
}

/** Assignments live on a machine or a subscription, which a group's template reaches only by nesting. */
function nestedDeployment(
  schedule: CompleteSchedule,
  { key, scope, place, inputs, resources }: Nested,
): ArmObject {
  const id = fn('resourceId', configurationType, schedule.name);
  const values = Object.entries({ configurationId: id, ...inputs });
  return {
    type: 'Microsoft.Resources/deployments',
    apiVersion: '2022-09-01',
    name: `${identifier(schedule.name).slice(0, 40)}-${shortHash(`${schedule.name} ${key}`)}`,
    ...place,
    dependsOn: [id],
    properties: {
      mode: 'Incremental',
      expressionEvaluationOptions: { scope: 'inner' },
      parameters: Object.fromEntries(values.map(([name, value]) => [name, { value }])),
      template: templateFile(scope, {
        parameters: Object.fromEntries(values.map(([name]) => [name, { type: 'string' }])),
        resources,
      }),
    },
  };
}

function machineDeployments(schedule: CompleteSchedule, location: Text): Nested[] {
  const groupOf = (machine: Machine): string =>
    machine.by === 'id' ? `${machine.subscription}/${machine.resourceGroup.toLowerCase()}` : machine.key;
  const assignment = (machine: Machine): ArmObject => ({
    type: assignmentType,
    apiVersion,
    scope:
      machine.by === 'id' ? `${resourceTypes[machine.type]}/${machine.name}` : fn('parameters', 'machineId'),
    name: schedule.name,
    location: machine.location ?? (typeof location === 'string' ? location : fn('parameters', 'location')),
    properties: {
      maintenanceConfigurationId: configurationId,
      resourceId: machine.by === 'id' ? machine.id : fn('parameters', 'machineId'),
    },
  });
  return Array.from(
    groupBy(sortedBy(schedule.machines, machineIdentity), groupOf),
    ([key, machines]): Nested => {
      const [first] = machines;
      const inputs: Record<string, Text> = typeof location === 'string' ? {} : { location };
      const common = { key, scope: 'group', resources: machines.map(assignment) } as const;
      if (first.by === 'id') {
        return {
          ...common,
          inputs,
          place: { subscriptionId: first.subscription, resourceGroup: first.resourceGroup },
        };
      }
      const machineId = read(machineParameter(first));
      const segment = (index: number): ArmExpression => fn('split', machineId, '/').at(index);
      return {
        ...common,
        inputs: { ...inputs, machineId },
        place: { subscriptionId: segment(2), resourceGroup: segment(4) },
      };
    },
  );
}

function scopeDeployments(schedule: CompleteSchedule, deployment: Deployment, location: Text): Nested[] {
  const assignment = (scope: Scope): ArmObject => ({
    type: assignmentType,
    apiVersion,
    name: assignmentName(schedule.name, scope),
    properties: {
      maintenanceConfigurationId: configurationId,
      filter: {
        resourceTypes: resourceTypesOf(scope),
        resourceGroups: scope.resourceGroups,
        locations: scope.locations,
        osTypes: scope.osTypes,
        tagSettings: { tags: tagFilters(scope), filterOperator: scope.tagOperator },
      },
    },
  });
  const { own, others } = scopesBySubscription(schedule, deployment.azure.subscriptionId);
  const here = [fn('subscription').member('subscriptionId'), own] as const;
  return [here, ...others]
    .filter(([, scopes]) => scopes.length > 0)
    .map(([subscriptionId, scopes]) => ({
      key: `scopes in ${typeof subscriptionId === 'string' ? subscriptionId : 'this subscription'}`,
      scope: 'subscription',
      place: { subscriptionId, location },
      inputs: {},
      resources: sortedBy(scopes, ({ name }) => name).map(assignment),
    }));
}

export function updateManagerFragment(schedule: CompleteSchedule, deployment: Deployment): TemplateFragment {
  const location = deployment.azure.location ?? fn('resourceGroup').member('location');
  const nested = [
    ...machineDeployments(schedule, location),
    ...scopeDeployments(schedule, deployment, location),
  ];
  const tags = pairValues(tagsFor(schedule, deployment), deployment);
  const events = eventsFragment(schedule, fn('resourceId', configurationType, schedule.name), location, tags);
  const paused = pausedStart(schedule, maintenanceWindow(schedule).startDateTime);
  const fragment = {
    parameters: [...machineParameters(schedule), ...events.parameters],
    variables: paused.variables,
    resources: [
      configuration(schedule, paused, location, tags),
      ...nested.map((each) => nestedDeployment(schedule, each)),
      ...events.resources,
    ],
  };
  return schedule.timing.recurrence.kind === 'once'
    ? deployedBefore(finishOf(schedule), schedule, fragment)
    : fragment;
}
