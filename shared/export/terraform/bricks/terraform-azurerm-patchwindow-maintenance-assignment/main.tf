# Puts Azure VMs on an Update Manager schedule.

resource "azurerm_maintenance_assignment_virtual_machine" "this" {
  for_each = var.assignment_machines

  maintenance_configuration_id = var.assignment_configuration_id
  virtual_machine_id           = each.value.id
  location                     = each.value.location

  # Azure never answers with the region, so an import would replace the assignment.
  lifecycle {
    ignore_changes = [location]
  }
}
