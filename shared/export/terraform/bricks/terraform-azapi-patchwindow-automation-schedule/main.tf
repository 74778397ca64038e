# An Automation schedule whose start neither drifts nor goes stale, and the runbook that it starts.

# Any change replaces the schedule. An update in place would resend the old start.
resource "terraform_data" "settings" {
  triggers_replace = [local.first_run, var.schedule_timing.properties, var.schedule_description, var.schedule_runbook]
}

resource "azapi_resource" "this" {
  type      = "Microsoft.Automation/automationAccounts/schedules@2024-10-23"
  name      = var.schedule_name
  parent_id = "${var.resource_group_object.id}/providers/Microsoft.Automation/automationAccounts/${var.schedule_account_name}"

  body = {
    properties = merge(local.properties, {
      description = var.schedule_description
      startTime   = var.schedule_timing.next_run
    })
  }

  timeouts {
    create = var.schedule_timeout_create
    update = var.schedule_timeout_update
    read   = var.schedule_timeout_read
    delete = var.schedule_timeout_delete
  }

  lifecycle {
    ignore_changes       = [body.properties.startTime, body.properties.timeZone]
    replace_triggered_by = [terraform_data.settings]

    postcondition {
      condition     = !startswith(self.body.properties.startTime, "1970")
      error_message = "The schedule has no coming run, so Azure would refuse to create it. Remove it, move its end, or export with a later horizonYear."
    }
  }
}

resource "azapi_resource" "runbook_link" {
  count = var.schedule_runbook == null ? 0 : 1

  # A link is named by a GUID, which stays taken once it is deleted. So each link that is made gets a new one.
  type      = "Microsoft.Automation/automationAccounts/jobSchedules@2024-10-23"
  name      = uuid()
  parent_id = azapi_resource.this.parent_id

  body = {
    properties = { for key, value in {
      schedule   = { name = azapi_resource.this.name }
      runbook    = { name = var.schedule_runbook.name }
      parameters = var.schedule_runbook.parameters
      runOn      = var.schedule_runbook.run_on
    } : key => value if value != null }
  }

  # Azure cannot change a link, and does not say whether one outlives its schedule.
  lifecycle {
    ignore_changes       = [name, body]
    replace_triggered_by = [azapi_resource.this.id, terraform_data.settings]
  }
}
