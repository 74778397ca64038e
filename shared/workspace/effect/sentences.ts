import { labelOf } from '../../programme/named';
import { groupBy } from '../../support/collections';
import { fileAndLine } from '../../support/place';
import type { Effect, ScheduleEffect } from './effect';
import type { MachineSet, Unscheduled } from './machines';
import type { ReplacementCause, ResourceChange, ResourceType } from './resources';
import { lacksAssignments } from './targets';
import { countOf, firstOf, namesOf, say, value, type Words } from './words';

const unlessEmpty = (set: MachineSet, write: (count: Words) => Words): Words[] =>
  set.count > 0 ? [say`${write(countOf(set))}: ${namesOf(set)}.`] : [];

export const nameOf = ({ shown }: ScheduleEffect): Words => value(labelOf(shown));

export function describeUnscheduled({ surely, perhaps }: Unscheduled): Words[] {
  return [
    ...unlessEmpty(surely, (count) => say`This leaves ${count} with no schedule`),
    ...unlessEmpty(perhaps, (count) => say`This may leave ${count} with no schedule`),
  ];
}

export const scopesNamed = (names: readonly string[]): Words =>
  names.length === 1 ? say`the dynamic scope ${firstOf(names)}` : say`the dynamic scopes ${firstOf(names)}`;

export function describeMachines({ machines, aims, before, after }: ScheduleEffect, effect: Effect): Words[] {
  const { gained, lost, mayGain, mayLose } = machines();
  const { widened, narrowed } = aims;
  const isUncounted = widened.length + narrowed.length > 0 && !effect.hasMachineList;
  return [
    ...unlessEmpty(gained, (count) => say`It gains ${count}`),
    ...unlessEmpty(lost, (count) => say`It loses ${count}`),
    ...unlessEmpty(mayGain, (count) => say`It may gain ${count}, of which too little is known to tell`),
    ...unlessEmpty(mayLose, (count) => say`It may lose ${count}, of which too little is known to tell`),
    ...(widened.length > 0 && (isUncounted || (before && gained.count === 0))
      ? [say`It takes in machines through ${scopesNamed(widened)} that its scopes left out before.`]
      : []),
    ...(narrowed.length > 0 && (isUncounted || (after && lost.count === 0))
      ? [say`It leaves out machines that ${scopesNamed(narrowed)} took in before.`]
      : []),
    ...(isUncounted ? [say`There is no machine list, so it is unknown which machines those are.`] : []),
  ];
}

const nouns: Readonly<Record<ResourceType, readonly [one: string, several: string]>> = {
  'update-manager': ['maintenance configuration', 'maintenance configurations'],
  automation: ['Automation schedule', 'Automation schedules'],
  'automation-update': ['software update configuration', 'software update configurations'],
  assignment: ['assignment of', 'assignments of'],
  scope: ['dynamic scope', 'dynamic scopes'],
  link: ['link to the runbook', 'links to the runbooks'],
  'extra-run': ['extra run', 'extra runs'],
};

const causes: Readonly<Record<ReplacementCause, string>> = {
  name: 'its name changes',
  resourceGroup: 'its resource group changes',
  location: 'its region changes',
  subscriptionId: 'its subscription changes',
  automationAccount: 'its Automation account changes',
  kind: 'its service changes',
  address: 'the Terraform address changes and no moved block says so',
  root: 'it moves to another root module, which has another state',
  schedule: 'the schedule is replaced',
  tags: 'its tag filter changes',
  'any-change': 'it cannot be changed in place',
};

function describeAlike([first, ...others]: readonly [ResourceChange, ...ResourceChange[]]): Words[] {
  const { action, type, cause } = first;
  const isOne = others.length === 0;
  const what = say`The ${[nouns[type][isOne ? 0 : 1]]} ${firstOf([first, ...others].map(({ name }) => name))}`;
  if (action === 'left')
    return [
      isOne
        ? say`${what} stays in Azure and goes on working until you delete it, because this deployment deletes nothing.`
        : say`${what} stay in Azure and go on working until you delete them, because this deployment deletes nothing.`,
    ];
  return [
    say`${what} ${[isOne ? 'is' : 'are']} ${[action]}${[cause ? `, because ${causes[cause]}` : '']}.`,
    ...(type === 'update-manager' && action !== 'created'
      ? [say`Machines that a policy, the portal or another repository assigned to it lose their assignment.`]
      : []),
  ];
}

export function describeResources({ resources }: ScheduleEffect): Words[] {
  const alike = groupBy(resources(), ({ action, type, cause }) => `${action} ${type} ${cause}`);
  return [...alike.values()].flatMap(describeAlike);
}

export function describeUncompared({ uncompared, hiddenBy, before, after }: ScheduleEffect): Words[] {
  if (hiddenBy) {
    const { place, message } = hiddenBy;
    return [
      say`It is found on one side only, and may be in code of the other that cannot be read. ${value(fileAndLine(place))}: ${value(message)}`,
    ];
  }
  const isAcross = before && after && before.from !== after.from;
  return [
    ...uncompared.map(({ label, reason }) => say`${[label]} cannot be compared. ${value(reason)}`),
    ...(isAcross && [before, after].some(lacksAssignments)
      ? [say`Its assignments are not compared, because the file from Azure has none.`]
      : []),
    ...(isAcross && [before, after].some(({ member }) => member.schedule.events?.length)
      ? [say`Its pre and post events are not compared, because they are not read from code.`]
      : []),
  ];
}
