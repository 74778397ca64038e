output "scopes" {
  description = "The dynamic scopes, by name. Their tags come back in random order, so keep them out of root outputs."
  value       = azurerm_maintenance_assignment_dynamic_scope.this
}
