import { ruleTable, wrapperName } from '../linting';

const call = (inputs) =>
  `module "store" {\n  source = "git::https://example.com/terraform-azurerm-acme-storage-store.git?ref=1.0.0"\n  ${inputs}\n}\n`;

ruleTable('variable-prefix', {
  'a purpose of two words': {
    name: 'terraform-azurerm-easy-wrapper-aks-alert',
    files: 'variable "alert_level" {}\nvariable "aks_alert_cpu" {}\nvariable "aks_alerts" {}\n',
    found: [
      "1 Start the name of alert_level with aks_alert_, so that it cannot clash with another module's variable",
      '3 Start the name of aks_alerts',
    ],
    offered: {
      'main.tf': 'variable "aks_alert_level" {}\nvariable "aks_alert_cpu" {}\nvariable "aks_alerts" {}\n',
    },
  },
  "any tail of another folder's name": {
    name: 'patch-window',
    files: 'variable "window_name" {}\nvariable "window_start" {}\nvariable "zone" {}\n',
    found: ['3 Start the name of zone with window_'],
  },
  'the common ones': {
    files: 'variable "tags" {}\nvariable "subscription_id" {}\nvariable "resource_group_object" {}\n',
  },
  'one that should be a common one': { files: 'variable "resource_group_name" {}\n' },
  "a Wrapper's own, beside one that it takes over": {
    name: wrapperName,
    files: `variable "store_name" {}\nvariable "enabled" {}\n${call('store_name = lower(var.store_name)')}`,
    found: ['2 Start the name of enabled with site_'],
  },
  'a deployment': { name: 'prod', files: 'terraform {\n  backend "local" {}\n}\nvariable "zone" {}\n' },
  'an example without a provider block': {
    files: { 'main.tf': '', 'examples/full/main.tf': 'variable "zone" {}\n' },
  },
  'a root module with values and no provider block': {
    name: 'prod',
    files: { 'main.tf': 'variable "zone" {}\n', 'terraform.tfvars': 'zone = 1\n' },
  },
});
