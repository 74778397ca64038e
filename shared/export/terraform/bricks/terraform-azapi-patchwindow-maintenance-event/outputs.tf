output "subscriptions" {
  description = "The subscriptions, by their names. They hold the URLs of the webhooks."
  value       = azapi_resource.subscription
  sensitive   = true
}
