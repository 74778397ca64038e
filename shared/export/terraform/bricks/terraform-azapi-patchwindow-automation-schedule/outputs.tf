output "schedule" {
  description = "The schedule, and its link to the runbook if it has one."
  value       = { schedule = azapi_resource.this, runbook_link = one(azapi_resource.runbook_link) }
}
