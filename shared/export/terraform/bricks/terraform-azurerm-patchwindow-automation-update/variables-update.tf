variable "update_name" {
  description = "Name of the update schedule."
  type        = string

  validation {
    condition     = can(regex("^[^<>*%&:\\\\?.+/]{0,127}[^<>*%&:\\\\?.+/\\s]$", var.update_name))
    error_message = "The name must have 1 to 128 characters, without < > * % & : \\ ? . + / or a space at the end."
  }
}

variable "update_account_name" {
  description = "Name of the Automation account."
  type        = string

  validation {
    condition     = can(regex("^[a-zA-Z0-9][a-zA-Z0-9-]{4,48}[a-zA-Z0-9]$", var.update_account_name))
    error_message = "The account name must have 6 to 50 letters, digits and inner hyphens."
  }
}

variable "update_description" {
  description = "What the update schedule is for."
  type        = string
  default     = ""
}

variable "update_timing" {
  description = "The timing output of the start Brick."
  type        = object({ first_run = string, next_run = string, renewal = string, properties = any })
}

variable "update_duration_minutes" {
  description = "Length of the window."
  type        = number

  validation {
    condition     = contains(range(30, 361), var.update_duration_minutes)
    error_message = "The window must be a whole number of minutes from 30 to 360."
  }
}

variable "update_patches" {
  description = "What to install: classifications, and KB numbers or package masks to include and exclude."
  type = object({
    os              = string
    reboot          = optional(string, "IfRequired")
    classifications = list(string)
    include         = optional(list(string), [])
    exclude         = optional(list(string), [])
  })

  validation {
    condition = try(length(setsubtract(var.update_patches.classifications, {
      Windows = ["Critical", "Security", "UpdateRollup", "FeaturePack", "ServicePack", "Definition", "Tools", "Updates", "Unclassified"]
      Linux   = ["Critical", "Security", "Other", "Unclassified"]
    }[var.update_patches.os])) == 0, false)
    error_message = "The system must be Windows or Linux, and each classification one of that system's."
  }

  validation {
    condition     = contains(["IfRequired", "Never", "Always", "RebootOnly"], var.update_patches.reboot)
    error_message = "The reboot setting must be IfRequired, Never, Always or RebootOnly."
  }
}

variable "update_machine_ids" {
  description = "IDs of the Azure VMs to patch."
  type        = list(string)
  default     = []
}

variable "update_queries" {
  description = "Queries for more machines. With no subscription, a query searches the resource group's."
  type = list(object({
    subscriptions   = optional(list(string), [])
    resource_groups = optional(list(string), [])
    locations       = optional(list(string), [])
    tags            = optional(map(list(string)), {})
    tag_operator    = optional(string, "All")
  }))
  default = []

  validation {
    condition     = alltrue([for query in var.update_queries : contains(["All", "Any"], query.tag_operator)])
    error_message = "The tag operator must be All or Any."
  }
}

variable "update_timeout_create" {
  description = "How long to wait for Azure to create it."
  type        = string
  default     = "30m"

  validation {
    condition     = can(timeadd("2000-01-01T00:00:00Z", var.update_timeout_create))
    error_message = "The timeout must be a duration such as 30m."
  }
}

variable "update_timeout_update" {
  description = "How long to wait for Azure to update it."
  type        = string
  default     = "30m"

  validation {
    condition     = can(timeadd("2000-01-01T00:00:00Z", var.update_timeout_update))
    error_message = "The timeout must be a duration such as 30m."
  }
}

variable "update_timeout_read" {
  description = "How long to wait for Azure to read it."
  type        = string
  default     = "5m"

  validation {
    condition     = can(timeadd("2000-01-01T00:00:00Z", var.update_timeout_read))
    error_message = "The timeout must be a duration such as 5m."
  }
}

variable "update_timeout_delete" {
  description = "How long to wait for Azure to delete it."
  type        = string
  default     = "30m"

  validation {
    condition     = can(timeadd("2000-01-01T00:00:00Z", var.update_timeout_delete))
    error_message = "The timeout must be a duration such as 30m."
  }
}
