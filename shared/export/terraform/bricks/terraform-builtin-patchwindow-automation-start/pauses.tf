# A schedule's start cannot be moved in place, so a pause makes the schedule again. That is needed when
# a pause comes into force, and when one in force is changed or removed. It is not when one ends, or is dropped later.

locals {
  resumes = [
    for pause in var.start_pauses : pause.resume
    if timecmp(local.planned, coalesce(pause.apply_from, "1970-01-01T00:00:00Z")) >= 0
  ]
  resume = reverse(concat(["none"], local.resumes))[0]
}

resource "terraform_data" "pause" {
  input = local.resume
}

locals {
  # Always empty, but unknown in a plan in which the resume changes. A trigger that holds it fires in that plan alone.
  on_change = substr(terraform_data.pause.output, 0, 0)
}

# Remembers the last pause that came into force, also once it has left the list.
resource "terraform_data" "held" {
  input            = local.resume
  triggers_replace = try(timecmp(local.resume, local.soonest) > 0, false) ? local.on_change : ""

  lifecycle {
    ignore_changes = [input]
  }
}

locals {
  renewal = try(timecmp(terraform_data.held.input, local.soonest) > 0, false) ? local.on_change : ""
}
