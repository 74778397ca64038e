// Roots that each deploy their schedules to one subscription, and their scopes to that and another.

export const subscriptionNumbered = (number) => `00000000-0000-0000-0000-00000000000${number}`;

const provider = (number, alias = '') => `
provider "azurerm" {
  ${alias && `alias = "${alias}"`}
  features {}
  subscription_id = "${subscriptionNumbered(number)}"
}
`;

const scopes = `terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm" }
  }
}
variable "id" {}
variable "group" {}
resource "azurerm_maintenance_assignment_dynamic_scope" "this" {
  name                         = "ds-patching"
  maintenance_configuration_id = var.id
  filter {
    resource_types = ["Microsoft.Compute/virtualMachines"]
    tags {
      tag    = "PatchGroup"
      values = [var.group]
    }
  }
}
`;

const old = (name, more) => `
resource "azurerm_maintenance_configuration" "this" {
  ${more}
  name                     = "mc-${name}"
  resource_group_name      = "rg-patching"
  location                 = "westeurope"
  scope                    = "InGuestPatch"
  in_guest_user_patch_mode = "User"
  window {
    start_date_time = "2027-01-02 22:00"
    duration        = "02:00"
    time_zone       = "UTC"
    recur_every     = "Week Saturday"
  }
  install_patches {
    reboot = "IfRequired"
    linux { classifications_to_include = ["Critical"] }
  }
}
module "core" {
  source = "../../modules/scopes"
  id     = azurerm_maintenance_configuration.this.id
  group  = "${name}"
}
module "apps" {
  source    = "../../modules/scopes"
  providers = { azurerm = azurerm.apps }
  id        = azurerm_maintenance_configuration.this.id
  group     = "${name}"
}
`;

/** The schedule of dev is in subscription 1, and that of prod is in 4, which it reaches through an alias. */
export const twoRoots = {
  'envs/dev/providers.tf': provider(1) + provider(2, 'apps'),
  'envs/dev/old.tf': old('dev', ''),
  'envs/prod/providers.tf': provider(3) + provider(4, 'apps'),
  'envs/prod/old.tf': old('prod', 'provider = azurerm.apps'),
  'modules/scopes/main.tf': scopes,
};
