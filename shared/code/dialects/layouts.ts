import type { OperatingSystem } from '../../schedule/services';
import type { JsonPath } from '../../support/json';
import type { Dialect } from '../code-schedule';

// Where each dialect keeps its fields in a resource's `body`. Null is a field that the dialect lacks.
// Azure ignores the case of keys, so take a path through `pathAsWritten` before it is used on an ARM body.

export interface UpdatesLayout {
  readonly block: JsonPath;
  readonly classifications: JsonPath;
  /** One string with commas, rather than a list. */
  readonly joinsClassifications: boolean;
  readonly include: JsonPath | null;
  readonly exclude: JsonPath | null;
  readonly reboot: JsonPath;
}

interface CommonLayout {
  /** In ARM, a child resource's name has its account's in front. */
  readonly name: JsonPath;
  readonly start: JsonPath;
  readonly end: JsonPath | null;
  readonly zone: JsonPath;
}

/** Dates are `2027-01-16 22:00`, the duration is `03:55`, the zone has its Windows name, and the rule is one string. */
export interface MaintenanceLayout extends CommonLayout {
  readonly family: 'maintenance';
  readonly scope: JsonPath;
  readonly rule: JsonPath;
  readonly duration: JsonPath;
  readonly patchMode: JsonPath;
  readonly updates: Readonly<Record<OperatingSystem, UpdatesLayout>>;
  readonly tags: JsonPath;
}

export interface PatchingLayout {
  /** Where this is null, the system is the one that has a block. */
  readonly system: JsonPath | null;
  readonly duration: JsonPath;
  /** `iso` is `PT2H30M`. */
  readonly durationAs: 'iso' | 'hours' | 'minutes';
  readonly updates: Readonly<Record<OperatingSystem, UpdatesLayout>>;
  readonly machines: JsonPath | null;
  readonly queries: JsonPath | null;
}

/** Dates are RFC 3339 with the zone's offset, and the rule is a frequency with its days. */
export interface AutomationLayout extends CommonLayout {
  readonly family: 'automation';
  readonly description: JsonPath | null;
  readonly enabled: JsonPath | null;
  readonly frequency: JsonPath;
  readonly interval: JsonPath;
  readonly weekDays: JsonPath;
  readonly monthDays: JsonPath;
  /** `at` holds a list of objects, or one object. `week` and `weekday` are their keys. */
  readonly occurrence: {
    readonly at: JsonPath;
    readonly isList: boolean;
    readonly week: string;
    readonly weekday: string;
  } | null;
  /** Null for a schedule that only starts a runbook. */
  readonly patching: PatchingLayout | null;
}

export type Layout = MaintenanceLayout | AutomationLayout;

function updatesIn(
  block: JsonPath,
  [classifications, include, exclude]: readonly [string, string, string],
  reboot: JsonPath,
  joinsClassifications = false,
): UpdatesLayout {
  return {
    block,
    classifications: [...block, classifications],
    joinsClassifications,
    include: [...block, include],
    exclude: [...block, exclude],
    reboot,
  };
}

const kbNumbers = ['classifications_to_include', 'kb_numbers_to_include', 'kb_numbers_to_exclude'] as const;

function windowIn(
  window: JsonPath,
): Pick<
  MaintenanceLayout,
  'family' | 'name' | 'scope' | 'tags' | 'start' | 'end' | 'zone' | 'rule' | 'duration'
> {
  return {
    family: 'maintenance',
    name: ['name'],
    scope: ['scope'],
    tags: ['tags'],
    start: [...window, 'start_date_time'],
    end: [...window, 'expiration_date_time'],
    zone: [...window, 'time_zone'],
    rule: [...window, 'recur_every'],
    duration: [...window, 'duration'],
  };
}

const azurermMaintenance: MaintenanceLayout = {
  ...windowIn(['window', 0]),
  patchMode: ['in_guest_user_patch_mode'],
  updates: {
    Windows: updatesIn(['install_patches', 0, 'windows', 0], kbNumbers, ['install_patches', 0, 'reboot']),
    Linux: updatesIn(
      ['install_patches', 0, 'linux', 0],
      ['classifications_to_include', 'package_names_mask_to_include', 'package_names_mask_to_exclude'],
      ['install_patches', 0, 'reboot'],
    ),
  },
};

export const verifiedModule: MaintenanceLayout = {
  ...windowIn(['window']),
  patchMode: ['extension_properties', 'InGuestPatchMode'],
  updates: {
    Windows: updatesIn(['install_patches', 'windows'], kbNumbers, ['install_patches', 'reboot_setting']),
    Linux: updatesIn(
      ['install_patches', 'linux'],
      ['classifications_to_include', 'package_name_masks_to_include', 'package_name_masks_to_exclude'],
      ['install_patches', 'reboot_setting'],
    ),
  },
};

const armWindow = ['properties', 'maintenanceWindow'];
const armPatches = ['properties', 'installPatches'];

export const armMaintenance: MaintenanceLayout = {
  family: 'maintenance',
  name: ['name'],
  scope: ['properties', 'maintenanceScope'],
  tags: ['tags'],
  start: [...armWindow, 'startDateTime'],
  end: [...armWindow, 'expirationDateTime'],
  zone: [...armWindow, 'timeZone'],
  rule: [...armWindow, 'recurEvery'],
  duration: [...armWindow, 'duration'],
  patchMode: ['properties', 'extensionProperties', 'InGuestPatchMode'],
  updates: {
    Windows: updatesIn(
      [...armPatches, 'windowsParameters'],
      ['classificationsToInclude', 'kbNumbersToInclude', 'kbNumbersToExclude'],
      [...armPatches, 'rebootSetting'],
    ),
    Linux: updatesIn(
      [...armPatches, 'linuxParameters'],
      ['classificationsToInclude', 'packageNameMasksToInclude', 'packageNameMasksToExclude'],
      [...armPatches, 'rebootSetting'],
    ),
  },
};

const azurermAutomation: AutomationLayout = {
  family: 'automation',
  name: ['name'],
  description: ['description'],
  enabled: null,
  start: ['start_time'],
  end: ['expiry_time'],
  zone: ['timezone'],
  frequency: ['frequency'],
  interval: ['interval'],
  weekDays: ['week_days'],
  monthDays: ['month_days'],
  occurrence: { at: ['monthly_occurrence'], isList: true, week: 'occurrence', weekday: 'day' },
  patching: null,
};

const azurermUpdate: AutomationLayout = {
  family: 'automation',
  name: ['name'],
  description: ['schedule', 0, 'description'],
  enabled: ['schedule', 0, 'is_enabled'],
  start: ['schedule', 0, 'start_time'],
  end: ['schedule', 0, 'expiry_time'],
  zone: ['schedule', 0, 'time_zone'],
  frequency: ['schedule', 0, 'frequency'],
  interval: ['schedule', 0, 'interval'],
  weekDays: ['schedule', 0, 'advanced_week_days'],
  monthDays: ['schedule', 0, 'advanced_month_days'],
  occurrence: { at: ['schedule', 0, 'monthly_occurrence'], isList: true, week: 'occurrence', weekday: 'day' },
  patching: {
    system: null,
    duration: ['duration'],
    durationAs: 'iso',
    updates: {
      Windows: updatesIn(
        ['windows', 0],
        ['classifications_included', 'included_knowledge_base_numbers', 'excluded_knowledge_base_numbers'],
        ['windows', 0, 'reboot'],
      ),
      Linux: updatesIn(
        ['linux', 0],
        ['classifications_included', 'included_packages', 'excluded_packages'],
        ['linux', 0, 'reboot'],
      ),
    },
    machines: ['virtual_machine_ids'],
    queries: ['target', 0, 'azure_query'],
  },
};

function armScheduleIn(info: JsonPath, patching: PatchingLayout | null): AutomationLayout {
  const days = [...info, 'advancedSchedule'];
  return {
    family: 'automation',
    name: ['name'],
    description: [...info, 'description'],
    enabled: [...info, 'isEnabled'],
    start: [...info, 'startTime'],
    end: [...info, 'expiryTime'],
    zone: [...info, 'timeZone'],
    frequency: [...info, 'frequency'],
    interval: [...info, 'interval'],
    weekDays: [...days, 'weekDays'],
    monthDays: [...days, 'monthDays'],
    occurrence: { at: [...days, 'monthlyOccurrences'], isList: true, week: 'occurrence', weekday: 'day' },
    patching,
  };
}

export const armAutomation: AutomationLayout = armScheduleIn(['properties'], null);

const armUpdates = ['properties', 'updateConfiguration'];

export const armUpdate: AutomationLayout = armScheduleIn(['properties', 'scheduleInfo'], {
  system: [...armUpdates, 'operatingSystem'],
  duration: [...armUpdates, 'duration'],
  durationAs: 'iso',
  updates: {
    Windows: updatesIn(
      [...armUpdates, 'windows'],
      ['includedUpdateClassifications', 'includedKbNumbers', 'excludedKbNumbers'],
      [...armUpdates, 'windows', 'rebootSetting'],
      true,
    ),
    Linux: updatesIn(
      [...armUpdates, 'linux'],
      ['includedPackageClassifications', 'includedPackageNameMasks', 'excludedPackageNameMasks'],
      [...armUpdates, 'linux', 'rebootSetting'],
      true,
    ),
  },
  machines: [...armUpdates, 'azureVirtualMachines'],
  queries: [...armUpdates, 'targets', 'azureQueries'],
});

const communityUpdates = (input: string): UpdatesLayout => ({
  block: [],
  classifications: [input],
  joinsClassifications: true,
  include: null,
  exclude: null,
  reboot: ['rebootSetting'],
});

/** Its early versions take `startTime`. Later ones take `update_time`, a time of day, and add tomorrow's date. */
export const communityModule: AutomationLayout = {
  family: 'automation',
  name: ['name'],
  description: null,
  enabled: null,
  start: ['startTime'],
  end: null,
  zone: ['timeZone'],
  frequency: ['frequency'],
  interval: ['interval'],
  weekDays: ['weekDays'],
  monthDays: ['monthDays'],
  occurrence: null,
  patching: {
    system: ['operatingSystem'],
    duration: ['duration'],
    durationAs: 'hours',
    updates: {
      Windows: communityUpdates('windows_update_types'),
      Linux: communityUpdates('linux_update_types'),
    },
    machines: null,
    queries: null,
  },
};

/** The start must be a run of the rule. */
function ownWrapperFor(prefix: string, patching: PatchingLayout | null): AutomationLayout {
  return {
    family: 'automation',
    name: [`${prefix}_name`],
    description: [`${prefix}_description`],
    enabled: null,
    start: ['start_rule', 'first_run'],
    end: ['start_rule', 'end'],
    zone: ['start_rule', 'time_zone'],
    frequency: ['start_rule', 'frequency'],
    interval: ['start_rule', 'interval'],
    weekDays: ['start_rule', 'week_days'],
    monthDays: ['start_rule', 'month_days'],
    occurrence: { at: ['start_rule', 'occurrence'], isList: false, week: 'week', weekday: 'day' },
    patching,
  };
}

const ownUpdates = updatesIn(
  ['update_patches'],
  ['classifications', 'include', 'exclude'],
  ['update_patches', 'reboot'],
);

const ownRunbookWrapper: AutomationLayout = ownWrapperFor('schedule', null);

const ownUpdateWrapper: AutomationLayout = ownWrapperFor('update', {
  system: ['update_patches', 'os'],
  duration: ['update_duration_minutes'],
  durationAs: 'minutes',
  updates: { Windows: ownUpdates, Linux: ownUpdates },
  machines: ['update_machine_ids'],
  queries: ['update_queries'],
});

const layouts: Readonly<Record<Exclude<Dialect, 'own-wrapper'>, Layout>> = {
  'azurerm-maintenance': azurermMaintenance,
  'azurerm-automation': azurermAutomation,
  'azurerm-update': azurermUpdate,
  'arm-maintenance': armMaintenance,
  'arm-automation': armAutomation,
  'arm-update': armUpdate,
  'verified-module': verifiedModule,
  'community-module': communityModule,
};

/** `type` is that of the resource, which tells the two Wrappers apart. */
export function layoutOf(dialect: Dialect, type: string): Layout {
  if (dialect !== 'own-wrapper') return layouts[dialect];
  return type.includes('legacy-update') ? ownUpdateWrapper : ownRunbookWrapper;
}
