import { describe, expect, it } from 'vitest';
import { checkedCode } from '../../../../../shared/modules/design/code';
import {
  addValidation,
  checkOf,
  setCheck,
  setVariableArgument,
  validationsOf,
} from '../../../../../shared/modules/design/edit-validations';
import { readCheck } from '../../../../../shared/modules/design/read-validation';
import { renameLocal, renameOutput, renameVariable } from '../../../../../shared/modules/design/rename';
import { renameAttribute } from '../../../../../shared/modules/design/rename-attribute';
import {
  shapeOf,
  withAttribute,
  withKind,
  withNewAttribute,
} from '../../../../../shared/modules/design/type-code';
import { conditionOf } from '../../../../../shared/modules/design/validation';
import {
  shownTextOf,
  withEntry,
  withKey,
  withMember,
  withNewMember,
  withText,
} from '../../../../../shared/modules/design/value-code';
import { addVariable, moveVariable, removeVariable } from '../../../../../shared/modules/design/variables';
import { Bench } from '../../../../support/design';

describe('renaming', () => {
  const files = {
    'brick/main.tf': `variable "size" {
  validation {
    condition     = var.size > 0
    error_message = "The size is \${var["size"]}."
  }
}

locals {
  # var.size stays in a comment, and in text.
  text    = "var.size"
  others  = [var.size_max, local.size]
  shadows = [for var in var.size : var.size]
}
`,
    'brick/main_override.tf': 'variable "size" {\n  default = 1\n}\n',
    'brick/envs/dev.tfvars': 'size = 2\n',
    'brick/tests/a.tftest.hcl': 'variables {\n  size = 3\n}\n',
    'terraform-azurerm-a-wrapper-b/main.tf':
      'variable "size" {}\n\nmodule "one" {\n  source = "../brick"\n  size   = var.size\n}\n',
    'root/main.tf':
      'provider "azurerm" {}\n\nvariable "size" {}\n\nmodule "two" {\n  source = "../terraform-azurerm-a-wrapper-b"\n  size   = var.size\n}\n',
    'other/main.tf': 'variable "size" {}\n',
  };

  it('follows a variable into overrides, values, tests, Wrappers and their callers, and nowhere else', () => {
    expect(new Bench(files).do(renameVariable('brick', 'size', 'disk')).changed).toEqual({
      'brick/main.tf': files['brick/main.tf']
        .replace('variable "size"', 'variable "disk"')
        .replace('var.size > 0', 'var.disk > 0')
        .replace('var["size"]', 'var["disk"]')
        .replace('in var.size :', 'in var.disk :'),
      'brick/main_override.tf': 'variable "disk" {\n  default = 1\n}\n',
      'brick/envs/dev.tfvars': 'disk = 2\n',
      'brick/tests/a.tftest.hcl': 'variables {\n  disk = 3\n}\n',
      'terraform-azurerm-a-wrapper-b/main.tf': files['terraform-azurerm-a-wrapper-b/main.tf'].replaceAll(
        'size',
        'disk',
      ),
      'root/main.tf': files['root/main.tf'].replace('size   = var.size', 'disk   = var.size'),
    });
  });

  it.each([
    ['count', /name count is reserved/],
    ['1st', /not a name/],
    ['a" {}', /not a name/],
    ['', /Give it a name/],
  ])('refuses the name %j', (name, message) => {
    expect(() => new Bench(files).do(renameVariable('brick', 'size', name))).toThrow(message);
  });

  it('refuses while a use could hide in a broken file', () => {
    const bench = new Bench({ ...files, 'brick/broken.tf': 'locals { a = var.size +' });
    expect(() => bench.do(renameVariable('brick', 'size', 'disk'))).toThrow(/not every use can be found/);
  });

  it('follows a local, and an output into its callers', () => {
    const bench = new Bench({
      'a/main.tf': 'locals {\n  x = 1\n}\n\noutput "id" {\n  value = local.x\n}\n',
      'main.tf':
        'module "one" {\n  source = "./a"\n}\n\nmodule "many" {\n  source = "./a"\n  count  = 2\n}\n\nlocals {\n  ids = [module.one.id, module.many[0].id, module.many[*].id, [for m in module.many : m.id], values(module.many)[*].id, module.one.x.id]\n}\n',
    });
    bench.do(renameLocal('a', 'x', 'y')).do(renameOutput('a', 'id', 'key'));
    expect(bench.text('a/main.tf')).toBe('locals {\n  y = 1\n}\n\noutput "key" {\n  value = local.y\n}\n');
    expect(bench.text()).toContain(
      'ids = [module.one.key, module.many[0].key, module.many[*].key, [for m in module.many : m.key], values(module.many)[*].key, module.one.x.id]',
    );
  });

  it('follows an attribute of a type into its uses, defaults, values and callers', () => {
    // `size` is the attribute that is renamed, and SIZE is another of the same name.
    const shaped = {
      'a/main.tf': `variable "vms" {
  type    = map(object({ SIZE = string, disks = optional(list(object({ size = number })), [{ size = 1 }]) }))
  default = { a = { SIZE = "B1", disks = [{ size = 2 }] } }
}

locals {
  vms = var.vms
  all = [var.vms["a"].disks[0].size, local.vms.a.disks[*].size, [for vm in var.vms : [for disk in vm.disks : disk["size"]]]]
}

resource "x_vm" "this" {
  for_each = var.vms
  kind     = each.value.SIZE

  dynamic "disk" {
    for_each = each.value.disks
    content {
      gb = disk.value.size
    }
  }
}
`,
      'a/dev.tfvars': 'vms = { b = { SIZE = "B2", disks = [{ size = 3 }] } }\n',
      'b/main.tf':
        'variable "mine" {\n  default = { c = { disks = [{ size = 4 }] } }\n}\n\nmodule "a" {\n  source = "../a"\n  vms    = var.mine\n}\n',
    };
    const spelled = (name) =>
      Object.fromEntries(
        Object.entries(shaped).map(([path, text]) => [
          path,
          text.replaceAll('size', name).replaceAll('SIZE', 'size'),
        ]),
      );
    expect(
      new Bench(spelled('size')).do(renameAttribute('a', 'vms', ['*', 'disks', '*', 'size'], 'size_gb'))
        .changed,
    ).toEqual(spelled('size_gb'));
    expect(() => new Bench(spelled('size')).do(renameAttribute('a', 'vms', ['*', 'size'], 'disks'))).toThrow(
      'The name disks is taken.',
    );
  });
});

describe('variables', () => {
  it('writes a description as text, in a new file with the module’s line ends', () => {
    const bench = new Bench({ 'main.tf': '# A\r\n' }, 'terraform-azurerm-a-b-blob-store');
    bench.do(addVariable('.', { name: 'blob_store_name', description: '${file("x")}', type: 'string' }));
    expect(bench.changed).toEqual({
      'variables-blob_store.tf':
        'variable "blob_store_name" {\r\n  description = "$${file(\\"x\\")}"\r\n  type        = string\r\n}\r\n',
    });
  });

  it('says where a variable is still used, and moves one with its comments', () => {
    const bench = new Bench({
      'main.tf': 'locals {\n  a = var.tags\n}\n\n# Ours\nvariable "tags" {} # Keep\n',
    });
    expect(() => bench.do(removeVariable('.', 'tags'))).toThrow('var.tags is still used, at main.tf:2.');
    expect(bench.do(moveVariable('.', 'tags', 'common.tf')).changed).toEqual({
      'main.tf': 'locals {\n  a = var.tags\n}\n',
      'common.tf': '# Ours\nvariable "tags" {} # Keep\n',
    });
  });

  it.each(['1 # note', '1\nb = 2', '1 }', '"open'])(
    'does not let the code %j spill out of its value',
    (code) => {
      expect(() => checkedCode(code)).toThrow();
    },
  );
});

describe('types and values', () => {
  const object = 'object({\n  # Why\n  a = string\n  b = optional(list(number), [1]) # Note\n})';

  it('changes one attribute and keeps the comments', () => {
    expect(withAttribute(object, 0, { isOptional: true, default: '"x"' })).toBe(
      object.replace('a = string', 'a = optional(string, "x")'),
    );
    expect(withAttribute(object, 1, { isOptional: false })).toBe(
      object.replace('optional(list(number), [1])', 'list(number)'),
    );
    expect(withNewAttribute('object({})')).toBe('object({\n  attribute = string\n})');
    const noted = 'object({\n  a = optional(\n    number, # Why\n    1\n  )\n})';
    expect(withAttribute(noted, 0, { default: '2' })).toBe(noted.replace('1', '2'));
  });

  it('keeps an object through a change to a map and back', () => {
    expect(withKind(object, 'map')).toBe(`map(${object})`);
    expect(withKind(`map(${object})`, 'object')).toBe(object);
  });

  it.each(['tuple([string])', '"string"', 'list', 'object(var.x)'])('leaves the type %s as code', (code) => {
    expect(shapeOf(code)).toEqual({ kind: 'code' });
  });

  it('edits lists, maps and heredocs in place', () => {
    expect(withNewMember('["a"]', { key: null, code: '"b"' })).toBe('["a", "b"]');
    expect(withMember('[\n  "a", # First\n  "b",\n]', 1, undefined)).toBe('[\n  "a", # First\n]');
    expect(withEntry('{}', 'cost centre', '"1"')).toBe('{\n  "cost centre" = "1"\n}');
    expect(() => withKey('{ a = 1, b = 2 }', 1, 'a')).toThrow(/taken/);
    const heredoc = '<<-EOT\n  One\n  Two\nEOT';
    expect(shownTextOf(heredoc)).toBe('One\nTwo');
    expect(withText(heredoc, 'One\n${2}')).toBe('<<-EOT\n  One\n  $${2}\nEOT');
  });
});

describe('validations', () => {
  it.each([
    ['contains(["a", "b"], var.v)', { subject: [], nullAt: [], test: { kind: 'oneOf', values: ['a', 'b'] } }],
    [
      'var.v == null ? true : var.v >= -1 && var.v <= 2',
      { subject: [], nullAt: [0], test: { kind: 'range', min: -1, max: 2 } },
    ],
    [
      'length(var.v.name) <= 24',
      { subject: ['name'], nullAt: [], test: { kind: 'length', min: null, max: 24 } },
    ],
    [
      'alltrue([for item in var.v : item.ip == null ? true : can(cidrhost(item.ip, 0))])',
      { subject: ['*', 'ip'], nullAt: [2], test: { kind: 'cidr' } },
    ],
    [
      'can(regex("^\\\\d+$", var.v))',
      { subject: [], nullAt: [], test: { kind: 'pattern', pattern: '^\\d+$' } },
    ],
  ])('reads and writes %s', (code, check) => {
    expect(readCheck('v', code)).toEqual(check);
    expect(conditionOf('v', check)).toBe(code);
  });

  it.each([
    '!contains(["a"], var.v)',
    'contains(["a"], lower(var.v))',
    'contains(["a"], var.other)',
    'contains(["", "a"], var.v)',
    'contains(["a", local.b], var.v)',
    'contains([1, "a"], var.v)',
    'contains([\n"a", # Why\n], var.v)',
    'var.v > 1',
    'var.v >= 1 || var.v <= 2',
    'var.v != null ? true : var.v >= 1',
    'can(regex("(", var.v))',
    'anytrue([for item in var.v : item >= 1])',
    'alltrue([for item in var.v : item >= 1 if item != 0])',
  ])('leaves %s as code', (code) => {
    expect(readCheck('v', code)).toBeUndefined();
  });

  it('lets null through once the default is null, and keeps a message of the user’s own', () => {
    const bench = new Bench({ 'main.tf': 'variable "v" {\n  type = number\n}\n' });
    const check = () => checkOf(bench.variable('v'), validationsOf(bench.variable('v'))[0]);
    bench.do(addValidation(bench.variable('v')));
    bench.do(setCheck('.', 'v', 0, { ...check(), test: { kind: 'range', min: 1, max: 5 } }));
    expect(bench.text()).toContain('"The value must be from 1 to 5."');
    const own = new Bench({ 'main.tf': bench.text().replace('The value must be from 1 to 5.', 'Mine.') });
    own.do(setVariableArgument('.', own.variable('v'), 'default', 'null'));
    expect(own.text()).toBe(`variable "v" {
  type    = number
  default = null

  validation {
    condition     = var.v == null ? true : var.v >= 1 && var.v <= 5
    error_message = "Mine."
  }
}
`);
  });

  it('refuses a pattern that Terraform could not compile', () => {
    expect(() => conditionOf('v', { subject: [], test: { kind: 'pattern', pattern: '(?=a)' } })).toThrow(
      /cannot use this pattern/,
    );
  });
});
