output "update" {
  description = "The deployment that holds the update schedule."
  value       = azurerm_resource_group_template_deployment.this
}
