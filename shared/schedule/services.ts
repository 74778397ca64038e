import type { Zone } from '../time/zone';
import { automationNameOf, windowsNameOf, zoneNamed } from '../time/zone-names';

export const scheduleKinds = ['update-manager', 'automation', 'automation-update'] as const;
export type ScheduleKind = (typeof scheduleKinds)[number];

export const operatingSystems = ['Windows', 'Linux'] as const;
export type OperatingSystem = (typeof operatingSystems)[number];

export const tagOperators = ['All', 'Any'] as const;
export type TagOperator = (typeof tagOperators)[number];

export const machineTypes = ['vm', 'arc'] as const;
export type MachineType = (typeof machineTypes)[number];

export const resourceTypes: Readonly<Record<MachineType, string>> = {
  vm: 'Microsoft.Compute/virtualMachines',
  arc: 'Microsoft.HybridCompute/machines',
};

export const machineTypeLabels: Readonly<Record<MachineType, string>> = {
  vm: 'Azure VMs',
  arc: 'Arc machines',
};

export interface NumberRange {
  readonly min: number;
  readonly max: number;
}

/** What a service accepts for the updates that it installs. */
export interface Patching {
  readonly durationMinutes: NumberRange;
  readonly reboots: readonly string[];
  readonly classifications: Readonly<Record<OperatingSystem, readonly string[]>>;
  readonly singleOperatingSystem: boolean;
}

export interface Service {
  readonly label: string;
  readonly interval: NumberRange;
  readonly hourlyInterval: NumberRange;
  readonly weeks: readonly number[];
  readonly maxOffsetDays: number;
  /** Null for a schedule that only starts a runbook. */
  readonly patching: Patching | null;
  /** The name that the service is given for a zone. */
  readonly zoneName: (zone: Zone) => string;
}

const windowsUpdates = [
  'Critical',
  'Security',
  'UpdateRollup',
  'FeaturePack',
  'ServicePack',
  'Definition',
  'Tools',
  'Updates',
];
const linuxUpdates = ['Critical', 'Security', 'Other'];
const reboots = ['IfRequired', 'Never', 'Always'];
const automationInterval = { min: 1, max: 100 };

export const updateManagerPatching: Patching = {
  durationMinutes: { min: 90, max: 235 },
  reboots,
  classifications: { Windows: windowsUpdates, Linux: linuxUpdates },
  singleOperatingSystem: false,
};

export const legacyPatching: Patching = {
  durationMinutes: { min: 30, max: 360 },
  reboots: [...reboots, 'RebootOnly'],
  classifications: {
    Windows: [...windowsUpdates, 'Unclassified'],
    Linux: [...linuxUpdates, 'Unclassified'],
  },
  singleOperatingSystem: true,
};

export const services: Readonly<Record<ScheduleKind, Service>> = {
  'update-manager': {
    label: 'Update Manager',
    interval: { min: 1, max: 35 },
    hourlyInterval: { min: 6, max: 35 },
    weeks: [1, 2, 3, 4, -1],
    maxOffsetDays: 6,
    patching: updateManagerPatching,
    zoneName: windowsNameOf,
  },
  automation: {
    label: 'Automation',
    interval: automationInterval,
    hourlyInterval: automationInterval,
    weeks: [1, 2, 3, 4, 5, -1],
    maxOffsetDays: 0,
    patching: null,
    zoneName: automationNameOf,
  },
  'automation-update': {
    label: 'Automation Update Management',
    interval: automationInterval,
    hourlyInterval: automationInterval,
    weeks: [1, 2, 3, 4, -1],
    maxOffsetDays: 0,
    patching: legacyPatching,
    zoneName: automationNameOf,
  },
};

/** Above Update Manager's documented limit, yet sent by Microsoft's own migration script. */
export const undocumentedDurationMinutes = 240;

export const defaultClassifications: readonly string[] = ['Critical', 'Security'];

/** The zone whose clocks the service will follow, which is not always the one chosen. */
export function zoneSentTo(kind: ScheduleKind, zone: Zone): Zone {
  return zoneNamed(services[kind].zoneName(zone));
}

export function clamp(value: number, { min, max }: NumberRange): number {
  return Math.min(max, Math.max(min, value));
}
