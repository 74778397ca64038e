import { ruleTable, wrapperName } from '../linting';

const call = (label, purpose, input) =>
  `module "${label}" {\n  source = "../terraform-azurerm-acme-x-${purpose}"\n\n  ${input}\n}\n`;
const store = call('blobs', 'store', 'store_name = var.store_name');

ruleTable('wrapper-variables', {
  "moved to its Brick's file": {
    name: wrapperName,
    files: { 'main.tf': store, 'variables.tf': 'variable "store_name" {}\n' },
    found: ['variables.tf:1 store_name is passed to the store Brick, so it belongs in variable_store.tf.'],
    fixed: { 'variables.tf': undefined, 'variable_store.tf': 'variable "store_name" {}\n' },
  },
  'under another name': {
    name: wrapperName,
    files: {
      'main.tf': call('blobs', 'store', 'store_name = var.site_store'),
      'variable_store.tf': 'variable "site_store" {}\n',
    },
    found: [
      'variable_store.tf:1 site_store is passed to module.blobs as store_name. Give it the same name in both modules.',
    ],
    offered: { 'main.tf': store, 'variable_store.tf': 'variable "store_name" {}\n' },
  },
  'either spelling of the file': {
    name: wrapperName,
    files: {
      'main.tf': store + call('vm', 'vm', 'vm_name = var.vm_name'),
      'variable_store.tf': 'variable "store_name" {}\n',
      'variables-vm.tf': 'variable "vm_name" {}\n',
    },
  },
  'one Brick called twice': {
    name: wrapperName,
    files: `variable "site_a" {}\nvariable "site_b" {}\n${call('a', 'store', 'store_name = var.site_a')}${call('b', 'store', 'store_name = var.site_b')}`,
  },
  'its own, which feeds two Bricks': {
    name: wrapperName,
    files: `variable "site_zone" {}\n${call('a', 'store', 'store_zone = var.site_zone')}${call('b', 'vm', 'vm_zone = var.site_zone')}`,
  },
  'a common one': {
    name: wrapperName,
    files: `variable "tags" {}\n${call('a', 'store', 'tags = var.tags')}`,
  },
});
