import { ruleTable } from '../linting';

const calledWith = (value) => ({
  'main.tf': `provider "azurerm" {}\nresource "azurerm_subnet" "a" { for_each = {} }\nmodule "nic" {\n  source = "./nic"\n  subnet = ${value}\n}\n`,
  'nic/main.tf': 'variable "subnet" {}\n',
});

ruleTable('brick-object-input', {
  'any, read for its ID': {
    files: 'variable "store_vault" { type = any }\nresource "a_b" "c" { vault_id = var.store_vault.id }\n',
    found: [
      '1 store_vault takes a whole resource object. Use a variable for each property that the module needs',
    ],
  },
  'named as one': {
    files: 'variable "store_subnet_object" { type = object({ id = string }) }\n',
    found: ['1 '],
  },
  'handed one by a caller': {
    name: 'prod',
    files: calledWith('azurerm_subnet.a["x"]'),
    found: ['nic/main.tf:1 subnet takes a whole resource object, such as azurerm_subnet.a.'],
  },
  'handed a property': { name: 'prod', files: calledWith('azurerm_subnet.a["x"].id') },
  'just the properties that it needs': {
    files:
      'variable "store_vault" { type = object({ id = string }) }\nresource "a_b" "c" { vault_id = var.store_vault.id }\n',
  },
  'the common one': {
    files:
      'variable "resource_group_object" {}\nresource "a_b" "c" { parent = var.resource_group_object.id }\n',
  },
  'a Wrapper': {
    files: 'variable "vault_object" {}\nmodule "a" {\n  source = "./a"\n  id     = var.vault_object.id\n}\n',
  },
});
