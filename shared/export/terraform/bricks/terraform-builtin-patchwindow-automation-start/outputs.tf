output "timing" {
  description = "The first run, the next run, the rule as Azure's schedule properties, and an empty text that is unknown when a pause needs the schedule made again."
  value = {
    first_run = local.rule.first_run
    renewal   = local.renewal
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
