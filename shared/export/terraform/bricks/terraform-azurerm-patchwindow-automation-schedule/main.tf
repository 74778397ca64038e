# An Automation schedule whose start neither drifts nor goes stale, and the runbook that it starts.

# Any change replaces the schedule. An update in place would resend the old start and drop the days.
resource "terraform_data" "settings" {
  triggers_replace = [local.first_run, var.schedule_timing.properties, var.schedule_description]
}

resource "azurerm_automation_schedule" "this" {
  name                    = var.schedule_name
  resource_group_name     = var.resource_group_object.name
  automation_account_name = var.schedule_account_name
  description             = var.schedule_description
  frequency               = local.properties.frequency
  interval                = try(local.properties.interval, null)
  week_days               = try(local.properties.advancedSchedule.weekDays, null)
  month_days              = try(local.properties.advancedSchedule.monthDays, null)
  timezone                = local.properties.timeZone
  start_time              = var.schedule_timing.next_run
  expiry_time             = try(local.properties.expiryTime, null)

  dynamic "monthly_occurrence" {
    for_each = try(local.properties.advancedSchedule.monthlyOccurrences, [])
    content {
      day        = monthly_occurrence.value.day
      occurrence = monthly_occurrence.value.occurrence
    }
  }

  timeouts {
    create = var.schedule_timeout_create
    update = var.schedule_timeout_update
    read   = var.schedule_timeout_read
    delete = var.schedule_timeout_delete
  }

  lifecycle {
    # Nothing is left that could be updated in place, even after an edit in the portal.
    ignore_changes       = [start_time, expiry_time, timezone, frequency, interval, week_days, month_days, monthly_occurrence, description]
    replace_triggered_by = [terraform_data.settings]

    postcondition {
      condition     = !startswith(self.start_time, "1970")
      error_message = "The schedule has no coming run, so Azure would refuse to create it. Remove it, move its end, or export with a later horizonYear."
    }
  }
}

resource "azurerm_automation_job_schedule" "this" {
  count = var.schedule_runbook == null ? 0 : 1

  resource_group_name     = azurerm_automation_schedule.this.resource_group_name
  automation_account_name = azurerm_automation_schedule.this.automation_account_name
  schedule_name           = azurerm_automation_schedule.this.name
  runbook_name            = var.schedule_runbook.name
  parameters              = var.schedule_runbook.parameters
  run_on                  = var.schedule_runbook.run_on

  # Azure does not say whether a link outlives its schedule, so it is made again with it.
  lifecycle {
    replace_triggered_by = [azurerm_automation_schedule.this.start_time, terraform_data.settings]
  }
}
