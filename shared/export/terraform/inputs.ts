import { automationRule, movedStart, singleSystemUpdates, tagFilters } from '../../schedule/azure-values';
import type { CompleteSchedule, CompleteUpdates } from '../../schedule/complete';
import type { ScheduleEvent } from '../../schedule/events';
import type { Machine, Runbook, Scope } from '../../schedule/model';
import { describeCauses } from '../../schedule/pause-words';
import { sortedBy } from '../../support/collections';
import { ref, unlessEmpty, type Attributes, type ValueNode } from '../../syntax/hcl/nodes';
import { notedList, oneLine } from '../../syntax/hcl/print';
import { isoInZone } from '../../time/format';
import { eventTypes } from '../event-values';
import { machineKey } from './addresses';
import type { Family } from './family';
import { pairValues } from './secrets';

// A schedule's values in the shapes that the built-in Bricks take, leaving out those at their default.

export function updatesInput({ classifications, include, exclude }: CompleteUpdates): Attributes {
  return { classifications, include: unlessEmpty(include), exclude: unlessEmpty(exclude) };
}

export function pausesInput(schedule: CompleteSchedule): ValueNode | undefined {
  const { zone } = schedule.timing;
  if (schedule.pauses.length === 0) return undefined;
  return notedList(
    schedule.pauses.map((pause) => ({
      value: {
        apply_from: pause.applyFrom === null ? undefined : isoInZone(pause.applyFrom, zone),
        apply_by: isoInZone(pause.applyBy, zone),
        resume: movedStart(schedule, pause),
      },
      note: `For ${describeCauses(pause)}`,
    })),
  );
}

const machineId = (machine: Machine): ValueNode =>
  machine.by === 'id' ? machine.id : ref(machine.expression);

export function machinesInput(machines: readonly Machine[], defaultLocation: ValueNode): Attributes {
  return Object.fromEntries(
    sortedBy(machines, machineKey).map((machine) => [
      machineKey(machine),
      oneLine({ location: machine.location ?? defaultLocation, id: machineId(machine) }),
    ]),
  );
}

export function filterInput(scope: Scope): Attributes {
  return {
    resource_groups: unlessEmpty(scope.resourceGroups),
    locations: unlessEmpty(scope.locations),
    tags: unlessEmpty(tagFilters(scope)),
    tag_operator: scope.tags.length > 0 && scope.tagOperator !== 'All' ? scope.tagOperator : undefined,
  };
}

export function eventsInput(events: readonly ScheduleEvent[]): Attributes {
  return Object.fromEntries(
    events.map(({ name, when, functionId }) => [
      name,
      { types: eventTypes[when], function_id: functionId ?? undefined },
    ]),
  );
}

export function ruleInput(schedule: CompleteSchedule): Attributes {
  const { frequency, interval, advancedSchedule, timeZone, firstRun, expiryTime } = automationRule(schedule);
  const [occurrence] = advancedSchedule?.monthlyOccurrences ?? [];
  return {
    frequency,
    interval,
    week_days: advancedSchedule?.weekDays,
    month_days: advancedSchedule?.monthDays,
    occurrence: occurrence && oneLine({ week: occurrence.occurrence, day: occurrence.day }),
    time_zone: timeZone,
    first_run: firstRun,
    end: expiryTime,
  };
}

export function runbookInput(
  { name, runOn, parameters }: Runbook,
  { deployment, target }: Family,
): Attributes {
  return {
    name,
    run_on: runOn ?? undefined,
    parameters: unlessEmpty(pairValues(parameters, deployment, target)),
  };
}

export function legacyInputs(schedule: CompleteSchedule): Attributes {
  const { os, updates, scopes } = singleSystemUpdates(schedule);
  return {
    minutes: schedule.timing.durationMinutes,
    patches: oneLine({ os, reboot: schedule.reboot, ...updatesInput(updates) }),
    machine_ids: unlessEmpty(sortedBy(schedule.machines, machineKey).map(machineId)),
    queries: unlessEmpty(
      scopes.map((scope) =>
        oneLine({ subscriptions: unlessEmpty(scope.subscriptions), ...filterInput(scope) }),
      ),
    ),
  };
}
