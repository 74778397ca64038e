# Puts every machine of a subscription that passes a filter on an Update Manager schedule.

resource "azapi_resource" "this" {
  for_each = var.scope_filters

  type      = "Microsoft.Maintenance/configurationAssignments@2023-04-01"
  name      = each.key
  parent_id = "/subscriptions/${var.subscription_id != null ? var.subscription_id : split("/", each.value.configuration_id)[2]}"

  # Azure answers with the ID in lower case.
  ignore_casing          = true
  response_export_values = []

  # azapi plans no change for a tag that is removed, or for a value in another letter case.
  replace_triggers_external_values = { tags = each.value.tags, configuration = lower(each.value.configuration_id) }

  body = {
    properties = {
      maintenanceConfigurationId = each.value.configuration_id
      filter = {
        resourceTypes  = each.value.resource_types
        resourceGroups = each.value.resource_groups
        locations      = each.value.locations
        osTypes        = each.value.os_types
        tagSettings    = { tags = each.value.tags, filterOperator = each.value.tag_operator }
      }
    }
  }
}
