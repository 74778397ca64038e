locals {
  patches = {
    Windows = {
      includedUpdateClassifications = join(", ", var.update_patches.classifications)
      includedKbNumbers             = var.update_patches.include
      excludedKbNumbers             = var.update_patches.exclude
      rebootSetting                 = var.update_patches.reboot
    }
    Linux = {
      includedPackageClassifications = join(", ", var.update_patches.classifications)
      includedPackageNameMasks       = var.update_patches.include
      excludedPackageNameMasks       = var.update_patches.exclude
      rebootSetting                  = var.update_patches.reboot
    }
  }

  queries = [for query in var.update_queries : {
    scope = flatten([
      for subscription in coalescelist(query.subscriptions, [split("/", var.resource_group_object.id)[2]]) :
      coalescelist(formatlist("/subscriptions/%s/resourceGroups/%s", subscription, query.resource_groups), ["/subscriptions/${subscription}"])
    ])
    locations   = query.locations
    tagSettings = { tags = query.tags, filterOperator = query.tag_operator }
  }]

  update_configuration = {
    operatingSystem                = var.update_patches.os
    (lower(var.update_patches.os)) = local.patches[var.update_patches.os]
    duration                       = format("PT%dH%dM", floor(var.update_duration_minutes / 60), var.update_duration_minutes % 60)
    azureVirtualMachines           = var.update_machine_ids
    targets                        = { azureQueries = local.queries }
  }

  schedule_info = merge(var.update_timing.properties, { description = var.update_description })
  first_run     = "${var.update_timing.first_run}${var.update_timing.renewal}"

  # Azure answers with Etc/UTC for UTC.
  time_zone = local.schedule_info.timeZone == "UTC" ? "Etc/UTC" : local.schedule_info.timeZone
}
