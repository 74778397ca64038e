# Sends an Update Manager schedule's pre and post events to webhooks and Functions.

resource "azurerm_eventgrid_system_topic" "this" {
  name                = var.event_topic_name
  resource_group_name = var.resource_group_object.name
  location            = coalesce(var.event_location, var.resource_group_object.location)
  source_resource_id  = var.event_configuration_id
  topic_type          = "Microsoft.Maintenance.MaintenanceConfigurations"
  tags                = local.tags
}

resource "azurerm_eventgrid_system_topic_event_subscription" "this" {
  for_each = var.event_subscriptions

  name                 = each.key
  resource_group_name  = var.resource_group_object.name
  system_topic         = azurerm_eventgrid_system_topic.this.name
  included_event_types = each.value.types

  # The batch sizes are Azure's defaults. Left out, they would show as a change in every plan.
  dynamic "webhook_endpoint" {
    for_each = each.value.function_id == null ? [each.key] : []
    content {
      url                               = var.event_webhook_urls[webhook_endpoint.value]
      max_events_per_batch              = 1
      preferred_batch_size_in_kilobytes = 64
    }
  }

  dynamic "azure_function_endpoint" {
    for_each = each.value.function_id[*]
    content {
      function_id                       = azure_function_endpoint.value
      max_events_per_batch              = 1
      preferred_batch_size_in_kilobytes = 64
    }
  }

  # A topic that is replaced keeps its name, but Azure deletes its subscriptions with it.
  lifecycle {
    replace_triggered_by = [azurerm_eventgrid_system_topic.this.id]
  }
}
