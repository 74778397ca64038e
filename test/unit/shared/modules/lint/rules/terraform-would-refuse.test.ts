import { ruleTable } from '../linting';

const output = (value) => `output "a" { value = ${value} }\n`;
const called = {
  'b/main.tf': 'variable "size" {}\nvariable "zone" { default = 1 }\noutput "id" { value = 1 }\n',
};
const call = (...lines) =>
  `module "b" {\n  source = "./b"\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;

ruleTable('reference-undeclared', {
  'each kind': {
    files: `variable "name" {}\n${output('[var.nope, var.nmae, local.a, module.a.b, data.a_b.c.id, a_b.c.id]')}`,
    found: [
      '2 This module has no variable var.nope.',
      '2 This module has no variable var.nmae. Did you mean var.name?',
      '2 This module has no local value local.a.',
      '2 This module has no module call module.a.',
      '2 This module has no data source data.a_b.c.',
      '2 This module has no resource a_b.c.',
    ],
  },
  "a Brick's output": {
    files: {
      ...called,
      'main.tf': call('count = 1') + output('[module.b[0].id, module.b[0].name, module.b]'),
    },
    found: ['5 module.b has no output name.'],
  },
  'an attribute that the type lacks': {
    files: `variable "a" { type = map(object({ b = string })) }
resource "a_b" "c" {
  for_each = var.a
  name     = [each.value.b, each.value.c, try(each.value.d, 1), [for x in var.a : x.e]]
}\n`,
    found: ['4 The type of each.value has no attribute c.', '4 The type of x has no attribute e.'],
  },
  'names that are no references': {
    files: `resource "a_b" "c" {
  provider = google_beta.eu
  list     = [for one_item in [] : one_item.id]
  dynamic "ip_rule" {
    for_each = []
    content { value = ip_rule.value }
  }
  lifecycle { ignore_changes = [site_config.size] }
}
moved {
  from = a_b.old
  to   = a_b.c
}\n`,
  },
  'perhaps in a file that was not read': { files: { 'main.tf': output('var.a'), 'more.tf.json': '{}' } },
});

ruleTable('module-inputs', {
  missing: {
    files: { ...called, 'main.tf': call() },
    found: ['1 module.b does not set size, which b requires.'],
    offered: {
      'main.tf': call().replace('}', '\n  size = var.size\n}'),
      'variable_b.tf': 'variable "size" {}\n',
    },
  },
  unknown: {
    files: { ...called, 'main.tf': call('size = 1', 'kind = 1') },
    found: ['4 module.b sets kind, but b has no such variable.'],
    offered: { 'main.tf': call('size = 1') },
  },
  'given in an override file': { files: { ...called, 'main.tf': call(), 'override.tf': call('size = 1') } },
  'code that was not read': { files: call('kind = 1') },
});

const variable = (...lines) => `variable "a" {\n${lines.join('\n')}\n}\n`;
const validation = (condition) =>
  `validation {\ncondition = ${condition}\nerror_message = "It is too small."\n}`;

ruleTable('variable-default', {
  'of another type': {
    files: variable('type = number', 'default = "x"'),
    found: ['3 Terraform refuses the default of a.'],
  },
  'that a validation refuses': {
    files: variable('default = 1', validation('var.a > 1')),
    found: ['2 Terraform refuses the default of a. It is too small.'],
  },
  'that is judged by another variable': {
    files: `variable "b" {}\n${variable('default = 1', validation('var.a > var.b'))}`,
  },
  'that converts': { files: variable('type = number', 'default = "2"', validation('var.a > 1')) },
});

ruleTable('variable-unused', {
  'only in its own validation': {
    files: variable(validation('var.a > 1')) + output('1'),
    found: ['1 Nothing uses the variable a'],
    offered: { 'main.tf': output('1') },
  },
  'excused for TFLint': { files: `# tflint-ignore: terraform_unused_declarations\n${variable()}` },
  'used in a template': { files: variable() + output('"x${var.a}"') },
  'perhaps in a file that was not read': { files: { 'main.tf': variable(), 'more.tf.json': '{}' } },
});
