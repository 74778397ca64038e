output "schedule" {
  description = "The schedule, and its link to the runbook if it has one."
  value       = { schedule = azurerm_automation_schedule.this, runbook_link = one(azurerm_automation_job_schedule.this) }
}
