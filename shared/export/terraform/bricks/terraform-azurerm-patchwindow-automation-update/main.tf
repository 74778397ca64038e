# An Automation update schedule. Microsoft shut this service down in February 2025: migrate to Update Manager.

locals {
  # Azure evaluates a string in square brackets. A second opening bracket keeps the caller's text as text.
  as_text = jsondecode(replace(
    jsonencode({ name = "${var.update_account_name}/${var.update_name}", update = local.update_configuration, schedule = local.schedule_info }),
    "/([:,\\[{]\")(\\[(?:[^\"\\\\]|\\\\.)*\\]\")/",
    "$1[$2",
  ))

  # The zone is sent as Azure spells it, and that alone must not replace the schedule.
  zones = { given = local.schedule_info.timeZone, sent = local.time_zone }

  templates = { for spelling, zone in local.zones : spelling => jsonencode({
    "$schema"      = "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#"
    contentVersion = "1.0.0.0"
    parameters     = { startTime = { type = "String" } }
    resources = [{
      type       = "Microsoft.Automation/automationAccounts/softwareUpdateConfigurations"
      apiVersion = "2024-10-23"
      name       = local.as_text.name
      properties = {
        updateConfiguration = local.as_text.update
        scheduleInfo        = merge(local.as_text.schedule, { startTime = "[parameters('startTime')]", timeZone = zone })
      }
    }]
  }) }
}

# Any change replaces the deployment. An update in place would resend the old start.
resource "terraform_data" "settings" {
  triggers_replace = [local.first_run, local.templates.given, local.tags]
}

resource "azurerm_resource_group_template_deployment" "this" {
  name                = "${substr(replace(var.update_name, "/[^\\w-]/", "-"), 0, 55)}-${substr(sha1("${var.update_account_name}/${var.update_name}"), 0, 8)}"
  resource_group_name = var.resource_group_object.name
  deployment_mode     = "Incremental"
  template_content    = local.templates.sent
  parameters_content  = jsonencode({ startTime = { value = var.update_timing.next_run } })
  tags                = local.tags

  timeouts {
    create = var.update_timeout_create
    update = var.update_timeout_update
    read   = var.update_timeout_read
    delete = var.update_timeout_delete
  }

  lifecycle {
    ignore_changes       = [parameters_content, template_content, tags]
    replace_triggered_by = [terraform_data.settings]

    postcondition {
      condition     = !startswith(jsondecode(self.parameters_content).startTime.value, "1970")
      error_message = "The schedule has no coming run, so Azure would refuse to create it. Remove it, move its end, or export with a later horizonYear."
    }
  }
}
