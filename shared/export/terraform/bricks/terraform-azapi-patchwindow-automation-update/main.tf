# An Automation update schedule. Microsoft shut this service down in February 2025: migrate to Update Manager.

# Any change replaces the schedule. An update in place would resend the old start.
resource "terraform_data" "settings" {
  triggers_replace = [local.first_run, local.update_configuration, local.schedule_info]
}

resource "azapi_resource" "this" {
  type      = "Microsoft.Automation/automationAccounts/softwareUpdateConfigurations@2024-10-23"
  name      = var.update_name
  parent_id = "${var.resource_group_object.id}/providers/Microsoft.Automation/automationAccounts/${var.update_account_name}"

  body = {
    properties = {
      updateConfiguration = local.update_configuration
      scheduleInfo        = merge(local.schedule_info, { startTime = var.update_timing.next_run, timeZone = local.time_zone })
    }
  }

  timeouts {
    create = var.update_timeout_create
    update = var.update_timeout_update
    read   = var.update_timeout_read
    delete = var.update_timeout_delete
  }

  lifecycle {
    ignore_changes       = [body.properties.scheduleInfo.startTime, body.properties.scheduleInfo.timeZone]
    replace_triggered_by = [terraform_data.settings]

    postcondition {
      condition     = !startswith(self.body.properties.scheduleInfo.startTime, "1970")
      error_message = "The schedule has no coming run, so Azure would refuse to create it. Remove it, move its end, or export with a later horizonYear."
    }
  }
}
