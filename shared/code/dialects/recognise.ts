import { Unknown, type Datum, type DatumObject } from '../../evaluate/datum';
import { datumAt, isDatumObject, piecesOf } from '../../evaluate/datum-paths';
import type { Dialect } from '../code-schedule';
import type { ResourceInstance, Wants } from '../resource-instance';
import { hasEventSource } from './event-sources';

/** What a resource is to us: a schedule in some dialect, or something that belongs to one. */
export type ResourceRole = Dialect | (typeof otherRoles)[number];

const otherRoles = ['assignment', 'policy', 'exemption', 'initiative', 'runbook-link'] as const;

const account = 'microsoft.automation/automationaccounts';

const resourceRoles = new Map<string, ResourceRole>([
  ['azurerm_maintenance_configuration', 'azurerm-maintenance'],
  ['azurerm_automation_schedule', 'azurerm-automation'],
  ['azurerm_automation_software_update_configuration', 'azurerm-update'],
  ['azurerm_maintenance_assignment_virtual_machine', 'assignment'],
  ['azurerm_maintenance_assignment_dynamic_scope', 'assignment'],
  ...['', 'management_group_', 'subscription_', 'resource_group_', 'resource_'].map(
    (level) => [`azurerm_${level}policy_assignment`, 'policy'] as const,
  ),
  ['microsoft.authorization/policyassignments', 'policy'],
  ...['management_group', 'subscription', 'resource_group', 'resource'].map(
    (level) => [`azurerm_${level}_policy_exemption`, 'exemption'] as const,
  ),
  ['microsoft.authorization/policyexemptions', 'exemption'],
  ['azurerm_policy_set_definition', 'initiative'],
  ['azurerm_management_group_policy_set_definition', 'initiative'],
  ['microsoft.authorization/policysetdefinitions', 'initiative'],
  ['azurerm_automation_job_schedule', 'runbook-link'],
  ['microsoft.maintenance/maintenanceconfigurations', 'arm-maintenance'],
  [`${account}/schedules`, 'arm-automation'],
  [`${account}/softwareupdateconfigurations`, 'arm-update'],
  ['microsoft.maintenance/configurationassignments', 'assignment'],
  ['microsoft.compute/virtualmachines/providers/configurationassignments', 'assignment'],
  [`${account}/jobschedules`, 'runbook-link'],
]);

const moduleRoles: readonly (readonly [RegExp, Dialect])[] = [
  [/avm-res-maintenance-maintenanceconfiguration(\/azurerm|\.git)?(\?|$)/i, 'verified-module'],
  [/terraform-azurerm_update_management(\.git)?(\?|$)/i, 'community-module'],
  [/-patchwindow-wrapper-(runbook-schedule|legacy-update)\/?$/, 'own-wrapper'],
];

export function roleOf(kind: ResourceInstance['kind'], type: string): ResourceRole | undefined {
  if (kind !== 'module') return resourceRoles.get(type.toLowerCase());
  return moduleRoles.find(([pattern]) => pattern.test(type))?.[1];
}

export const isDialect = (role: ResourceRole | undefined): role is Dialect =>
  role !== undefined && !otherRoles.some((other) => other === role);

export const isPolicy = ({ kind, type }: ResourceInstance): boolean => roleOf(kind, type) === 'policy';

export const isRemote = (source: string): boolean => !/^\.\.?([/\\]|$)/.test(source);

/** Any remote module, because its inputs may show that it holds a schedule. */
export const wants: Wants = (kind, type) =>
  roleOf(kind, type) !== undefined || hasEventSource(type) || (kind === 'module' && isRemote(type));

function withDefaults(given: Datum, defaults: DatumObject): Datum {
  if (!isDatumObject(given)) return given;
  return { ...defaults, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)) };
}

function verifiedInputs(body: DatumObject): DatumObject {
  const patches = datumAt(body, ['install_patches']);
  const system = (name: string): Datum =>
    withDefaults(datumAt(patches, [name]), { classifications_to_include: ['Critical', 'Security'] });
  return {
    ...body,
    window: withDefaults(datumAt(body, ['window']), { duration: '01:30' }),
    install_patches: isDatumObject(patches)
      ? { ...patches, windows: system('windows'), linux: system('linux') }
      : patches,
  };
}

function communityInputs(resource: ResourceInstance): DatumObject {
  const { body } = resource;
  const defaults = {
    // The versions without this input are always weekly.
    frequency: 'Week',
    timeZone: 'Eastern Standard Time',
    linux_update_types: 'Critical, Other, Security',
    windows_update_types: 'Critical, Security, UpdateRollup, ServicePack, Definition, Updates',
  };
  const time = datumAt(body, ['update_time']);
  if (time === null) return { ...defaults, ...body };
  const reason = 'The module starts on the day after it was first applied.';
  const tomorrow = new Unknown(reason, resource.placeOf([]), { kind: 'clock', isStored: true });
  const { place, cause, reason: why } = time instanceof Unknown ? time : tomorrow;
  return {
    ...defaults,
    ...body,
    startTime: new Unknown(why, place, cause, [tomorrow, 'T', ...piecesOf(time), ':00-00:00']),
  };
}

/** The body, with what a module whose code is not at hand would add to it. */
export function bodyOf(resource: ResourceInstance, dialect: Dialect): DatumObject {
  if (dialect === 'verified-module') return verifiedInputs(resource.body);
  return dialect === 'community-module' ? communityInputs(resource) : resource.body;
}
