/** A maintenance configuration with one dynamic scope. The values are HCL. */
export const scoped = (
  label,
  {
    name = `"mc-${label}"`,
    ring = `"${label}"`,
    reboot = '"IfRequired"',
    day = '',
    location = '"westeurope"',
    types = '',
  } = {},
) => `
resource "azurerm_maintenance_configuration" "${label}" {
  name                     = ${name}
  resource_group_name      = "rg"
  location                 = ${location}
  scope                    = "InGuestPatch"
  in_guest_user_patch_mode = "User"
  window {
    start_date_time = "2027-01-01 22:00"
    duration        = "02:00"
    time_zone       = "UTC"
    recur_every     = ${day ? `"Week \${${day}}"` : '"Week Saturday"'}
  }
  install_patches {
    reboot = ${reboot}
    windows { classifications_to_include = ["Critical", "Security"] }
  }
}
resource "azurerm_maintenance_assignment_dynamic_scope" "${label}" {
  name                         = "${name.replaceAll('"', '')}-tagged"
  maintenance_configuration_id = azurerm_maintenance_configuration.${label}.id
  filter {
    ${types}
    tags {
      tag    = "ring"
      values = [${ring}]
    }
  }
}
`;
