# The schedule ignores what is edited outside Terraform, so this tells of it.

locals {
  in_azure = azurerm_automation_schedule.this
  days     = try(local.properties.advancedSchedule, {})

  # A setting that the rule lacks counts as a match. Azure fills some of them in, so a plan could not tell.
  matches = {
    description            = local.in_azure.description == var.schedule_description
    frequency              = local.in_azure.frequency == local.properties.frequency
    interval               = can(local.properties.interval) ? local.properties.interval == local.in_azure.interval : true
    end                    = can(local.properties.expiryTime) ? timecmp(local.properties.expiryTime, local.in_azure.expiry_time) == 0 : true
    "time zone"            = contains([local.properties.timeZone, var.schedule_timing.properties.timeZone], local.in_azure.timezone)
    weekdays               = can(local.days.weekDays) ? toset(local.days.weekDays) == local.in_azure.week_days : true
    "days of the month"    = can(local.days.monthDays) ? toset(local.days.monthDays) == local.in_azure.month_days : true
    "weekday of the month" = can(local.days.monthlyOccurrences) ? jsonencode(local.days.monthlyOccurrences) == jsonencode(local.in_azure.monthly_occurrence) : true
  }

  # The description may hold a secret, and the names of the settings do not.
  differences = [for setting, matches in local.matches : setting if !nonsensitive(sensitive(matches))]
}

check "schedule_matches_azure" {
  assert {
    condition     = length(local.differences) == 0
    error_message = "In Azure, ${var.schedule_name} differs from this code in: ${join(", ", local.differences)}. To restore it, apply with -replace on its azurerm_automation_schedule.this."
  }
}
