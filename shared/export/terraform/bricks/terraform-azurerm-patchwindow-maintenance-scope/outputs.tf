output "scopes" {
  description = "The dynamic scopes, by name. Their tags come back in random order, so keep them out of root outputs."
  value       = merge(azurerm_maintenance_assignment_dynamic_scope.this, azurerm_maintenance_assignment_dynamic_scope.many_tags)
}
