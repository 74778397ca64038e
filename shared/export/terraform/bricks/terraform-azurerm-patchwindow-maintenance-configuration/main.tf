# An Update Manager schedule: when machines are patched, and with what.

resource "azurerm_maintenance_configuration" "this" {
  name                     = var.configuration_name
  resource_group_name      = var.resource_group_object.name
  location                 = coalesce(var.configuration_location, var.resource_group_object.location)
  scope                    = "InGuestPatch"
  in_guest_user_patch_mode = "User"
  tags                     = local.tags

  window {
    recur_every          = var.configuration_window.recur_every
    start_date_time      = local.start
    expiration_date_time = var.configuration_window.expiration_date_time
    duration             = var.configuration_window.duration
    time_zone            = var.configuration_window.time_zone
  }

  install_patches {
    reboot = var.configuration_reboot

    dynamic "windows" {
      for_each = var.configuration_windows[*]
      content {
        classifications_to_include = windows.value.classifications
        kb_numbers_to_include      = windows.value.include
        kb_numbers_to_exclude      = windows.value.exclude
      }
    }

    dynamic "linux" {
      for_each = var.configuration_linux[*]
      content {
        classifications_to_include    = linux.value.classifications
        package_names_mask_to_include = linux.value.include
        package_names_mask_to_exclude = linux.value.exclude
      }
    }
  }

  # Where reboot_override.tf ignores the setting, a real change of it must not go unnoticed.
  lifecycle {
    postcondition {
      condition     = replace(self.install_patches[0].reboot, "Reboot", "") == var.configuration_reboot
      error_message = "In Azure, ${var.configuration_name} does not have the reboot setting ${var.configuration_reboot}. Delete ${path.module}/reboot_override.tf, which hides that change, and apply. Then export again."
    }
  }
}
