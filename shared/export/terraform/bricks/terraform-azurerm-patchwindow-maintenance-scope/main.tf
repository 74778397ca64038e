# Puts every machine that passes a filter on an Update Manager schedule, in the provider's subscription.

# Both resources below depend on this one. So a scope that passes from one to the other,
# under the same Azure ID, is destroyed before it is created.
resource "terraform_data" "tag_filter" {
  for_each = var.scope_filters

  triggers_replace = each.value.tags
}

resource "azurerm_maintenance_assignment_dynamic_scope" "this" {
  for_each = { for name, scope in var.scope_filters : name => scope if length(scope.tags) < 2 }

  name                         = each.key
  maintenance_configuration_id = each.value.configuration_id

  filter {
    resource_types  = each.value.resource_types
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

  depends_on = [terraform_data.tag_filter]
}

# The provider reads several tags back in random order, which would show as a change on about one plan in six.
# So such a scope ignores its tags, and is replaced when the tags that were asked for change.
resource "azurerm_maintenance_assignment_dynamic_scope" "many_tags" {
  for_each = { for name, scope in var.scope_filters : name => scope if length(scope.tags) >= 2 }

  name                         = each.key
  maintenance_configuration_id = each.value.configuration_id

  filter {
    resource_types  = each.value.resource_types
    resource_groups = each.value.resource_groups
    locations       = each.value.locations
    os_types        = each.value.os_types
    tag_filter      = each.value.tag_operator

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

locals {
  edited_scopes = [
    for name, scope in azurerm_maintenance_assignment_dynamic_scope.many_tags : name
    if tomap({ for each in scope.filter[0].tags : each.tag => each.values }) != var.scope_filters[name].tags
  ]
}

check "tags_match_azure" {
  assert {
    condition     = length(local.edited_scopes) == 0
    error_message = "The tags of ${join(", ", local.edited_scopes)} were changed outside Terraform. To restore them, apply with -replace on that instance of azurerm_maintenance_assignment_dynamic_scope.many_tags."
  }
}
