import { formatTraits, type Provider, type Target } from '../../project/export-formats';
import type { CompleteSchedule } from '../../schedule/complete';
import { machineIdentity, type Machine } from '../../schedule/model';
import type { MachineType, ScheduleKind } from '../../schedule/services';
import { quote } from '../../syntax/hcl/print';
import type { Deployment } from '../deployment';
import { shortHash } from '../identifier';

// Where the exported code keeps each resource. Both layouts have the same addresses, and each depends
// on its own schedule or subscription alone, so that others can come and go.

/** Everything that an export declares carries this, so that nothing clashes in the user's own root module. */
export const prefix = 'patchwindow';

export function providerOf({ format }: Target): Provider {
  const { provider } = formatTraits[format];
  if (provider === null) throw new Error(`Terraform does not deploy the format ${format}`);
  return provider;
}

/** Of a variable, a local value or an output. */
export function nameIn({ layout }: Target, name: string): string {
  return layout === 'embed' ? `${prefix}_${name}` : name;
}

export const scheduleLabels: Readonly<Record<ScheduleKind, string>> = {
  'update-manager': `${prefix}_update_manager`,
  automation: `${prefix}_runbook_schedule`,
  'automation-update': `${prefix}_legacy_update`,
};

export const eventsLabel = `${prefix}_events`;

/** A module call that has an instance for each schedule that needs it. */
export interface SharedCall {
  readonly label: string;
  readonly provider: Provider;
}

/** azurerm has no assignment for Arc machines. */
export function assignmentCall(type: MachineType, target: Target): SharedCall {
  return type === 'arc' && providerOf(target) === 'azurerm'
    ? { label: `${prefix}_arc_machines`, provider: 'azapi' }
    : { label: `${prefix}_machines`, provider: providerOf(target) };
}

/** Two groups can each have a "db-1", and a key must not depend on which other machines there are. */
export const machineKey = (machine: Machine): string =>
  machine.by === 'id' ? `${machine.name.toLowerCase()}-${shortHash(machineIdentity(machine))}` : machine.key;

/** It comes from the ID alone, so it never comes to mean another subscription. */
export const aliasOf = (subscription: string): string => `subscription_${shortHash(subscription)}`;

/**
 * The call that holds a subscription's scopes. Null is the project's own. azurerm reaches another only
 * through a provider block, which the embed layout may not add. It uses azapi unless the project names one of the user's.
 */
export function scopeCall(
  subscription: string | null,
  { providers }: Deployment,
  target: Target,
): SharedCall {
  if (subscription === null) return { label: `${prefix}_scopes`, provider: providerOf(target) };
  const provider = target.layout === 'embed' && !providers.has(subscription) ? 'azapi' : providerOf(target);
  return { label: `${prefix}_scopes_${shortHash(subscription)}`, provider };
}

/** As Terraform's `lower`, which maps each letter to one letter whatever stands around it. */
const lower = (text: string): string =>
  Array.from(text, (letter) => Array.from(letter.toLowerCase())[0]).join('');

/**
 * A schedule's instance of a call. Azure ignores the case of a name, so the key does too: at two
 * addresses, one resource would be destroyed and created in no order.
 */
export function instanceOf(label: string, { name }: Pick<CompleteSchedule, 'name'>): string {
  return `module.${label}[${quote(lower(name))}]`;
}

/** The configuration Brick, or for Automation the Wrapper. */
export function scheduleAddress(schedule: Pick<CompleteSchedule, 'name' | 'kind'>): string {
  return instanceOf(scheduleLabels[schedule.kind], schedule);
}
