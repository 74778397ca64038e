# Puts every machine that passes a filter on an Update Manager schedule, in the provider's subscription.

# The provider reads tags back in random order, which would show as a change on about one plan in six.
# So the scope ignores its tags, and is replaced when the tags that were asked for change.
resource "terraform_data" "tag_filter" {
  for_each = var.scope_filters

  triggers_replace = each.value.tags
}

resource "azurerm_maintenance_assignment_dynamic_scope" "this" {
  for_each = var.scope_filters

  name                         = each.key
  maintenance_configuration_id = var.scope_configuration_id

  filter {
    resource_types  = ["Microsoft.Compute/virtualMachines", "Microsoft.HybridCompute/machines"]
    resource_groups = each.value.resource_groups
    locations       = each.value.locations
    os_types        = each.value.os_types
    tag_filter      = length(each.value.tags) > 0 ? each.value.tag_operator : null

    dynamic "tags" {
      for_each = each.value.tags
      content {
        tag    = tags.key
        values = tags.value
      }
    }
  }

  lifecycle {
    ignore_changes       = [filter[0].tags]
    replace_triggered_by = [terraform_data.tag_filter[each.key]]
  }
}
