import {
  assignmentDeployment,
  machineAssignment,
  maintenanceApiVersion,
  scopeAssignment,
  type NestedAssignments,
} from '../../schedule/arm-assignments';
import { finishOf, maintenanceWindow, scopesBySubscription } from '../../schedule/azure-values';
import { leavesOut, type CompleteSchedule } from '../../schedule/complete';
import { machineIdentity, type Machine } from '../../schedule/model';
import { groupBy, sortedBy } from '../../support/collections';
import { fn, type ArmObject, type ArmExpression, type Text } from '../../syntax/arm/template';
import { tagsFor, type Deployment } from '../deployment';
import { identifier, shortHash } from '../identifier';
import { deployedBefore, pausedStart, type PausedStart } from './clock';
import { eventsFragment } from './events';
import { machineParameter, machineParameters, read, type TemplateFragment } from './parameters';
import { pairValues } from './secrets';

const configurationType = 'Microsoft.Maintenance/maintenanceConfigurations';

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
    apiVersion: maintenanceApiVersion,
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

interface Nested extends NestedAssignments {
  /** Tells this deployment from the schedule's others. */
  readonly key: string;
}

function nestedDeployment({ name }: CompleteSchedule, nested: Nested): ArmObject {
  const label = `${identifier(name).slice(0, 40)}-${shortHash(`${name} ${nested.key}`)}`;
  return assignmentDeployment(label, fn('resourceId', configurationType, name), nested);
}

function machineDeployments(schedule: CompleteSchedule, location: Text): Nested[] {
  const groupOf = (machine: Machine): string =>
    machine.by === 'id' ? `${machine.subscription}/${machine.resourceGroup.toLowerCase()}` : machine.key;
  const assignment = (machine: Machine): ArmObject => machineAssignment(schedule.name, machine, location);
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
  const { own, others } = scopesBySubscription(schedule, deployment.azure.subscriptionId);
  const here = [fn('subscription').member('subscriptionId'), own] as const;
  return [here, ...others]
    .filter(([, scopes]) => scopes.length > 0)
    .map(([subscriptionId, scopes]) => ({
      key: `scopes in ${typeof subscriptionId === 'string' ? subscriptionId : 'this subscription'}`,
      scope: 'subscription',
      place: { subscriptionId, location },
      inputs: {},
      resources: sortedBy(scopes, ({ name }) => name).map((scope) => scopeAssignment(schedule.name, scope)),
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
