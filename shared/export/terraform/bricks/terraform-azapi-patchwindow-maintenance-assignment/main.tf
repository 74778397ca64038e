# Puts Azure VMs and Arc machines on an Update Manager schedule.

resource "terraform_data" "configuration" {
  triggers_replace = lower(var.assignment_configuration_id)
}

resource "azapi_resource" "this" {
  for_each = var.assignment_machines

  type      = "Microsoft.Maintenance/configurationAssignments@2023-04-01"
  name      = basename(var.assignment_configuration_id)
  parent_id = each.value.id
  location  = each.value.location

  ignore_casing = true

  body = {
    properties = {
      maintenanceConfigurationId = var.assignment_configuration_id
      resourceId                 = each.value.id
    }
  }

  # Azure answers without the region and with both IDs in lower case, so an import would replace or resend the
  # assignment. Another machine or schedule replaces it all the same.
  lifecycle {
    ignore_changes       = [location, ignore_casing, body.properties.resourceId, body.properties.maintenanceConfigurationId]
    replace_triggered_by = [terraform_data.configuration]
  }
}
