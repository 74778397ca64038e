import { expect } from 'vitest';
import { checkCodeSchedules } from '../../shared/checks/check';
import { readCode } from '../../shared/code/read/read-code';
import { runsBetween } from '../../shared/schedule/runs';
import { timingOf } from '../../shared/schedule/timing';
import { take } from '../../shared/support/collections';
import { isoInZone } from '../../shared/time/format';
import { now } from './projects';

export const sourceOf = (files) => ({
  name: 'code',
  files: new Map(
    typeof files === 'string' ? [['main.tf', files]] : files instanceof Map ? files : Object.entries(files),
  ),
});
export const codeIn = (files, values = {}) => readCode(sourceOf(files), () => ({ varFiles: [], values }));

export function runsIn({ schedule }, count) {
  const timing = timingOf(schedule);
  const runs = timing ? take(runsBetween(timing, now), count) : [];
  return runs.map((run) => ({ ...run, at: isoInZone(run.start, timing.zone) }));
}

/** What a user sees of code with one schedule. */
export function shown(files, values = {}) {
  const inCode = codeIn(files, values);
  if (inCode.schedules.length !== 1) throw new Error(`Found ${inCode.schedules.length} schedules`);
  const [code] = inCode.schedules;
  const findings = checkCodeSchedules(inCode, now);
  const runs = runsIn(code, 2);
  return {
    ...code,
    findings,
    codes: findings.map((finding) => finding.code).sort(),
    runs: runs.map(({ at }) => at),
    assumptions: runs[0]?.assumptions,
  };
}

const lines = (values) =>
  Object.entries<string | undefined>(values)
    .flatMap(([key, value]) => (value === undefined ? [] : `${key} = ${value}`))
    .join('\n');

/** A clean maintenance configuration. The values of `window` and `top` are HCL. */
export const maintenanceBlock = (window = {}, top = {}, label = 'this') => `
resource "azurerm_maintenance_configuration" "${label}" {
${lines({ name: '"mc"', resource_group_name: '"rg"', location: '"uksouth"', scope: '"InGuestPatch"', in_guest_user_patch_mode: '"User"', ...top })}
window {
${lines({ start_date_time: '"2027-01-01 22:00"', duration: '"02:00"', time_zone: '"UTC"', recur_every: '"Week Sunday"', ...window })}
}
install_patches {
reboot = "Never"
linux { classifications_to_include = ["Security"] }
}
}
`;

/** A clean Automation schedule, on Fridays at 18:00. */
export const automationBlock = (values = {}, blocks = '') => `
resource "azurerm_automation_schedule" "this" {
${lines({ name: '"job"', resource_group_name: '"rg"', automation_account_name: '"account"', frequency: '"Week"', week_days: '["Friday"]', timezone: '"Etc/UTC"', start_time: '"2027-01-08T18:00:00Z"', ...values })}
${blocks}
}
`;

export const templateOf = (resources, more = {}) => ({
  'azuredeploy.json': JSON.stringify({ contentVersion: '1.0.0.0', ...more, resources }, null, 2),
});

export const armMaintenance = (window = {}, properties = {}) => ({
  type: 'Microsoft.Maintenance/maintenanceConfigurations',
  name: 'mc',
  properties: {
    maintenanceScope: 'InGuestPatch',
    extensionProperties: { InGuestPatchMode: 'User' },
    maintenanceWindow: {
      startDateTime: '2027-01-01 22:00',
      duration: '02:00',
      timeZone: 'UTC',
      recurEvery: 'Day',
      ...window,
    },
    installPatches: { linuxParameters: { classificationsToInclude: ['Security'] } },
    ...properties,
  },
});

export const armUpdate = (info = {}, configuration = {}, properties = {}) => ({
  type: 'Microsoft.Automation/automationAccounts/softwareUpdateConfigurations',
  name: 'account/old',
  properties: {
    updateConfiguration: {
      operatingSystem: 'Linux',
      duration: 'PT2H',
      linux: { includedPackageClassifications: 'Security' },
      ...configuration,
    },
    scheduleInfo: { frequency: 'Day', startTime: '2027-01-08T18:00:00Z', timeZone: 'UTC', ...info },
    ...properties,
  },
});

/** A start that was moved to a coming run will pass too. */
export const leftAfterFixOf = (code) =>
  code === 'start-goes-stale' ? [{ message: expect.stringContaining('is a fixed date') }] : [];
