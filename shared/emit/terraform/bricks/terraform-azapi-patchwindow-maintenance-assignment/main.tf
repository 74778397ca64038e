# Puts Azure VMs and Arc machines on an Update Manager schedule.

resource "azapi_resource" "this" {
  for_each = var.assignment_machines

  type      = "Microsoft.Maintenance/configurationAssignments@2023-04-01"
  name      = basename(var.assignment_configuration_id)
  parent_id = each.value.id
  location  = each.value.location

  # Azure answers with both IDs in lower case.
  ignore_casing = true

  body = {
    properties = {
      maintenanceConfigurationId = var.assignment_configuration_id
      resourceId                 = each.value.id
    }
  }
}
