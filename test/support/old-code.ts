// Terraform as a user might have written it. Each value is HCL.

export const configuration = ({
  label = 'this',
  name = '"mc"',
  group = '"rg-patching"',
  location = '"westeurope"',
  start = '"2026-06-01 22:00"',
  rule = '"Week Saturday"',
  duration = '"02:00"',
  more = '',
} = {}) => `
resource "azurerm_maintenance_configuration" "${label}" {
  ${more}
  name                     = ${name}
  resource_group_name      = ${group}
  location                 = ${location}
  scope                    = "InGuestPatch"
  in_guest_user_patch_mode = "User"
  window {
    start_date_time = ${start}
    duration        = ${duration}
    time_zone       = "UTC"
    recur_every     = ${rule}
  }
  install_patches {
    reboot = "Always"
    linux { classifications_to_include = ["Critical"] }
  }
}
`;

export const assignment = (machine, label = 'this') => `
resource "azurerm_maintenance_assignment_virtual_machine" "${label}" {
  maintenance_configuration_id = azurerm_maintenance_configuration.this.id
  virtual_machine_id           = ${machine}
  location                     = "northeurope"
}
`;

export const updateConfiguration = ({ more = '', enabled = true } = {}) => `
resource "azurerm_automation_software_update_configuration" "this" {
  name                  = "weekly"
  automation_account_id = "/subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/rg/providers/Microsoft.Automation/automationAccounts/aa-patching"
  ${more}
  windows { classifications_included = ["Critical"] }
  schedule {
    is_enabled         = ${enabled}
    frequency          = "Week"
    advanced_week_days = ["Saturday"]
    start_time         = "2027-01-09T22:00:00+01:00"
    time_zone          = "Europe/Berlin"
  }
}
`;
