# Sends an Update Manager schedule's pre and post events to webhooks and Functions.

resource "azapi_resource" "topic" {
  type      = "Microsoft.EventGrid/systemTopics@2022-06-15"
  name      = var.event_topic_name
  parent_id = var.resource_group_object.id
  location  = coalesce(var.event_location, var.resource_group_object.location)
  tags      = local.tags

  # Azure may answer with the source in another letter case.
  ignore_casing = true

  body = {
    properties = {
      source    = var.event_configuration_id
      topicType = "Microsoft.Maintenance.MaintenanceConfigurations"
    }
  }
}

resource "azapi_resource" "subscription" {
  for_each = var.event_subscriptions

  type      = "Microsoft.EventGrid/systemTopics/eventSubscriptions@2022-06-15"
  name      = each.key
  parent_id = azapi_resource.topic.id

  # Azure never answers with a webhook's URL, only with its part before the query, which plans would print.
  ignore_missing_property = true
  response_export_values  = []

  body = {
    properties = {
      eventDeliverySchema = "EventGridSchema"
      filter              = { includedEventTypes = each.value.types }
      destination = each.value.function_id == null ? {
        endpointType = "WebHook"
        properties   = { endpointUrl = var.event_webhook_urls[each.key] }
        } : {
        endpointType = "AzureFunction"
        properties   = { resourceId = each.value.function_id }
      }
    }
  }
}
