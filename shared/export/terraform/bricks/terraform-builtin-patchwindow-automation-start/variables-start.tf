variable "start_rule" {
  description = "When it runs. first_run is a real run, past or coming. It and end carry the zone's offset on their dates."
  type = object({
    frequency  = string
    interval   = optional(number, 1)
    week_days  = optional(list(string), [])
    month_days = optional(list(number), [])
    occurrence = optional(object({ week = number, day = string }))
    time_zone  = string
    first_run  = string
    end        = optional(string)
  })

  validation {
    condition     = contains(["OneTime", "Hour", "Day", "Week", "Month"], var.start_rule.frequency)
    error_message = "The frequency must be OneTime, Hour, Day, Week or Month."
  }

  validation {
    condition     = contains(range(1, 101), var.start_rule.interval)
    error_message = "The interval must be a whole number from 1 to 100."
  }

  validation {
    condition = (
      (length(var.start_rule.week_days) > 0) == (var.start_rule.frequency == "Week") &&
      min(1, length(var.start_rule.month_days)) + length(var.start_rule.occurrence[*]) == (var.start_rule.frequency == "Month" ? 1 : 0)
    )
    error_message = "Week needs week_days, Month needs month_days or an occurrence, and no other frequency takes any."
  }

  validation {
    condition = alltrue([
      for time in compact([var.start_rule.first_run, var.start_rule.end]) :
      can(regex("^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:00[+-][0-9]{2}:[0-9]{2}$", time))
    ])
    error_message = "The first run and the end must be written like 2027-01-16T22:00:00+01:00."
  }
}

variable "start_pauses" {
  description = "Gaps in the runs, in order. An apply from apply_from on (null: at once) moves the start to resume, which is written like first_run. It must come before apply_by."
  type        = list(object({ apply_from = optional(string), apply_by = string, resume = string }))
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for pause in var.start_pauses : can(timecmp(coalesce(pause.apply_from, pause.apply_by), pause.apply_by))])
    error_message = "Each apply_from and apply_by must be written like 2027-11-14T00:55:00Z."
  }

  validation {
    condition     = alltrue([for pause in var.start_pauses : can(regex("^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:00[+-][0-9]{2}:[0-9]{2}$", pause.resume))])
    error_message = "Each resume must be written like 2028-01-15T22:00:00+01:00."
  }
}

variable "start_offsets" {
  description = "The zone's UTC offset from each instant on, and the instant at which that table ends. Terraform has no zone data of its own."
  type        = object({ from = map(string), until = string })

  validation {
    condition     = alltrue([for offset in var.start_offsets.from : can(regex("^[+-][0-9]{2}:[0-9]{2}$", offset))])
    error_message = "Each offset must be written like +01:00."
  }
}
