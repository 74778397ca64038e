locals {
  first_run = "${var.schedule_timing.first_run}${var.schedule_timing.renewal}"

  # Azure answers with Etc/UTC for UTC.
  properties = merge(var.schedule_timing.properties, {
    timeZone = var.schedule_timing.properties.timeZone == "UTC" ? "Etc/UTC" : var.schedule_timing.properties.timeZone
  })
}
