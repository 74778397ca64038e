locals {
  tags = merge({
    creation_mode                                         = "terraform"
    terraform-azapi-patchwindow-maintenance-configuration = "true"
  }, var.tags)
}
