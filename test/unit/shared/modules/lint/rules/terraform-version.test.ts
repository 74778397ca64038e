import { ruleTable } from '../linting';

const lb = 'resource "azurerm_lb" "a" {}\n';
const requiring = (constraint) => `terraform {\n  required_version = "${constraint}"\n}\n`;
const brick = (constraint, main = lb) => ({ 'main.tf': main, 'terraform.tf': requiring(constraint) });
const validated = (condition) => `variable "a" {\n  validation {\n    condition = ${condition}\n  }\n}\n`;

ruleTable('terraform-version', {
  none: {
    files: lb,
    found: ['1 Set a minimum Terraform version in terraform.tf: 1.3.0.'],
    fixed: { 'terraform.tf': requiring('>= 1.3.0') },
  },
  'too low, under a ceiling that stays': {
    files: brick('>=1.1.0, < 2'),
    found: ['terraform.tf:2 Raise the minimum Terraform version from 1.1.0 to 1.3.0.'],
    fixed: { 'terraform.tf': requiring('>= 1.3.0, < 2') },
  },
  'too low for a feature': {
    files: brick('~> 1.3', 'resource "terraform_data" "a" {}\n'),
    found: [
      'terraform.tf:2 Raise the minimum Terraform version from 1.3.0 to 1.4.0, which terraform_data needs.',
    ],
    fixed: { 'terraform.tf': requiring('~> 1.4') },
  },
  'a validation that compares two variables': {
    files: brick('1.8.0', validated('var.a != var.b')),
    found: ['terraform.tf:2 Raise the minimum Terraform version from 1.8.0 to 1.9.0'],
  },
  'a validation with the wrong name in it': { files: brick('>= 1.3.0', validated('var.b')) },
  ...Object.fromEntries(
    ['~> 0.14', '~> 1.2.0', '= 1.2.9', '< 1.3', '>= 0.12, <= 1.2'].map((held) => [
      `held to ${held}, so not fixed`,
      { files: brick(held), found: ['terraform.tf:2 '] },
    ]),
  ),
  'open to Terraform 0.x, so only offered': {
    files: brick('>= 0.14'),
    found: ['terraform.tf:2 Raise'],
    offered: { 'terraform.tf': requiring('>= 1.3.0') },
  },
  'a caller that is held lower': {
    name: 'prod',
    files: {
      'main.tf': `provider "a" {}\nmodule "a" { source = "./a" }\n${requiring('~> 1.1.0')}`,
      'a/main.tf': lb,
    },
    found: ['a/main.tf:1 Set'],
  },
  'Terraform 0.11 style': { files: 'resource "azurerm_lb" "a" { name = "${var.a}" }\n', found: ['1 Set'] },
  'in another file': {
    files: { 'main.tf': lb, 'versions.tf': `# Why.\n${requiring('>= 1.5')}` },
    found: ['versions.tf:3 required_version belongs in terraform.tf.'],
    fixed: { 'versions.tf': undefined, 'terraform.tf': `# Why.\n${requiring('>= 1.5')}` },
  },
  'none, in a terraform block of main.tf': {
    files: `terraform {\n  required_providers {}\n}\n\n${lb}`,
    found: ['1 Set'],
    fixed: {
      'main.tf': lb,
      'terraform.tf': 'terraform {\n  required_version = ">= 1.3.0"\n\n  required_providers {}\n}\n',
    },
  },
  'high enough': { files: brick('>= 1.10') },
  'perhaps in a file that was not read': { files: { 'main.tf': lb, 'terraform.tf.json': '{}' } },
  'a Wrapper': { files: 'module "a" { source = "./a" }\n' },
});
