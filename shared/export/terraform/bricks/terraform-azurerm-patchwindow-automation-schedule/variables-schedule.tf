variable "schedule_name" {
  description = "Name of the schedule."
  type        = string

  validation {
    condition     = can(regex("^[^<>*%&:\\\\?.+/]{0,127}[^<>*%&:\\\\?.+/\\s]$", var.schedule_name))
    error_message = "The name must have 1 to 128 characters, without < > * % & : \\ ? . + / or a space at the end."
  }
}

variable "schedule_account_name" {
  description = "Name of the Automation account."
  type        = string

  validation {
    condition     = can(regex("^[a-zA-Z0-9][a-zA-Z0-9-]{4,48}[a-zA-Z0-9]$", var.schedule_account_name))
    error_message = "The account name must have 6 to 50 letters, digits and inner hyphens."
  }
}

variable "schedule_description" {
  description = "What the schedule is for."
  type        = string
  default     = ""
}

variable "schedule_timing" {
  description = "The timing output of the start Brick."
  type        = object({ first_run = string, next_run = string, renewal = string, properties = any })
}

variable "schedule_runbook" {
  description = "The runbook that the schedule starts, with its parameters and hybrid worker group. Null starts none."
  type = object({
    name       = string
    parameters = optional(map(string), {})
    run_on     = optional(string)
  })
  default = null

  validation {
    condition     = alltrue([for name in try(keys(var.schedule_runbook.parameters), []) : name == lower(name)])
    error_message = "Parameter names must be in lower case."
  }
}

variable "schedule_timeout_create" {
  description = "How long to wait for Azure to create it."
  type        = string
  default     = "30m"

  validation {
    condition     = can(timeadd("2000-01-01T00:00:00Z", var.schedule_timeout_create))
    error_message = "The timeout must be a duration such as 30m."
  }
}

variable "schedule_timeout_update" {
  description = "How long to wait for Azure to update it."
  type        = string
  default     = "30m"

  validation {
    condition     = can(timeadd("2000-01-01T00:00:00Z", var.schedule_timeout_update))
    error_message = "The timeout must be a duration such as 30m."
  }
}

variable "schedule_timeout_read" {
  description = "How long to wait for Azure to read it."
  type        = string
  default     = "5m"

  validation {
    condition     = can(timeadd("2000-01-01T00:00:00Z", var.schedule_timeout_read))
    error_message = "The timeout must be a duration such as 5m."
  }
}

variable "schedule_timeout_delete" {
  description = "How long to wait for Azure to delete it."
  type        = string
  default     = "30m"

  validation {
    condition     = can(timeadd("2000-01-01T00:00:00Z", var.schedule_timeout_delete))
    error_message = "The timeout must be a duration such as 30m."
  }
}
