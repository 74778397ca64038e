locals {
  tags = merge({
    creation_mode                                           = "terraform"
    terraform-azurerm-patchwindow-maintenance-configuration = "true"
  }, var.tags)
}
