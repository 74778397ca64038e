locals {
  tags = merge({
    creation_mode                                 = "terraform"
    terraform-azapi-patchwindow-maintenance-event = "true"
  }, var.tags)
}
