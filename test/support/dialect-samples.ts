// One schedule in each dialect, as a person would write it.

export const subscription = '00000000-0000-0000-0000-000000000001';
export const group = (name) => `/subscriptions/${subscription}/resourceGroups/${name}`;
export const vm = (name) => `${group('rg')}/providers/Microsoft.Compute/virtualMachines/${name}`;

export const maintenance = `resource "azurerm_maintenance_configuration" "prod" {
  name                     = "prod"
  resource_group_name      = "rg"
  location                 = "westeurope"
  scope                    = "InGuestPatch"
  in_guest_user_patch_mode = "User"
  tags                     = { team = "ops" }

  window {
    start_date_time = "2027-02-01 22:00"
    duration        = "03:00" # agreed with the board
    time_zone       = "UTC"
    recur_every     = "1Month Second Tuesday Offset4"
  }

  install_patches {
    reboot = "IfRequired"

    windows {
      classifications_to_include = ["Security", "Critical"]
      kb_numbers_to_exclude = [
        "KB100", # breaks printing
        "KB200",
      ]
    }
  }
}
`;

export const assignment = `
resource "azurerm_maintenance_assignment_virtual_machine" "db" {
  location                     = "westeurope"
  maintenance_configuration_id = azurerm_maintenance_configuration.prod.id
  virtual_machine_id           = "${vm('db')}"
}
`;

export const dynamicScope = `
resource "azurerm_maintenance_assignment_dynamic_scope" "web" {
  name                         = "prod-web"
  maintenance_configuration_id = azurerm_maintenance_configuration.prod.id

  filter {
    locations  = ["westeurope"]
    tag_filter = "Any"

    tags {
      tag    = "ring"
      values = ["prod"]
    }
  }
}
`;

export const automation = `resource "azurerm_automation_schedule" "nightly" {
  name                    = "nightly"
  resource_group_name     = "rg"
  automation_account_name = "aa-patching"
  frequency               = "Week"
  timezone                = "Europe/Berlin"
  start_time              = "2027-02-01T22:00:00+01:00"
  week_days               = ["Sunday", "Monday"]
}
`;

export const jobSchedule = `
resource "azurerm_automation_job_schedule" "nightly" {
  resource_group_name     = "rg"
  automation_account_name = "aa-patching"
  schedule_name           = azurerm_automation_schedule.nightly.name
  runbook_name            = "Patch"
  parameters              = { ring = "prod" }
}
`;

export const update = `resource "azurerm_automation_software_update_configuration" "linux" {
  name                  = "linux"
  automation_account_id = "${group('rg')}/providers/Microsoft.Automation/automationAccounts/aa-patching"
  duration              = "PT2H"
  virtual_machine_ids   = ["${vm('db')}"]

  linux {
    classifications_included = ["Security"]
    reboot                   = "Never"
  }

  schedule {
    frequency  = "Month"
    interval   = 1
    start_time = "2027-02-01T22:00:00Z"
    time_zone  = "Etc/UTC"

    monthly_occurrence {
      day        = "Tuesday"
      occurrence = 2
    }
  }

  target {
    azure_query {
      scope = ["${group('web')}"]
    }
  }
}
`;

const template = (...resources) =>
  `${JSON.stringify(
    {
      $schema: 'https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#',
      contentVersion: '1.0.0.0',
      parameters: { length: { type: 'string', defaultValue: '03:00' } },
      resources,
    },
    null,
    2,
  ).replace(/\[\s+("[^"\n]*")\s+\]/g, '[$1]')}\n`;

export const armMaintenance = template({
  type: 'Microsoft.Maintenance/maintenanceConfigurations',
  apiVersion: '2023-04-01',
  name: 'prod',
  location: 'westeurope',
  properties: {
    maintenanceScope: 'InGuestPatch',
    extensionProperties: { InGuestPatchMode: 'User' },
    maintenanceWindow: {
      StartDateTime: '2027-02-01 22:00',
      duration: "[parameters('length')]",
      timeZone: 'UTC',
      recurEvery: 'week sunday, Saturday',
    },
    installPatches: {
      rebootSetting: 'AlwaysReboot',
      linuxParameters: { classificationsToInclude: ['Security'] },
    },
  },
});

export const armAutomation = template({
  type: 'Microsoft.Automation/automationAccounts/schedules',
  apiVersion: '2023-11-01',
  name: 'aa-patching/nightly',
  properties: {
    startTime: '2027-02-01T22:00:00+01:00',
    timeZone: 'W. Europe Standard Time',
    frequency: 'Month',
    interval: 1,
    advancedSchedule: { monthDays: [1] },
  },
});

export const heredoc = `resource "time_offset" "next_day" {
  offset_days = 1
}

locals {
  update_time = "19:40"
  update_date = substr(time_offset.next_day.rfc3339, 0, 10)
  hours       = "4"
  kinds       = "Critical, Security"
  occurrence  = "2"
}

resource "azurerm_resource_group_template_deployment" "windows" {
  name                = "windows"
  resource_group_name = "rg"
  deployment_mode     = "Incremental"

  template_content = <<DEPLOY
{
  "$schema": "https://schema.management.azure.com/schemas/2015-01-01/deploymentTemplate.json#",
  "contentVersion": "1.0.0.0",
  "resources": [
    {
      "apiVersion": "2019-06-01",
      "type": "Microsoft.Automation/automationAccounts/softwareUpdateConfigurations",
      "name": "\${azurerm_automation_account.main.name}/windows",
      "properties": {
        "updateConfiguration": {
          "operatingSystem": "Windows",
          "duration": "PT\${local.hours}H",
          "windows": { "includedUpdateClassifications": "\${local.kinds}", "rebootSetting": "IfRequired" },
          "azureVirtualMachines": ["\${azurerm_windows_virtual_machine.a.id}"]
        },
        "scheduleInfo": {
          "frequency": "Month",
          "startTime": "\${local.update_date}T\${local.update_time}:00",
          "timeZone": "UTC",
          "interval": 1,
          "advancedSchedule": { "monthlyOccurrences": [{ "occurrence": "\${local.occurrence}", "day": "Tuesday" }] }
        }
      }
    }
  ]
}
DEPLOY
}

resource "azurerm_automation_account" "main" {
  name = "aa-patching"
}

resource "azurerm_windows_virtual_machine" "a" {}

resource "azurerm_windows_virtual_machine" "b" {}
`;

export const azapi = `resource "azapi_resource" "prod" {
  type      = "Microsoft.Maintenance/maintenanceConfigurations@2023-04-01"
  name      = "prod"
  parent_id = "${group('rg')}"
  location  = "westeurope"

  body = {
    properties = {
      maintenanceScope    = "InGuestPatch"
      extensionProperties = { InGuestPatchMode = "User" }
      maintenanceWindow = {
        startDateTime = "2027-02-01 22:00"
        duration      = "03:00"
        timeZone      = "UTC"
        recurEvery    = "Month day23,day1"
      }
      installPatches = {
        rebootSetting     = "Never"
        windowsParameters = { classificationsToInclude = ["Security"] }
      }
    }
  }
}
`;

export const verifiedModule = `module "prod" {
  source = "Azure/avm-res-maintenance-maintenanceconfiguration/azurerm"

  name                 = "prod"
  location             = "westeurope"
  resource_group_name  = "rg"
  scope                = "InGuestPatch"
  extension_properties = { InGuestPatchMode = "User" }

  window = {
    start_date_time = "2027-02-01 22:00"
    time_zone       = "UTC"
    recur_every     = "2Days"
  }

  install_patches = {
    reboot_setting = "Never"
    linux          = { classifications_to_include = ["Security"] }
  }
}
`;

export const communityModule = `module "weekly" {
  source                     = "github.com/canada-ca-terraform-modules/terraform-azurerm_update_management?ref=20200527.1"
  name                       = "weekly"
  resource_group_name        = "rg"
  azurerm_automation_account = { name = "aa-patching" }
  operatingSystem            = "Linux"
  scope                      = ["${group('web')}"]
  timeZone                   = "UTC"
  startTime                  = "2027-02-01T18:00:00+00:00"
  weekDays                   = ["Sunday"]
}
`;
