output "assignments" {
  description = "The assignments, by their machines' keys."
  value       = azurerm_maintenance_assignment_virtual_machine.this
}
