variable "resource_group_object" {
  description = "The resource group that holds the schedule."
  type        = object({ id = string, name = string, location = string })
}
