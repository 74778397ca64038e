# Azure has no exclusion dates, so a pause moves the start past the runs that it leaves out.
locals {
  resumes = [
    for pause in var.configuration_pauses : pause.resume
    if timecmp(plantimestamp(), coalesce(pause.apply_from, "1970-01-01T00:00:00Z")) >= 0
  ]
  start = reverse(concat([var.configuration_window.start_date_time], local.resumes))[0]
}
