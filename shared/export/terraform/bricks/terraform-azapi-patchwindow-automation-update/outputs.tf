output "update" {
  description = "The update schedule."
  value       = azapi_resource.this
}
