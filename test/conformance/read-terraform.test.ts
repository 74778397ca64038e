import { describe, expect, it } from 'vitest';
import { lacks } from '../support/needs';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';
import { rootsOf } from '../support/terraform-code';

const suite = 'reading Terraform beside terraform plan';

const layers = ['default', 'tfvars', 'json', 'auto_a', 'auto_b', 'chosen', 'last_chosen', 'flag'];
/** Sets its own variable and all that later layers should win. */
const from = (layer) =>
  Object.fromEntries(layers.slice(layers.indexOf(layer)).map((name) => [`by_${name}`, layer]));
const asHcl = (values) =>
  Object.entries(values)
    .map(([name, value]) => `${name} = ${JSON.stringify(value)}\n`)
    .join('');

const files = {
  'env/variables.tf': `
${layers.map((name) => `variable "by_${name}" { default = "default" }`).join('\n')}
variable "untyped" {}
variable "anything" { type = any }
variable "amount" { type = number }
variable "names" { type = set(string) }
variable "rings" {
  type = map(object({
    at    = string
    hours = optional(number, 2)
    days  = optional(set(string), ["Monday"])
    linux = optional(object({ reboot = optional(string, "Never"), skip = optional(list(string)) }), {})
  }))
}
`,
  'env/terraform.tfvars': `${asHcl(from('tfvars'))}
rings = {
  test       = { at = "20:00", hours = null, unused = true }
  "prod \\"1" = { at = 22, hours = "3", days = ["Sunday", "Friday", "Sunday"], linux = { skip = [5] } }
}
`,
  'env/terraform.tfvars.json': JSON.stringify(from('json')),
  'env/a.auto.tfvars.json': JSON.stringify(from('auto_a')),
  'env/b.auto.tfvars': asHcl(from('auto_b')),
  'env/z.tfvars': asHcl(from('chosen')),
  'env/y.tfvars': asHcl(from('last_chosen')),
  'env/main.tf': `
locals {
  zone  = "replaced"
  pairs = flatten([for name, ring in var.rings : [for day in ring.days : { name = name, day = day }]])
}
resource "terraform_data" "inputs" {
  input = [${layers.map((name) => `var.by_${name}`).join(', ')}, var.untyped, var.anything, var.amount, var.rings]
}
resource "terraform_data" "pair" {
  for_each = { for pair in local.pairs : "\${pair.name}/\${pair.day}" => pair }
  input    = format("%s on %-8s|%03d%%", each.value.name, each.value.day, var.amount)
}
resource "terraform_data" "named" {
  for_each = var.names
  input    = [each.key, each.value]
}
resource "terraform_data" "counted" {
  count = "2"
  input = count.index * 2
}
resource "terraform_data" "none" { count = 0 }
resource "terraform_data" "overridden" {
  input            = "replaced"
  triggers_replace = local.zone
}
module "ring" {
  source   = "../modules/ring"
  for_each = var.rings
  ring     = merge(each.value, { name = each.key })
  reboot   = null
  note     = null
}
resource "terraform_data" "references" {
  input = {
    counted = terraform_data.counted[*].input
    named   = { for key, each in terraform_data.named : key => each.input }
    outputs = [for each in module.ring : each.line]
    whole   = keys(module.ring["test"])
    absent  = try(module.ring["dev"].line, terraform_data.none[0].input, "neither")
    paths   = [path.root, path.module, basename(path.cwd), basename("a/b/"), dirname("a/b/c"), dirname("a"), dirname("a/b/")]
    space   = terraform.workspace
    data    = jsondecode(file("../data.json"))
  }
}
resource "time_offset" "later" {
  base_rfc3339  = "2027-01-30T22:30:00Z"
  offset_days   = 1
  offset_months = 1
  offset_hours  = -3
  offset_years  = 1
}
resource "time_static" "fixed" { rfc3339 = "2027-01-31T22:30:05+02:00" }
resource "time_rotating" "turning" {
  rfc3339       = "2127-01-31T22:30:00Z"
  rotation_days = 30
}
resource "terraform_data" "times" {
  input = [
    for time in [time_offset.later, time_static.fixed, time_rotating.turning] :
    [time.rfc3339, time.year, time.month, time.day, time.hour, time.minute, time.second, time.unix]
  ]
}
`,
  'env/a_override.tf':
    'locals { zone = "UTC" }\nresource "terraform_data" "overridden" { input = "first" }\n',
  'env/override.tf.json': JSON.stringify({
    resource: { terraform_data: { overridden: { input: 'second' } } },
    variable: { by_default: { default: '${kept}' } },
  }),
  'env/more.tf.json': JSON.stringify({
    '//': 'A comment',
    variable: { in_json: { type: 'list(object({ a = optional(number, 1) }))', default: [{}, { a: '2' }] } },
    locals: [{ one: 1 }, { text: '$${not} "${local.one}"\n' }],
    resource: [
      {
        terraform_data: {
          json: {
            '//': 'Another',
            count: '${local.one}',
            input: { '${local.zone}': ['${var.in_json}', '${local.text}', null] },
          },
        },
      },
    ],
  }),
  'data.json': '{ "a": [1.5, null, "\\u00e9"] }',
  'modules/ring/main.tf': `
variable "ring" {}
variable "reboot" {
  default  = "IfRequired"
  nullable = false
}
variable "note" { default = "replaced by null" }
module "leaf" {
  source = "./leaf"
  count  = length(var.ring.days)
  text   = templatefile("\${path.module}/line.tftpl", { ring = var.ring, n = count.index })
}
output "line" { value = join("; ", module.leaf[*].text) }
output "more" { value = [var.reboot, var.note] }
resource "terraform_data" "this" { input = [var.reboot, var.note, path.module] }
`,
  'modules/ring/line.tftpl': '${n}: %{ for day in ring.days ~}\n${upper(day)} %{ endfor }at ${ring.at}',
  'modules/ring/leaf/main.tf':
    'variable "text" { type = string }\noutput "text" { value = terraform_data.this.input }\nresource "terraform_data" "this" { input = var.text }\n',
};
const values = {
  by_flag: 'flag',
  untyped: '["text"]',
  anything: '{ a = [1] }',
  amount: '7',
  names: '["b", "a", 1]',
};

const resourcesIn = ({ resources = [], child_modules = [] }) => [
  ...resources,
  ...child_modules.flatMap(resourcesIn),
];

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it('finds the same instances, with the same values', async () => {
    const rig = await rigForTest();
    const terraform = (...args) => rig.run(`${folder}/env`, 'terraform', ...args);
    const folder = scratch(files);
    const inputs = [
      '-var-file=z.tfvars',
      '-var-file=y.tfvars',
      ...Object.entries(values).map(([name, text]) => `-var=${name}=${text}`),
    ];
    await terraform('init');
    // The time provider works its attributes out only when it stores them.
    await terraform('apply', '-auto-approve', '-target=terraform_data.times', ...inputs);
    await terraform('plan', '-out=plan', ...inputs);
    const planned = resourcesIn(
      JSON.parse(await terraform('show', '-json', 'plan')).planned_values.root_module,
    ).filter(({ type }) => type === 'terraform_data');

    const [root] = rootsOf(files, {
      varFiles: ['env/z.tfvars', 'env/y.tfvars'],
      values: { ...values, 'terraform.workspace': 'default' },
    });
    const byAddress = (list, bodyOf) =>
      Object.fromEntries(
        list.map((each) => [each.address, [bodyOf(each).input, bodyOf(each).triggers_replace ?? null]]),
      );
    expect(root.problems).toEqual([]);
    expect(byAddress(root.resources, ({ body }) => body)).toEqual(byAddress(planned, (each) => each.values));
    expect(planned).toHaveLength(18);
  });

  it('expands dynamic blocks as azurerm receives them', async () => {
    const rig = await rigForTest();
    const code = {
      'main.tf': `
provider "azurerm" {
  features {}
}
resource "azurerm_maintenance_assignment_dynamic_scope" "a" {
  name                         = "scope"
  maintenance_configuration_id = "/subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/g/providers/Microsoft.Maintenance/maintenanceConfigurations/c"
  dynamic "filter" {
    for_each = [{ ring = ["b", "a"], site = ["c"] }]
    iterator = outer
    content {
      dynamic "tags" {
        for_each = outer.value
        content {
          tag    = "\${outer.key}-\${tags.key}"
          values = tags.value
        }
      }
      tags {
        tag    = "written"
        values = []
      }
      dynamic "tags" {
        for_each = toset(["y", "x"])
        content {
          tag    = tags.key
          values = [tags.value]
        }
      }
    }
  }
}
`,
    };
    const folder = scratch(code);
    await rig.run(folder, 'terraform', 'init');
    await rig.run(folder, 'terraform', 'plan', '-out=plan');
    const [planned] = resourcesIn(
      JSON.parse(await rig.run(folder, 'terraform', 'show', '-json', 'plan')).planned_values.root_module,
    );
    const [{ resources }] = rootsOf({ 'main.tf': code['main.tf'].replace(planned.type, 'azurerm_job') });
    expect(resources[0].body.filter).toEqual(planned.values.filter.map(({ tags }) => ({ tags })));
  });
});
