import type { Datum } from '../../evaluate/datum';
import { datumAt, isSet } from '../../evaluate/datum-paths';
import { resourceTypes, type MachineType, type OperatingSystem } from '../../schedule/services';
import type { ResourceInstance, Wants } from '../resource-instance';
import { assignmentLayoutOf } from './targets';

export interface MachineKind {
  readonly type: MachineType;
  readonly form: 'azurerm' | 'legacy' | 'arm';
  readonly os?: OperatingSystem;
}

const machineKinds = new Map<string, MachineKind>([
  ['azurerm_windows_virtual_machine', { type: 'vm', form: 'azurerm', os: 'Windows' }],
  ['azurerm_linux_virtual_machine', { type: 'vm', form: 'azurerm', os: 'Linux' }],
  ['azurerm_virtual_machine', { type: 'vm', form: 'legacy' }],
  ['azurerm_arc_machine', { type: 'arc', form: 'azurerm' }],
  [resourceTypes.vm.toLowerCase(), { type: 'vm', form: 'arm' }],
  [resourceTypes.arc.toLowerCase(), { type: 'arc', form: 'arm' }],
]);

export const machineKindOf = (type: string): MachineKind | undefined => machineKinds.get(type.toLowerCase());

export const wantsMachines: Wants = (kind, type) => kind !== 'module' && machineKindOf(type) !== undefined;

/** The arguments of an azurerm machine that bear on patching. The others are not worked out. */
export const machineArguments: readonly string[] = [
  'name',
  'resource_group_name',
  'location',
  'tags',
  'patch_mode',
  'bypass_platform_safety_checks_on_user_schedule_enabled',
  'storage_os_disk',
  'os_profile_windows_config',
  'os_profile_linux_config',
];

/** The ID of the machine that an assignment is for, as far as it is known. */
export function assignedMachineOf(link: ResourceInstance): Datum {
  const written = assignmentLayoutOf(link).machine.map((path) => datumAt(link.body, path));
  return written.find(isSet) ?? null;
}
