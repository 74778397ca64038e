variable "assignment_configuration_id" {
  description = "ID of the maintenance configuration."
  type        = string

  validation {
    condition     = can(regex("(?i)/Microsoft.Maintenance/maintenanceConfigurations/[^/]+$", var.assignment_configuration_id))
    error_message = "The ID must be that of a maintenance configuration."
  }
}

variable "assignment_machines" {
  description = "The machines, each with its own region. Keys must be known before apply; IDs need not be."
  type        = map(object({ id = string, location = string }))
  default     = {}

  validation {
    condition     = alltrue([for machine in var.assignment_machines : can(regex("(?i)/(virtualMachines|machines)/[^/]+$", machine.id))])
    error_message = "Each ID must be that of a machine."
  }
}
