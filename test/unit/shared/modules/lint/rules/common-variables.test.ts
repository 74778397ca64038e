import { ruleTable } from '../linting';

const guid = (name) =>
  `variable "${name}" {\n  validation {\n    condition     = can(regex("^[0-9a-f-]{36}$", var.${name}))\n    error_message = "It must be a GUID."\n  }\n}\n`;

ruleTable('common-variables', {
  'moved to their file, with their comments': {
    files:
      'variable "store_name" {}\n\n# Yours.\nvariable "tags" {}\n\nvariable "resource_group_object" {}\n',
    found: [
      '4 tags is one of the variables that all modules share, so it belongs in variables-common.tf.',
      '6 resource_group_object is',
    ],
    fixed: {
      'main.tf': 'variable "store_name" {}\n',
      'variables-common.tf': '# Yours.\nvariable "tags" {}\n\nvariable "resource_group_object" {}\n',
    },
  },
  'not moved away from a comment for the whole file': {
    files: '# patchwindow-ignore-file: variable-description -- old\n\nvariable "tags" {}\n',
    found: ['3 tags is'],
  },
  'under other names': {
    files: 'variable "SubscriptionID" {}\nvariable "store_tags" {}\nvariable "resource_group_name" {}\n',
    found: [
      '1 Rename SubscriptionID to subscription_id, so that it has the same name in every module.',
      '2 Rename store_tags to tags',
      '3 Replace resource_group_name with a variable resource_group_object',
    ],
    offered: {
      'main.tf':
        'variable "subscription_id" {}\nvariable "store_tags" {}\nvariable "resource_group_name" {}\n',
    },
  },
  'a subscription that is not checked': {
    files: { 'variables-common.tf': 'variable "subscription_id" {}\n' },
    found: ['variables-common.tf:1 Add a validation that subscription_id is a GUID.'],
  },
  'a resource group that is written in': {
    files: 'resource "azurerm_subnet" "a" {\n  resource_group_name = "rg"\n}\n',
    found: ['2 azurerm_subnet.a has a hard-coded resource group name. Use var.resource_group_object.name.'],
  },
  'in place, beside others of their kind': {
    files: {
      'variables-common.tf': `${guid('subscription_id')}variable "tags" {}\n`,
      'main.tf': 'variable "store_tags" {}\nvariable "store_peer_subscription_id" {}\n',
    },
  },
  'a module that makes the group': {
    files: 'variable "resource_group_name" {}\nresource "azurerm_resource_group" "a" {}\n',
  },
  'a deployment': { name: 'prod', files: 'provider "azurerm" {}\nvariable "tags" {}\n' },
});
