locals {
  in_azure = azurerm_automation_schedule.this
  days     = try(local.properties.advancedSchedule, {})

  matches = {
    description            = local.in_azure.description == var.schedule_description
    frequency              = local.in_azure.frequency == local.properties.frequency
    interval               = try(local.in_azure.interval == local.properties.interval, true)
    "time zone"            = contains([local.properties.timeZone, var.schedule_timing.properties.timeZone], local.in_azure.timezone)
    weekdays               = try(length(setsubtract(local.days.weekDays, local.in_azure.week_days)) == 0 && length(local.days.weekDays) == length(local.in_azure.week_days), true)
    "days of the month"    = try(length(setsubtract(local.days.monthDays, local.in_azure.month_days)) == 0 && length(local.days.monthDays) == length(local.in_azure.month_days), true)
    "weekday of the month" = try(jsonencode(local.days.monthlyOccurrences) == jsonencode(local.in_azure.monthly_occurrence), true)

    # Azure gives a repeating schedule without an end one in the year 9999.
    end = local.properties.frequency == "OneTime" || try(
      timecmp(local.in_azure.expiry_time, local.properties.expiryTime) == 0,
      startswith(local.in_azure.expiry_time, "9999"),
      true,
    )
  }
  differences = [for setting, matches in local.matches : setting if !matches]
}

check "schedule_matches_azure" {
  assert {
    condition     = length(local.differences) == 0
    error_message = "In Azure, ${var.schedule_name} differs from this code in: ${join(", ", local.differences)}. To restore it, apply with -replace on its azurerm_automation_schedule.this."
  }
}
