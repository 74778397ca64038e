import { ruleTable, wrapperName } from '../linting';

ruleTable('variable-snake-case', {
  'camel case, with a rename that is only offered': {
    files: 'variable "storeURLPath" {}\noutput "a" { value = var.storeURLPath }\n',
    found: ['1 Write the variable storeURLPath in snake_case.'],
    offered: { 'main.tf': 'variable "store_url_path" {}\noutput "a" { value = var.store_url_path }\n' },
  },
  'hyphens, capitals and doubled underscores': {
    files: 'variable "a-b" {}\nvariable "NAME" {}\nvariable "a__b" {}\n',
    found: ['1 ', '2 ', '3 '],
  },
  digits: { files: 'variable "store_ipv4_2" {}\n' },
  'in a deployment': { name: 'prod', files: 'provider "azurerm" {}\nvariable "myName" {}\n' },
  "a Wrapper that keeps a Brick's spelling": {
    name: wrapperName,
    files: 'variable "vmSize" {}\nmodule "vm" {\n  source = "a/vm/azurerm"\n  vmSize = var.vmSize\n}\n',
  },
});
