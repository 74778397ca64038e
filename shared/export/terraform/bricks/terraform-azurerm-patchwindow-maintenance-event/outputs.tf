# The topic is not output: azurerm 4 has deprecated attributes on it, which every plan would warn of.
output "subscriptions" {
  description = "The subscriptions, by their names. They hold the URLs of the webhooks."
  value       = azurerm_eventgrid_system_topic_event_subscription.this
  sensitive   = true
}
