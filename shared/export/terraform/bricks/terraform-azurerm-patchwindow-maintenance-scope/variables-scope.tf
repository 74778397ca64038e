variable "scope_filters" {
  description = "Dynamic scopes, by a name that is unique in the subscription, each with the ID of its maintenance configuration. A machine must pass every filter that is set."
  type = map(object({
    configuration_id = string
    resource_types   = optional(list(string), ["Microsoft.Compute/virtualMachines", "Microsoft.HybridCompute/machines"])
    resource_groups  = optional(list(string), [])
    locations        = optional(list(string), [])
    os_types         = optional(list(string), [])
    tags             = optional(map(list(string)), {})
    tag_operator     = optional(string, "All")
  }))
  default = {}

  validation {
    condition     = alltrue([for scope in var.scope_filters : can(regex("(?i)/Microsoft.Maintenance/maintenanceConfigurations/[^/]+$", scope.configuration_id))])
    error_message = "Each ID must be that of a maintenance configuration."
  }

  validation {
    condition     = alltrue([for scope in var.scope_filters : length(concat(scope.resource_groups, scope.locations, scope.os_types, keys(scope.tags))) > 0 || length(scope.resource_types) == 1])
    error_message = "Each scope must filter by resource type, resource group, location, operating system or tag."
  }

  validation {
    condition     = alltrue([for scope in var.scope_filters : length(scope.resource_types) > 0 && length(setsubtract(scope.resource_types, ["Microsoft.Compute/virtualMachines", "Microsoft.HybridCompute/machines"])) == 0])
    error_message = "The resource types must be Microsoft.Compute/virtualMachines, Microsoft.HybridCompute/machines or both."
  }

  validation {
    condition     = alltrue([for scope in var.scope_filters : length(setsubtract(scope.os_types, ["Windows", "Linux"])) == 0])
    error_message = "An operating system must be Windows or Linux."
  }

  validation {
    condition     = alltrue([for scope in var.scope_filters : contains(["All", "Any"], scope.tag_operator)])
    error_message = "The tag operator must be All or Any."
  }
}
