output "assignments" {
  description = "The assignments, by their machines' keys."
  value       = azapi_resource.this
}
