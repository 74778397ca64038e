variable "configuration_name" {
  description = "Name of the maintenance configuration."
  type        = string

  validation {
    condition     = can(regex("^[^<>%&:\\\\?/#]{1,127}$", var.configuration_name))
    error_message = "The name must have 1 to 127 characters, without < > % & : \\ ? / or #."
  }
}

variable "configuration_location" {
  description = "Region of the maintenance configuration. Null takes the resource group's."
  type        = string
  default     = null
}

variable "configuration_window" {
  description = "When it runs. Times are on the clock of time_zone, which is a Windows zone name."
  type = object({
    recur_every          = string
    start_date_time      = string
    expiration_date_time = optional(string)
    duration             = string
    time_zone            = string
  })

  # The provider sends these as written, so without a check a slip would show only at apply.
  validation {
    condition = anytrue([for form in [
      "([6-9]|[12][0-9]|3[0-5])Hours",
      "([1-9]|[12][0-9]|3[0-5])?(Days?|Weeks?( [A-Z][a-z]+day(,[A-Z][a-z]+day)*)?)",
      "([1-9]|[12][0-9]|3[0-5])?Months? day(-1|[0-9]{1,2})(,day(-1|[0-9]{1,2}))*",
      "([1-9]|[12][0-9]|3[0-5])?Months? (First|Second|Third|Fourth|Last) [A-Z][a-z]+day( Offset-?[0-6])?",
    ] : can(regex("^${form}$", var.configuration_window.recur_every))])
    error_message = "The recurrence must be like 6Hours, 2Days, Week Sunday, Month day1,day-1 or Month Second Tuesday Offset4, with an interval of at most 35."
  }

  validation {
    condition = alltrue([
      for time in compact([var.configuration_window.start_date_time, var.configuration_window.expiration_date_time]) :
      can(regex("^[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}$", time))
    ])
    error_message = "The start and the expiration must be written like 2027-01-16 22:00."
  }

  validation {
    condition     = can(regex("^(01:[3-5][0-9]|02:[0-5][0-9]|03:([0-4][0-9]|5[0-5])|04:00)$", var.configuration_window.duration))
    error_message = "The duration must be from 01:30 to 03:55, or 04:00."
  }
}

variable "configuration_pauses" {
  description = "Gaps in the runs, in order. An apply from apply_from on (null: at once) moves the start to resume, which is written like start_date_time. It must come before apply_by."
  type        = list(object({ apply_from = optional(string), apply_by = string, resume = string }))
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for pause in var.configuration_pauses : can(timecmp(coalesce(pause.apply_from, pause.apply_by), pause.apply_by))])
    error_message = "Each apply_from and apply_by must be written like 2027-11-14T00:55:00Z."
  }

  validation {
    condition     = alltrue([for pause in var.configuration_pauses : can(regex("^[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}$", pause.resume))])
    error_message = "Each resume must be written like 2028-01-15 22:00."
  }
}

variable "configuration_reboot" {
  description = "When machines reboot after patching."
  type        = string
  default     = "IfRequired"

  validation {
    condition     = contains(["IfRequired", "Never", "Always"], var.configuration_reboot)
    error_message = "The reboot setting must be IfRequired, Never or Always."
  }
}

variable "configuration_windows" {
  description = "Windows classifications, and KB numbers to include and exclude. Null leaves Windows out."
  type = object({
    classifications = list(string)
    include         = optional(list(string), [])
    exclude         = optional(list(string), [])
  })
  default = null

  validation {
    condition = length(setsubtract(try(var.configuration_windows.classifications, []), [
      "Critical", "Security", "UpdateRollup", "FeaturePack", "ServicePack", "Definition", "Tools", "Updates",
    ])) == 0
    error_message = "A Windows classification must be Critical, Security, UpdateRollup, FeaturePack, ServicePack, Definition, Tools or Updates."
  }
}

variable "configuration_linux" {
  description = "Linux classifications, and package masks to include and exclude. Null leaves Linux out."
  type = object({
    classifications = list(string)
    include         = optional(list(string), [])
    exclude         = optional(list(string), [])
  })
  default = null

  validation {
    condition = length(setsubtract(try(var.configuration_linux.classifications, []), [
      "Critical", "Security", "Other",
    ])) == 0
    error_message = "A Linux classification must be Critical, Security or Other."
  }
}
