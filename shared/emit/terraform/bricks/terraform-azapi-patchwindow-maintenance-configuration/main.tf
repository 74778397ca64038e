# An Update Manager schedule: when machines are patched, and with what.

resource "azapi_resource" "this" {
  type      = "Microsoft.Maintenance/maintenanceConfigurations@2023-04-01"
  name      = var.configuration_name
  parent_id = var.resource_group_object.id
  location  = coalesce(var.configuration_location, var.resource_group_object.location)
  tags      = local.tags

  # What is not set is left out: a null would differ from the default that Azure answers with.
  body = {
    properties = {
      maintenanceScope    = "InGuestPatch"
      extensionProperties = { InGuestPatchMode = "User" }
      maintenanceWindow = { for key, value in {
        recurEvery         = var.configuration_window.recur_every
        startDateTime      = var.configuration_window.start_date_time
        expirationDateTime = var.configuration_window.expiration_date_time
        duration           = var.configuration_window.duration
        timeZone           = var.configuration_window.time_zone
      } : key => value if value != null }
      installPatches = { for key, value in {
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
      } : key => value if value != null }
    }
  }
}
