variable "event_configuration_id" {
  description = "ID of the maintenance configuration that sends the events."
  type        = string

  validation {
    condition     = can(regex("(?i)/Microsoft.Maintenance/maintenanceConfigurations/[^/]+$", var.event_configuration_id))
    error_message = "The ID must be that of a maintenance configuration."
  }
}

variable "event_topic_name" {
  description = "Name of the Event Grid system topic."
  type        = string

  validation {
    condition     = can(regex("^[a-zA-Z0-9-]{3,128}$", var.event_topic_name))
    error_message = "The name must have 3 to 128 letters, digits and hyphens."
  }
}

variable "event_location" {
  description = "Region of the maintenance configuration, which its topic shares. Null takes the resource group's."
  type        = string
  default     = null
}

variable "event_subscriptions" {
  description = "The event types of each subscription, by its name. One without a function_id goes to a webhook."
  type        = map(object({ types = list(string), function_id = optional(string) }))

  validation {
    condition     = alltrue([for name in keys(var.event_subscriptions) : can(regex("^[a-zA-Z0-9-]{3,64}$", name))])
    error_message = "Each name must have 3 to 64 letters, digits and hyphens."
  }

  validation {
    condition = alltrue([
      for type in flatten(values(var.event_subscriptions)[*].types) :
      can(regex("^Microsoft\\.Maintenance\\.(Pre|Post)MaintenanceEvent$", type))
    ])
    error_message = "A type must be Microsoft.Maintenance.PreMaintenanceEvent or Microsoft.Maintenance.PostMaintenanceEvent."
  }
}

variable "event_webhook_urls" {
  description = "The URL of each webhook, by its subscription's name."
  type        = map(string)
  default     = {}
  sensitive   = true

  # The provider's own check would print the URL.
  validation {
    condition     = alltrue([for url in values(var.event_webhook_urls) : can(regex("^https://[\\w.-]+(:\\d+)?([/?]([^\\s%]|%[[:xdigit:]]{2})*)?$", url))])
    error_message = "Each URL must start with https:// and a host name, and hold no space or line break."
  }
}
