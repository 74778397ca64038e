import {
  automationRule,
  automationStart,
  automationTiming,
  singleSystemUpdates,
  tagFilters,
} from '../../schedule/azure-values';
import { leavesOut, type CompleteSchedule } from '../../schedule/complete';
import type { Runbook, Scope } from '../../schedule/model';
import { nextUsableStart } from '../../schedule/rule-runs';
import { sortedBy } from '../../support/collections';
import { callOwn, startLeadMinutes } from '../../syntax/arm/own-functions';
import { concat, fn, type ArmObject, type Text } from '../../syntax/arm/template';
import { minuteMs } from '../../time/calendar';
import type { Deployment } from '../deployment';
import { identifier, shortHash } from '../identifier';
import { offsetTable } from '../offset-table';
import { deployedBefore, nowParameter, pausedStart, type PausedStart } from './clock';
import {
  accountParameter,
  machineParameter,
  machineParameters,
  read,
  startParameterName,
} from './parameters';
import type { TemplateFragment, Parameter } from './parameters';
import { pairValues, textValue } from './secrets';

const apiVersion = '2024-10-23';
const accountType = 'Microsoft.Automation/automationAccounts';
const offsetsVariable = 'offsets';

/** The first run, unless the clocks skip that. */
function defaultStart(schedule: CompleteSchedule): string {
  const { firstRun } = automationRule(schedule);
  const run = nextUsableStart(schedule.timing, Date.parse(firstRun));
  return run ? automationStart(run, automationTiming(schedule)) : firstRun;
}

/** Azure answers UTC with Etc/UTC, which what-if would show as a change. */
function zoneNameOf(schedule: CompleteSchedule): string {
  const { name } = automationTiming(schedule).zone;
  return name === 'UTC' ? 'Etc/UTC' : name;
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

export const linkType = `${accountType}/jobSchedules`;

export function linkProperties(scheduleName: string, runbook: Runbook, deployment: Deployment): ArmObject {
  return {
    schedule: { name: scheduleName },
    runbook: { name: runbook.name },
    parameters: pairValues(runbook.parameters, deployment),
    runOn: runbook.runOn ?? undefined,
  };
}

/** Azure takes an ID once, even if its link is deleted, so each deployment gives a new one. */
function runbookLink(
  scheduleName: string,
  runbook: Runbook,
  account: Text,
  deployment: Deployment,
): ArmObject {
  const scheduleId = fn('resourceId', `${accountType}/schedules`, account, scheduleName);
  const properties = linkProperties(scheduleName, runbook, deployment);
  const id = fn('guid', scheduleId, shortHash(JSON.stringify(properties)), read(nowParameter));
  return {
    type: linkType,
    apiVersion,
    name: concat(account, '/', id),
    dependsOn: [scheduleId],
    properties,
  };
}

interface Rule extends Omit<PausedStart, 'start'> {
  readonly properties: ArmObject;
}

/** Automation refuses a start in the past on every deployment, so each works out the next run from the rule. */
function ruleOf(schedule: CompleteSchedule, first: Text): Rule {
  const { frequency, interval, advancedSchedule = null, expiryTime } = automationRule(schedule);
  const timeZone = zoneNameOf(schedule);
  if (schedule.timing.recurrence.kind === 'once')
    return { properties: { frequency, timeZone, startTime: first } };
  const { start, variables, metadata } = pausedStart(schedule, first);
  const name = `rule_${identifier(schedule.name)}`;
  const rule = { frequency, interval, advancedSchedule, timeZone };
  const variable = fn('variables', name);
  return {
    metadata,
    variables: { [name]: rule, ...variables },
    properties: {
      ...Object.fromEntries(Object.keys(rule).map((key) => [key, variable.member(key)])),
      startTime: callOwn('nextRun', start, variable, fn('variables', offsetsVariable), read(nowParameter)),
      expiryTime,
    },
  };
}

/** For `nextRun`: each zone's UTC offset from each instant on. An empty one ends the table. */
export function offsetTables({ schedules, horizonYear }: Deployment): ArmObject {
  const zones = new Map(
    schedules
      .filter(({ kind, timing }) => kind !== 'update-manager' && timing.recurrence.kind !== 'once')
      .map((schedule) => [zoneNameOf(schedule), automationTiming(schedule).zone]),
  );
  const tables = sortedBy(zones, ([name]) => name).map(([name, zone]) => {
    const { from, until } = offsetTable(zone, horizonYear);
    return [name, { ...from, [until]: '' }] as const;
  });
  return tables.length > 0 ? { [offsetsVariable]: Object.fromEntries(tables) } : {};
}

export function automationFragment(schedule: CompleteSchedule, deployment: Deployment): TemplateFragment {
  const { azure } = deployment;
  const { description, runbook, ...rest } = schedule;
  leavesOut<'reboot' | 'updates' | 'machines' | 'scopes' | 'tags' | 'events'>(rest);
  const account = azure.automationAccount ?? read(accountParameter);
  const firstRun = defaultStart(schedule);
  const start: Parameter = {
    name: startParameterName(schedule),
    description: `The run of ${schedule.name} to begin with. \`patchwindow next\` lists them.`,
    defaultValue: firstRun,
  };
  const { properties, variables, metadata } = ruleOf(schedule, read(start));
  const timing = { description: textValue(description, deployment) || undefined, ...properties };
  const isRunbook = schedule.kind === 'automation';
  const resource = {
    comments: schedule.sentence,
    metadata,
    type: `${accountType}/${isRunbook ? 'schedules' : 'softwareUpdateConfigurations'}`,
    apiVersion,
    name: concat(account, `/${schedule.name}`),
    properties: isRunbook
      ? timing
      : { updateConfiguration: updateConfiguration(schedule), scheduleInfo: timing },
  };
  const fragment = {
    parameters: [
      ...(azure.automationAccount ? [] : [accountParameter]),
      start,
      ...machineParameters(schedule),
    ],
    variables,
    resources: [resource, ...(runbook ? [runbookLink(schedule.name, runbook, account, deployment)] : [])],
  };
  const lastChance = Date.parse(firstRun) - startLeadMinutes * minuteMs;
  return schedule.timing.recurrence.kind === 'once'
    ? deployedBefore(lastChance, schedule, fragment)
    : fragment;
}
