output "timing" {
  description = "The first run, the next run, and the rule as Azure's schedule properties."
  value = {
    first_run = local.first
    next_run  = local.next_run
    properties = { for key, value in {
      frequency  = local.rule.frequency
      interval   = local.rule.frequency == "OneTime" ? null : local.rule.interval
      timeZone   = local.rule.time_zone
      expiryTime = local.rule.end
      advancedSchedule = !contains(["Week", "Month"], local.rule.frequency) ? null : { for key, days in {
        weekDays           = local.rule.week_days
        monthDays          = local.rule.month_days
        monthlyOccurrences = [for wanted in local.rule.occurrence[*] : { occurrence = wanted.week, day = wanted.day }]
      } : key => days if length(days) > 0 }
    } : key => value if value != null }
  }
}
