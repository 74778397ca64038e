import { concat, fn, type ArmObject, type Text } from '../../arm/template';
import type { CompleteSchedule } from '../../schedule/complete';
import type { Runbook, Scope } from '../../schedule/model';
import { nextUsableStart } from '../../schedule/rule-runs';
import type { Instant } from '../../time/calendar';
import {
  automationRule,
  automationStart,
  automationTiming,
  pairsObject,
  singleSystemUpdates,
  tagFilters,
} from '../azure-values';
import type { Deployment } from '../deployment';
import {
  accountParameter,
  machineParameter,
  machineParameters,
  read,
  startParameterName,
} from './parameters';
import type { Fragment, Parameter } from './parameters';

const apiVersion = '2024-10-23';
const accountType = 'Microsoft.Automation/automationAccounts';

export function usableStart(schedule: CompleteSchedule, from: Instant): string | undefined {
  const run = nextUsableStart(schedule.timing, from);
  return run && automationStart(run, automationTiming(schedule));
}

export function defaultStart(schedule: CompleteSchedule): string {
  const { firstRun } = automationRule(schedule);
  return usableStart(schedule, Date.parse(firstRun)) ?? firstRun;
}

function queryScope({ subscriptions, resourceGroups }: Scope): Text[] {
  const roots: Text[] =
    subscriptions.length > 0
      ? subscriptions.map((id) => `/subscriptions/${id}`)
      : [fn('subscription').member('id')];
  if (resourceGroups.length === 0) return roots;
  return roots.flatMap((root) => resourceGroups.map((group) => concat(root, `/resourceGroups/${group}`)));
}

function updateConfiguration(schedule: CompleteSchedule): ArmObject {
  const { os, updates, scopes } = singleSystemUpdates(schedule);
  const { include, exclude } = updates;
  const classifications = updates.classifications.join(', ');
  const minutes = schedule.timing.durationMinutes ?? 0;
  const patches =
    os === 'Windows'
      ? {
          includedUpdateClassifications: classifications,
          includedKbNumbers: include,
          excludedKbNumbers: exclude,
        }
      : {
          includedPackageClassifications: classifications,
          includedPackageNameMasks: include,
          excludedPackageNameMasks: exclude,
        };
  return {
    operatingSystem: os,
    duration: `PT${Math.floor(minutes / 60)}H${minutes % 60}M`,
    [os.toLowerCase()]: { ...patches, rebootSetting: schedule.reboot },
    azureVirtualMachines: schedule.machines.map((machine) =>
      machine.by === 'id' ? machine.id : read(machineParameter(machine)),
    ),
    targets: {
      azureQueries: scopes.map((scope) => ({
        scope: queryScope(scope),
        locations: scope.locations,
        tagSettings: { tags: tagFilters(scope), filterOperator: scope.tagOperator },
      })),
    },
  };
}

function runbookLink(scheduleName: string, runbook: Runbook, account: Text, start: Text): ArmObject {
  const parameters = pairsObject(runbook.parameters);
  const scheduleId = fn('resourceId', `${accountType}/schedules`, account, scheduleName);
  return {
    type: `${accountType}/jobSchedules`,
    apiVersion,
    name: concat(account, '/', fn('guid', scheduleId, runbook.name, start)),
    dependsOn: [scheduleId],
    properties: {
      schedule: { name: scheduleName },
      runbook: { name: runbook.name },
      parameters,
      runOn: runbook.runOn ?? undefined,
    },
  };
}

export function automationFragment(schedule: CompleteSchedule, { azure }: Deployment): Fragment {
  const account = azure.automationAccount ?? read(accountParameter);
  const start: Parameter = {
    name: startParameterName(schedule),
    description: `A run of ${schedule.name} that is at least five minutes away. \`patchwindow next\` lists them.`,
    defaultValue: defaultStart(schedule),
  };
  const { frequency, interval, advancedSchedule, timeZone, expiryTime } = automationRule(schedule);
  const description = schedule.description || undefined;
  const timing = {
    description,
    frequency,
    interval,
    advancedSchedule,
    // Azure answers UTC with Etc/UTC, which what-if would show as a change.
    timeZone: timeZone === 'UTC' ? 'Etc/UTC' : timeZone,
    startTime: read(start),
    expiryTime,
  };
  const isRunbook = schedule.kind === 'automation';
  const resource = {
    comments: schedule.sentence,
    type: `${accountType}/${isRunbook ? 'schedules' : 'softwareUpdateConfigurations'}`,
    apiVersion,
    name: concat(account, `/${schedule.name}`),
    properties: isRunbook
      ? timing
      : { updateConfiguration: updateConfiguration(schedule), scheduleInfo: timing },
  };
  return {
    parameters: [
      ...(azure.automationAccount ? [] : [accountParameter]),
      start,
      ...machineParameters(schedule),
    ],
    resources: [
      resource,
      ...(schedule.runbook ? [runbookLink(schedule.name, schedule.runbook, account, read(start))] : []),
    ],
  };
}
