import { ruleTable } from '../linting';

const timed = (value, name = 'a') =>
  `resource "azurerm_lb" "${name}" {\n  timeouts {\n    create = ${value}\n  }\n}\n`;
const variable = 'variable "store_timeout_create" { default = "10m" }\n';

ruleTable('timeouts-variables', {
  'a slow resource whose timeouts leave out create': {
    files: 'resource "azurerm_firewall" "a" {\n  timeouts { delete = var.store_timeout_delete }\n}\n',
    found: ['2 azurerm_firewall.a is slow to create. Add create = var.store_timeout_create to its timeouts.'],
  },
  'written in, as the default and otherwise': {
    files: { 'main.tf': timed('"10m"') + timed('"2h"', 'b'), 'variables.tf': variable },
    found: [
      '3 Set the create timeout of azurerm_lb.a from var.store_timeout_create, so that callers can change it.',
      '8 Set the create timeout of azurerm_lb.b',
    ],
    fixed: { 'main.tf': timed('var.store_timeout_create') + timed('"2h"', 'b') },
  },
  'from another variable': { files: timed('var.timeouts.create'), found: ['3 Set the'] },
  "from another action's variable": { files: timed('var.store_timeout_delete'), found: ['3 Set the'] },
  'a slow resource with none': {
    files: 'resource "azurerm_kubernetes_cluster" "a" {}\n',
    found: [
      '1 azurerm_kubernetes_cluster.a is slow to create. Give it timeouts from variables, so that a stuck run fails early.',
    ],
  },
  'a variable with no default': {
    files: 'variable "store_timeout_read" {}\n',
    found: ['1 Give store_timeout_read a default, usually "5m".'],
  },
  'from the variables, or a set of its own': {
    files: variable + timed('var.store_timeout_create') + timed('var.store_disk_timeout_create', 'b'),
  },
  'a quick resource with none': { files: 'resource "azurerm_subnet" "a" {}\n' },
  'a deployment': { name: 'prod', files: `provider "azurerm" {}\n${timed('"10m"')}` },
});
