import { brickName, ruleTable } from '../linting';

const marks = `{ creation_mode = "terraform", ${brickName} = "true" }`;
const local = (value = `merge(${marks}, var.tags)`) =>
  `variable "tags" {}\n\nlocals {\n  tags = ${value}\n}\n`;
const lb = (tags) => `resource "azurerm_lb" "a" {\n  tags = ${tags}\n}\n`;
const call = (tags) => `module "a" {\n  source = "./a"\n  tags   = ${tags}\n}\n`;

ruleTable('tags-local', {
  'var.tags where there is a local': {
    files: { 'locals.tf': local(), 'main.tf': lb('var.tags') + call('merge(var.tags, { a = 1 })') },
    found: [
      '2 The tags of azurerm_lb.a do not come from local.tags, so they lack the tag that names this module. Use local.tags.',
      '6 The tags of module.a',
    ],
    fixed: { 'main.tf': lb('local.tags') + call('merge(local.tags, { a = 1 })') },
  },
  'no local': {
    files: { 'variables-common.tf': 'variable "tags" {}\n', 'main.tf': lb('var.tags') },
    found: [
      '2 The tags of azurerm_lb.a do not come from local.tags, so they lack the tag that names this module. Add local.tags and use it.',
    ],
    offered: {
      'main.tf': lb('local.tags'),
      'locals.tf': `locals {\n  tags = merge({\n    creation_mode                        = "terraform"\n    ${brickName} = "true"\n  }, var.tags)\n}\n`,
    },
  },
  "a local that would drop the caller's tags": {
    files: { 'locals.tf': local(marks), 'main.tf': lb('var.tags') },
    found: ['locals.tf:4 local.tags lacks var.tags.', '2 The tags'],
  },
  'a local without the marks': {
    files: local('var.tags'),
    found: [`4 local.tags lacks creation_mode = "terraform" and ${brickName} = "true".`],
    offered: {
      'main.tf': local(
        `merge({\n    creation_mode                        = "terraform"\n    ${brickName} = "true"\n  }, var.tags)`,
      ),
    },
  },
  "another module's mark": {
    files: local('merge({ creation_mode = "terraform", terraform-azurerm-acme-x-y = "true" }, var.tags)'),
    found: [`4 local.tags lacks ${brickName} = "true".`],
  },
  'tags that are written in': {
    files: { 'locals.tf': local(), 'main.tf': lb('{ a = 1 }') },
    found: ['2 The tags'],
  },
  'a resource that takes tags and gets none': {
    files: {
      'locals.tf': local(),
      'main.tf': 'resource "azurerm_lb" "a" {}\nresource "azurerm_subnet" "a" {}\n',
    },
    found: ['1 azurerm_lb.a gets no tags. Use local.tags.'],
  },
  'a resource that the local is made from': {
    files: {
      'locals.tf': local(`merge(${marks}, { ip = azurerm_public_ip.a.id }, var.tags)`),
      'main.tf': `${lb('var.tags')}resource "azurerm_public_ip" "a" {\n  name = azurerm_lb.a.name\n  tags = local.other\n}\n`,
    },
  },
  'marks and uses by way of other locals': {
    files: `${local('merge(local.marks, var.tags)')}locals {\n  marks = ${marks}\n  all   = local.tags\n}\n${lb('local.all')}`,
  },
  'a checkout under another name': { name: 'src', files: local() },
  'tags that are a list': {
    files: `${local()}resource "azuread_application" "a" { tags = var.store_labels }\n`,
  },
  'a deployment': { name: 'prod', files: `provider "azurerm" {}\n${lb('var.tags')}` },
});
