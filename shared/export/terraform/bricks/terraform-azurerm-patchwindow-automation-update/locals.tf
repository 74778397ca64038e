locals {
  tags = merge({
    creation_mode                                   = "terraform"
    terraform-azurerm-patchwindow-automation-update = "true"
  }, var.tags)
}
