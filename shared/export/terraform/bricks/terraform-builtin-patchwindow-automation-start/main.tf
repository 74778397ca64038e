# Works out the next real run of an Automation schedule, which must start in the future whenever it is created.
# It makes nothing in Azure and works the run out afresh each time, so the answer is never stale.

# Step 1: the rule's runs around the time of the plan. They keep first_run's offset for now,
# so that adding 24h is always one calendar day.
locals {
  rule    = var.start_rule
  planned = plantimestamp()
  soonest = timeadd(local.planned, "15m")

  # A pause resumes at a real run, so counting from there keeps the rule's phase.
  first = reverse(concat([local.rule.first_run], local.resumes))[0]

  # HCL cannot subtract times. Estimate the periods gone by, a little low, and search from there.
  first_month = formatdate("YYYY", local.first) * 12 + formatdate("M", local.first) - 1
  months_gone = formatdate("YYYY", local.planned) * 12 + formatdate("M", local.planned) - 1 - local.first_month
  hours_gone  = 24 * (local.months_gone * 30.4375 + formatdate("D", local.planned) - formatdate("D", local.first) - 6)
  step        = local.rule.interval * { OneTime = 1, Hour = 1, Day = 24, Week = 168, Month = 1 }[local.rule.frequency]
  steps_gone  = max(0, floor((local.rule.frequency == "Month" ? local.months_gone - 1 : local.hours_gone) / local.step))

  # Enough steps to reach a month past the plan, and a day as rare as a fifth Monday.
  step_count = { OneTime = 0, Hour = ceil(1000 / local.step) + 2, Day = 45, Week = 8, Month = 48 }[local.rule.frequency]
  steps      = [for i in range(local.step_count) : (local.steps_gone + i) * local.step]

  even_runs = [for hours in local.steps : timeadd(local.first, "${hours}h") if contains(["Hour", "Day"], local.rule.frequency)]

  first_weekday = index(["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"], formatdate("EEE", local.first))
  week_days = flatten([
    for hours in local.steps : [for day in range(7) : timeadd(local.first, "${hours + 24 * (day - local.first_weekday)}h")]
    if local.rule.frequency == "Week"
  ])
  week_runs = [for time in local.week_days : time if contains(local.rule.week_days, formatdate("EEEE", time))]

  month_starts = [
    for months in local.steps :
    format("%d-%02d-01%s", floor((local.first_month + months) / 12), (local.first_month + months) % 12 + 1, substr(local.first, 10, -1))
    if local.rule.frequency == "Month"
  ]
  months = [for start in local.month_starts : [
    for time in [for day in range(31) : timeadd(start, "${24 * day}h")] : time if substr(time, 0, 7) == substr(start, 0, 7)
  ]]
  month_runs = flatten([for days in local.months : [
    for i, time in days : time
    if contains(local.rule.month_days, i + 1) || contains(local.rule.month_days, i - length(days)) || anytrue([
      for wanted in local.rule.occurrence[*] :
      wanted.day == formatdate("EEEE", time) && contains([floor(i / 7) + 1, floor((i - length(days)) / 7)], wanted.week)
    ])
  ]])

  runs = [
    for time in concat(local.rule.frequency == "OneTime" ? [local.first] : [], local.even_runs, local.week_runs, local.month_runs) :
    time if timecmp(time, local.first) >= 0
  ]
}

# Step 2: give each run the offset in force. A time that the clocks repeat takes the first offset.
# One that they skip has none and is passed over, or Azure would keep the shifted time for good.
locals {
  changes = concat(keys(var.start_offsets.from), [var.start_offsets.until])
  periods = [
    for i, offset in values(var.start_offsets.from) : { offset = offset, from = local.changes[i], until = local.changes[i + 1] }
    if timecmp(local.changes[i + 1], local.planned) > 0
  ]

  # Hours are elapsed time, so an hourly run is an instant already.
  readings = [for time in local.runs : local.rule.frequency == "Hour" ? [time] : [
    for period in local.periods : "${substr(time, 0, 19)}${period.offset}"
    if timecmp("${substr(time, 0, 19)}${period.offset}", period.from) >= 0 && timecmp("${substr(time, 0, 19)}${period.offset}", period.until) < 0
  ]]

  coming = [
    for time in [for reading in local.readings : reading[0] if length(reading) > 0] : time
    if alltrue([
      timecmp(time, local.soonest) >= 0,
      timecmp(time, coalesce(local.rule.end, var.start_offsets.until)) < 0,
      timecmp(time, var.start_offsets.until) < 0,
    ])
  ]
}

# Step 3: choose at apply, because a saved plan may wait days for approval.
locals {
  next        = try([for time in local.coming : time if timecmp(time, timeadd(timestamp(), "10m")) >= 0][0], local.first)
  next_offset = try([for period in local.periods : period.offset if timecmp(local.next, period.until) < 0][0], "+00:00")

  # Shows the same instant on the zone's clock. Only an hourly run is not on it yet.
  given_offset = replace(substr(local.next, 19, -1), "Z", "+00:00")
  shift_minutes = sum([
    for i, offset in [local.next_offset, local.given_offset] :
    (i == 0 ? 1 : -1) * (startswith(offset, "-") ? -1 : 1) * (substr(offset, 1, 2) * 60 + substr(offset, 4, 2))
  ])
  next_in_zone = "${substr(timeadd(local.next, "${local.shift_minutes}m"), 0, 19)}${local.next_offset}"

  # With no run left the start is 1970, known at plan time. That lets the schedule's own check
  # stop the plan before a replacement deletes anything.
  next_run = length(local.coming) > 0 ? local.next_in_zone : "1970-01-01T00:00:00Z"
}
