locals {
  tags = merge({
    creation_mode                                   = "terraform"
    terraform-azurerm-patchwindow-maintenance-event = "true"
  }, var.tags)
}
