import type { Provider, Target } from '../../project/export-formats';
import type { AdoptEntry } from '../../project/schema';
import { scopesBySubscription } from '../../schedule/azure-values';
import type { CompleteSchedule } from '../../schedule/complete';
import { assignmentName, type Machine, type Runbook, type Scope } from '../../schedule/model';
import { call, isReference, ref, type ValueNode } from '../../syntax/hcl/nodes';
import { quote } from '../../syntax/hcl/print';
import type { Deployment } from '../deployment';
import {
  assignmentCall,
  instanceOf,
  machineKey,
  providerOf,
  scheduleAddress,
  scopeCall,
} from '../terraform/addresses';
import { scopeResourceOf } from '../terraform/brick';
import { automationAccount, resourceGroup } from '../terraform/places';

// Where each kind of resource that exists goes in the exported code.

export interface Deployed {
  readonly schedule: CompleteSchedule;
  readonly deployment: Deployment;
  readonly target: Target;
}

/** A value that the provider cannot change in place. Undefined or null is not known. */
export type IdentityPart = readonly [what: string, was: string | undefined, becomes: string | null];

export interface Destination {
  readonly address: string;
  /** The pieces of the ID under which the resource is imported. */
  readonly id: readonly ValueNode[];
  readonly identity: readonly IdentityPart[];
  /** Its Brick replaces it on some edits, and knows of none before the first apply. */
  readonly hasTrigger?: true;
}

const maintenance = '/providers/Microsoft.Maintenance';
const assignments = `${maintenance}/configurationAssignments/`;

/** azapi takes the newest version that it knows unless the ID names the Brick's. */
const versioned = (provider: Provider, version: string): string =>
  provider === 'azapi' ? `?api-version=${version}` : '';
const resourceIn = (module: string, provider: Provider, type: string): string =>
  `${module}.${provider === 'azapi' ? 'azapi_resource' : `azurerm_${type}`}.this`;

const groupReference = ({ deployment, target }: Deployed): ValueNode =>
  ref(`${resourceGroup(deployment, target).code}.id`);

function subscriptionOf(adopt: AdoptEntry, setting: Deployed): ValueNode[] {
  const known = adopt.subscriptionId ?? setting.deployment.azure.subscriptionId;
  return ['/subscriptions/', known ?? call('element', call('split', '/', groupReference(setting)), 2)];
}

function groupOf(adopt: AdoptEntry, setting: Deployed): ValueNode[] {
  const { subscriptionId, resourceGroup: name } = setting.deployment.azure;
  const group = adopt.resourceGroup ?? name;
  const isProjects = group === name && !(adopt.subscriptionId ?? subscriptionId);
  return group === null || isProjects
    ? [groupReference(setting)]
    : [...subscriptionOf(adopt, setting), '/resourceGroups/', group];
}

function accountOf(adopt: AdoptEntry, setting: Deployed): ValueNode[] {
  const account = adopt.automationAccount ?? automationAccount(setting.deployment, setting.target);
  return [...groupOf(adopt, setting), '/providers/Microsoft.Automation/automationAccounts/', account];
}

/** A string says why it has no place. */
export function ofSchedule(adopt: AdoptEntry, setting: Deployed): Destination | string {
  const { schedule, deployment, target } = setting;
  const { azure } = deployment;
  if (schedule.kind === 'automation-update') return 'its service has been shut down. Migrate it instead';
  const provider = providerOf(target);
  const name = adopt.name ?? schedule.name;
  const identity: IdentityPart[] = [
    ['name', name, schedule.name],
    ['subscription', adopt.subscriptionId?.toLowerCase(), azure.subscriptionId],
    ['resource group', adopt.resourceGroup, azure.resourceGroup],
  ];
  if (schedule.kind === 'automation') {
    return {
      address: resourceIn(`${scheduleAddress(schedule)}.module.schedule`, provider, 'automation_schedule'),
      id: [...accountOf(adopt, setting), '/schedules/', name, versioned(provider, '2024-10-23')],
      identity: [...identity, ['Automation account', adopt.automationAccount, azure.automationAccount]],
      hasTrigger: true,
    };
  }
  return {
    address: resourceIn(scheduleAddress(schedule), provider, 'maintenance_configuration'),
    id: [
      ...groupOf(adopt, setting),
      `${maintenance}/maintenanceConfigurations/`,
      name,
      versioned(provider, '2023-04-01'),
    ],
    identity: [...identity, ['region', adopt.location, azure.location]],
  };
}

export function ofMachine(machine: Machine, adopt: AdoptEntry, { schedule, target }: Deployed): Destination {
  const { label, provider } = assignmentCall(machine.type, target);
  const module = instanceOf(label, schedule);
  const name = adopt.name ?? schedule.name;
  const written = machine.by === 'id' ? machine.id : machine.expression;
  const was = adopt.machine ?? written;
  // The region is no part of it: Azure never answers with one, so the Bricks ignore it.
  const identity: IdentityPart[] = [['machine', was, written]];
  return {
    address: `${resourceIn(module, provider, 'maintenance_assignment_virtual_machine')}[${quote(machineKey(machine))}]`,
    id: [isReference(was) ? ref(was) : was, assignments, name, versioned(provider, '2023-04-01')],
    // azurerm has no argument for the name, so it keeps whichever it finds.
    identity: provider === 'azapi' ? [...identity, ['name', name, schedule.name]] : identity,
  };
}

export function ofScope(scope: Scope, adopt: AdoptEntry, setting: Deployed): Destination | string {
  const { schedule, deployment, target } = setting;
  if (adopt.resourceGroup)
    return 'it is assigned to a resource group, and exported scopes are assigned to a subscription';
  const { own, others } = scopesBySubscription(
    { ...schedule, scopes: [scope] },
    deployment.azure.subscriptionId,
  );
  const subscription = adopt.subscriptionId?.toLowerCase();
  const [other] = others.find(([id]) => id === subscription) ?? [];
  if (!other && own.length === 0) return 'the scope no longer includes its subscription';
  const { label, provider } = scopeCall(other ?? null, deployment, target);
  const becomes = assignmentName(schedule.name, scope);
  const name = adopt.name ?? becomes;
  return {
    address: `module.${label}.${scopeResourceOf(provider, scope.tags.length)}[${quote(becomes)}]`,
    id: [...subscriptionOf(adopt, setting), assignments, name, versioned(provider, '2023-04-01')],
    identity: [
      ['name', name, becomes],
      ['subscription', subscription, other ?? deployment.azure.subscriptionId],
    ],
    hasTrigger: true,
  };
}

/** `owner` is the schedule's own record, which says where both are. */
export function ofRunbook(
  runbook: Runbook,
  adopt: AdoptEntry,
  owner: AdoptEntry,
  setting: Deployed,
): Destination | string {
  const { schedule, target } = setting;
  if (providerOf(target) === 'azapi') return 'the azapi format gives each runbook link a new name';
  const account = accountOf(owner, setting);
  const name = adopt.name ?? runbook.name;
  return {
    address: `${resourceIn(`${scheduleAddress(schedule)}.module.schedule`, 'azurerm', 'automation_job_schedule')}[0]`,
    id: [...account, '/schedules/', owner.name ?? schedule.name, '|', ...account, '/runbooks/', name],
    identity: [['runbook', name, runbook.name]],
    hasTrigger: true,
  };
}
