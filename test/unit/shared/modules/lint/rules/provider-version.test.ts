import { expect, it } from 'vitest';
import { lintTree } from '../../../../../../shared/modules/lint/lint';
import { only, ruleTable, treeOf } from '../linting';

const lb = 'resource "azurerm_lb" "a" {}\n';
const requiring = (entry, name = 'azurerm') =>
  `terraform {\n  required_providers {\n    ${name} = ${entry}\n  }\n}\n`;
const full = '{\n      source  = "hashicorp/azurerm"\n      version = ">= 4.0.0"\n    }';
const brick = (entry) => ({ 'main.tf': lb, 'terraform.tf': requiring(entry) });

ruleTable('provider-version', {
  none: {
    files: lb,
    found: ['1 Give the source and minimum version of the azurerm provider in terraform.tf.'],
    offered: { 'terraform.tf': requiring(full) },
  },
  'a source without quotes': {
    files: brick('{ source = hashicorp / azurerm, version = ">= 3.14.0" }'),
    found: ['terraform.tf:3 The source of azurerm must be a string in quotes.'],
    fixed: { 'terraform.tf': requiring('{ source = "hashicorp/azurerm", version = ">= 3.14.0" }') },
  },
  'only a version': {
    files: brick('">= 4.0.0"'),
    found: ['terraform.tf:3 Give the source of the azurerm provider.'],
    fixed: { 'terraform.tf': requiring(full) },
  },
  'only a ceiling': {
    files: brick('{ source = "hashicorp/azurerm", version = "< 5" }'),
    found: ['terraform.tf:3 Give a minimum version of the azurerm provider.'],
  },
  'in another file': {
    files: { 'main.tf': lb, 'versions.tf': requiring(full) },
    found: ['versions.tf:2 required_providers belongs in terraform.tf.'],
    fixed: { 'versions.tf': undefined, 'terraform.tf': requiring(full) },
  },
  'under another local name, with an alias': {
    files: {
      'main.tf': 'resource "azurerm_lb" "a" { provider = arm.hub }\n',
      'terraform.tf': requiring(full, 'arm'),
    },
  },
  "Terraform's own provider": { files: 'resource "terraform_data" "a" {}\n' },
  'perhaps in a file with a syntax error': {
    files: { 'main.tf': lb, 'terraform.tf': 'terraform {\n  required_providers {\n    azurerm = \n' },
  },
});

it.each([
  ['< 5', ['Require azurerm 4.0.0']],
  ['< 4.0', []],
])('offers a floor only if it is under the ceiling %s', (ceiling, labels) => {
  const tree = treeOf(brick(`{ source = "hashicorp/azurerm", version = "${ceiling}" }`));
  const [{ fixes }] = lintTree(tree, only('provider-version'));
  expect(fixes.map(({ label }) => label)).toEqual(labels);
});
