variable "resource_group_object" {
  description = "The resource group that holds the schedule."
  type        = object({ id = string, name = string, location = string })
}

variable "tags" {
  description = "Tags for the resources. Each module adds its own mark."
  type        = map(string)
  default     = {}
}
