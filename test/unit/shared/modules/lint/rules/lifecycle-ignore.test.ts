import { ruleTable } from '../linting';

const ignoring = (list, more = '') => `resource "a_b" "c" {
  lifecycle {
    ignore_changes = ${list}
    ${more}
  }
  size = local.size
  zone = "1"
  tags = merge(var.tags, { owner = var.owner })
  body = jsonencode({ properties = { image = var.image, cpu = 1 } })
  pool {
    count = var.nodes
    name  = "a"
  }
}
locals {
  size = var.size
}
resource "terraform_data" "size" { triggers_replace = local.size }
`;

ruleTable('lifecycle-ignore', {
  all: {
    files: ignoring('all'),
    found: [
      '3 With ignore_changes = all, no change to a_b.c is ever applied. List only the properties that change outside Terraform.',
    ],
  },
  'all, as Terraform 0.11 wrote it': { files: ignoring('["*"]'), found: ['3 With ignore_changes = all'] },
  'what a variable sets through a local': {
    files: ignoring('[zone, size]'),
    found: [
      '3 size is in ignore_changes, but is set from var.size. Once a_b.c exists, a new value has no effect.',
    ],
  },
  'parts of blocks and values': {
    files: ignoring('[pool[0].count, "pool.0.count", tags["owner"], body.properties.image]'),
    found: [
      '3 pool[0].count is in ignore_changes, but is set from var.nodes.',
      '3 pool.0.count is in ignore_changes',
      '3 tags["owner"] is in ignore_changes, but is set from var.owner.',
      '3 body.properties.image is in ignore_changes, but is set from var.image.',
    ],
  },
  'what no variable sets': {
    files: ignoring('[zone, version, pool[0].name, tags["policy"], body.properties.cpu]'),
  },
  'what replaces the resource instead': {
    files: ignoring('[size]', 'replace_triggered_by = [terraform_data.size]'),
  },
  'what its own trigger covers, and what it does not': {
    files: `resource "terraform_data" "kept" {
  lifecycle { ignore_changes = [input.a, input.b] }
  input            = { a = var.a, b = var.b }
  triggers_replace = var.a
}
`,
    found: ['2 input.b is in ignore_changes'],
  },
  "an assignment's region, but not its machine": {
    files: `resource "azurerm_maintenance_assignment_virtual_machine" "this" {
  lifecycle { ignore_changes = [location, virtual_machine_id] }
  location           = var.location
  virtual_machine_id = var.id
}
`,
    found: ['2 virtual_machine_id is in ignore_changes'],
  },
  'what the trigger does not cover': {
    files: ignoring('[pool]', 'replace_triggered_by = [terraform_data.size]'),
    found: ['3 pool is in ignore_changes'],
  },
});
