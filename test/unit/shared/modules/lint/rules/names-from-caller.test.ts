import { ruleTable, wrapperName } from '../linting';

const named = (type, name) => `resource "${type}" "a" {\n  name = ${name}\n}\n`;

ruleTable('names-from-caller', {
  'written in': {
    files: named('azurerm_storage_account', '"acme"'),
    found: [
      '2 The name of azurerm_storage_account.a is set inside the module. Make it a variable, so that the caller chooses the name.',
    ],
  },
  'through locals, with a random part': {
    files: `${named('azapi_resource', 'local.a')}locals {\n  a = "st\${local.b}"\n  b = random_string.b.result\n}\n`,
    found: ['2 '],
  },
  'given to a Brick by a Wrapper': {
    name: wrapperName,
    files:
      'module "store" {\n  source     = "../terraform-azurerm-acme-storage-store"\n  store_name = "acme"\n}\n',
    found: ['3 The name of the resource in module.store is set'],
  },
  'from a variable, through a local': {
    files: `${named('azurerm_subnet', 'local.a')}locals {\n  a = "\${var.store_name}-a"\n}\n`,
  },
  'from a key or another resource': {
    files: named('azurerm_subnet', 'each.key') + named('azurerm_lb', 'azurerm_subnet.a.name'),
  },
  'fixed by Azure': {
    files:
      named('azurerm_subnet', '"GatewaySubnet"') +
      named('azapi_resource', '"default"') +
      named('azurerm_private_dns_zone', '"privatelink.blob.core.windows.net"'),
  },
  'a setting, a GUID, or not an Azure resource': {
    files:
      named('azurerm_postgresql_flexible_server_configuration', '"log_connections"') +
      named('azurerm_role_assignment', 'uuid()') +
      named('helm_release', '"kured"'),
  },
  'a nested block and a data source': {
    files:
      'resource "azurerm_lb" "a" {\n  sku { name = "Standard" }\n}\ndata "azurerm_lb" "a" { name = "shared" }\n',
  },
  'a deployment': { name: 'prod', files: `provider "azurerm" {}\n${named('azurerm_lb', '"lb"')}` },
});
