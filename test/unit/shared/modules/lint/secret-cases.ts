/** A module, and values for an output of it. The conformance test asks real Terraform about the same ones. */
export const secretModule = {
  'resources.tf': `variable "token" {
  default   = "t"
  sensitive = true
}

resource "azurerm_storage_account" "one" {
  name                     = "acmeblobs"
  resource_group_name      = "rg"
  location                 = "westeurope"
  account_tier             = "Standard"
  account_replication_type = "LRS"
}

resource "azurerm_automation_credential" "many" {
  for_each                = toset(["a"])
  name                    = each.key
  resource_group_name     = "rg"
  automation_account_name = "aa-patching"
  username                = "u"
  password                = "p"
}

module "inner" {
  source = "./inner"
}

locals {
  both = { id = azurerm_storage_account.one.id, key = azurerm_storage_account.one.primary_access_key }
}
`,
  'inner/main.tf': `output "hidden" {
  value     = "h"
  sensitive = true
}

output "open" {
  value = "o"
}
`,
};

/** Each with where its secret comes from. */
export const secretValues = {
  'azurerm_storage_account.one.primary_access_key': 'azurerm_storage_account.one.primary_access_key',
  'azurerm_storage_account.one': 'azurerm_storage_account.one.primary_access_key',
  'azurerm_automation_credential.many': 'azurerm_automation_credential.many.password',
  'azurerm_automation_credential.many["a"].password': 'azurerm_automation_credential.many.password',
  '[for each in azurerm_automation_credential.many : each.password]':
    'azurerm_automation_credential.many.password',
  'values(azurerm_automation_credential.many)[*].password': 'azurerm_automation_credential.many.password',
  'var.token': 'var.token',
  '"Bearer ${var.token}"': 'var.token',
  'base64encode(var.token)': 'var.token',
  'local.both': 'azurerm_storage_account.one.primary_access_key',
  'lookup(local.both, "key")': 'azurerm_storage_account.one.primary_access_key',
  'merge({ a = 1 }, { b = var.token })': 'var.token',
  'module.inner': 'module.inner.hidden',
  'module.inner.hidden': 'module.inner.hidden',
};

export const openValues = [
  'azurerm_storage_account.one.id',
  'azurerm_storage_account.one.shared_access_key_enabled',
  'azurerm_automation_credential.many["a"].username',
  '{ for key, each in azurerm_automation_credential.many : key => each.id }',
  'keys(azurerm_automation_credential.many)',
  'local.both.id',
  'local.both["id"]',
  'module.inner.open',
  'nonsensitive(var.token)',
];
