output "scopes" {
  description = "The dynamic scopes, by name."
  value       = azapi_resource.this
}
