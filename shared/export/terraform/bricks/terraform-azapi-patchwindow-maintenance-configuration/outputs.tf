output "configuration" {
  description = "The maintenance configuration."
  value       = azapi_resource.this
}
