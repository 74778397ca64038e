output "configuration" {
  description = "The maintenance configuration."
  value       = azurerm_maintenance_configuration.this
}
