# An Update Manager schedule: when machines are patched, and with what.

resource "azapi_resource" "this" {
  type      = "Microsoft.Maintenance/maintenanceConfigurations@2023-04-01"
  name      = var.configuration_name
  parent_id = var.resource_group_object.id
  location  = coalesce(var.configuration_location, var.resource_group_object.location)
  tags      = local.tags

  # What is not set is null. azapi plans no change for a key that is merely left out.
  body = {
    properties = {
      maintenanceScope    = "InGuestPatch"
      extensionProperties = { InGuestPatchMode = "User" }
      maintenanceWindow = {
        recurEvery         = var.configuration_window.recur_every
        startDateTime      = local.start
        expirationDateTime = var.configuration_window.expiration_date_time
        duration           = var.configuration_window.duration
        timeZone           = var.configuration_window.time_zone
      }
      installPatches = {
        rebootSetting = var.configuration_reboot
        windowsParameters = var.configuration_windows == null ? null : {
          classificationsToInclude = var.configuration_windows.classifications
          kbNumbersToInclude       = var.configuration_windows.include
          kbNumbersToExclude       = var.configuration_windows.exclude
        }
        linuxParameters = var.configuration_linux == null ? null : {
          classificationsToInclude  = var.configuration_linux.classifications
          packageNameMasksToInclude = var.configuration_linux.include
          packageNameMasksToExclude = var.configuration_linux.exclude
        }
      }
    }
  }

  # Where reboot_override.tf ignores the setting, a real change of it must not go unnoticed.
  lifecycle {
    postcondition {
      condition     = replace(self.body.properties.installPatches.rebootSetting, "Reboot", "") == var.configuration_reboot
      error_message = "In Azure, ${var.configuration_name} does not have the reboot setting ${var.configuration_reboot}. Delete ${path.module}/reboot_override.tf, which hides that change, and apply. Then export again."
    }
  }
}
