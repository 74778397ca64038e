import { workspaceIn } from './rewrite';

/** The inputs under which each Bicep file counts as built without an error, and no module as restored. */
export const asBuilt = (files, inputs = {}) => ({
  ...inputs,
  built: new Map(
    Object.keys(files)
      .filter((path) => /\.bicep(param)?$/.test(path))
      .map((path) => [path, { errors: [], modules: {} }]),
  ),
});

export const workspaceOfBicep = (files, inputs = {}) => workspaceIn(files, asBuilt(files, inputs));

export const resourcesInBicep = (files, inputs = {}) =>
  workspaceOfBicep(files, inputs).inCode.roots.flatMap(({ resources }) => resources);

export const subscriptionId = '11111111-1111-1111-1111-111111111111';

/** A subscription's deployment, with modules, a loop, imports, a data file and two environments. */
export const estate = {
  'main.bicep': `targetScope = 'subscription'

import { zone, nameFor } from 'shared/naming.bicep'
import * as naming from 'shared/naming.bicep'

type ring = {
  name: string
  @description('As in: it\\'s {Week Saturday}')
  rule: string
  reboot: ('Never' | 'IfRequired')?
}

param stage string
param rings ring[]
@allowed(['02:00', '03:00', '03:55'])
param duration string = '03:00'
param withJobs bool = true

var excluded = loadJsonContent('shared/excluded.json', '$.windows')

module windows 'modules/window.bicep' = [
  for (each, index) in rings: if (each.name != 'retired') {
    name: 'window-\${each.name}'
    scope: resourceGroup('${subscriptionId}', 'rg-\${stage}')
    params: {
      name: nameFor(stage, each.name)
      rule: each.rule
      start: '2026-06-06 2\${index}:00'
      duration: duration
      zone: zone
      reboot: each.?reboot ?? naming.reboot
      excluded: excluded
    }
  }
]

/* The first ring
   takes the tagged machines. */
resource tagged 'Microsoft.Maintenance/configurationAssignments@2023-04-01' = {
  name: 'tagged-\${stage}'
  properties: {
    maintenanceConfigurationId: windows[0].outputs.id
    filter: { tagSettings: { tags: { ring: [stage] }, filterOperator: 'All' } }
  }
}

module jobs 'modules/jobs.bicep' = if (withJobs) {
  name: 'jobs'
  scope: resourceGroup('rg-jobs')
}
`,
  'modules/window.bicep': `param name string
param rule string
param start string
param duration string
param zone string
param reboot string
param excluded array = []
param categories array = [
  'Critical' // Always.
  'Security'
]

resource window 'Microsoft.Maintenance/maintenanceConfigurations@2023-04-01' = {
  name: name
  location: 'westeurope'
  properties: {
    maintenanceScope: 'InGuestPatch'
    extensionProperties: { InGuestPatchMode: 'User' }
    maintenanceWindow: {
      startDateTime: start
      duration: duration
      timeZone: zone
      recurEvery: rule
    }
    installPatches: {
      rebootSetting: reboot
      windowsParameters: {
        classificationsToInclude: categories
        kbNumbersToExclude: empty(excluded)
          ? null
          : excluded
      }
    }
  }
}

output id string = window.id
`,
  'modules/jobs.bicep': `param withSpare bool = false

resource account 'Microsoft.Automation/automationAccounts@2023-11-01' existing = {
  name: 'aa'

  resource nightly 'schedules' = {
    name: 'nightly'
    properties: { frequency: 'Day', interval: 1, startTime: '2027-02-01T01:00:00Z', timeZone: 'UTC' }
  }
}

#disable-next-line no-hardcoded-location
resource spare 'Microsoft.Automation/automationAccounts@2023-11-01' = if (withSpare) {
  name: 'spare'
  location: 'westeurope'

  resource never 'schedules' = {
    name: 'never'
    properties: { frequency: 'Day', interval: 1, startTime: '2027-02-01T02:00:00Z' }
  }
}

resource weekly 'Microsoft.Automation/automationAccounts/schedules@2023-11-01' = {
  parent: account
  name: 'weekly'
  properties: { frequency: 'Day', interval: 7, startTime: '2027-02-01T03:00:00Z', timeZone: 'UTC' }
}

resource link 'Microsoft.Automation/automationAccounts/jobSchedules@2023-11-01' = {
  parent: account
  name: '22222222-2222-2222-2222-222222222222'
  properties: { schedule: { name: account::nightly.name }, runbook: { name: 'Start-VMs' } }
}
`,
  'shared/naming.bicep': `@export()
var zone = 'UTC'
@export()
var reboot = 'IfRequired'
@export()
func nameFor(stage string, ring string) string => 'mc-\${stage}-\${ring}'
`,
  'shared/excluded.json': '{ "windows": ["5034439"] }\n',
  'prod.bicepparam': `using 'main.bicep'

param stage = 'prod'
param rings = [
  { name: 'early', rule: 'Week Saturday' }
  { name: 'retired', rule: 'Week Friday' }
  {
    name: 'late'
    rule: 'Month Third Sunday'
    reboot: 'Never'
  }
]
`,
  'dev.bicepparam': `using './main.bicep'

var day = 'Monday'
param stage = 'dev'
param withJobs = false
param rings = [{ name: 'all', rule: 'Week \${day}' }]
`,
};
