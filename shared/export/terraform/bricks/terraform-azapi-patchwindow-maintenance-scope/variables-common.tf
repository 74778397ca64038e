variable "subscription_id" {
  description = "The subscription whose machines are filtered. Null takes the maintenance configuration's."
  type        = string
  default     = null

  validation {
    condition     = var.subscription_id == null || can(regex("^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$", var.subscription_id))
    error_message = "The subscription ID must be a GUID."
  }
}
