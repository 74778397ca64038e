import { describe, expect, it } from 'vitest';
import { compareModules } from '../../../../../shared/modules/bump/compare';
import { treeOf } from '../lint/linting';

const compare = (before, after) => compareModules(treeOf(before), treeOf(after));
const block =
  (head) =>
  (...lines) =>
    `${head} {\n${lines.join('\n')}\n}\n`;
const variable = block('variable "size"');
const extra = (value) => `variable "extra" { default = ${value} }\n`;
const output = block('output "id"');
const disk = block('resource "azurerm_managed_disk" "this"');
const locals = block('locals');
const typed = (type) => variable(`type = ${type}`);
const checked = (condition, message = 'No.') =>
  variable(block('validation')(`condition = ${condition}`, `error_message = "${message}"`));
const pinned = (ref) => block('module "disk"')(`source = "git::https://git.example/disk.git?ref=${ref}"`);
const listed = (version) => block('module "disk"')('source = "acme/disk/azurerm"', `version = "${version}"`);
const needing = (version, more = '') =>
  block('terraform')(block('required_providers')(`azurerm = { version = "${version}"${more} }`));
const move = 'moved {\nfrom = azurerm_managed_disk.old\nto = azurerm_managed_disk.this\n}\n';

const cases = {
  major: [
    [variable(), '', 'var.size is removed, so'],
    [variable('default = 1'), extra(1), 'is renamed to extra'],
    ['', variable(), 'new and required'],
    [variable('default = 1'), variable(), 'now required'],
    [typed('string'), typed('number'), 'from string to number'],
    [variable(), typed('string'), 'from any to string'],
    [typed('list(object({}))'), typed('list(object({ a = bool }))'), 'var.size[*].a is now required'],
    [typed('object({ a = optional(bool) })'), typed('object({ a = bool })'), 'var.size.a is now required'],
    [typed('object({ a = bool })'), typed('object({})'), 'var.size.a is removed'],
    [typed('tuple([bool])'), typed('tuple([bool, bool])'), 'different number of items'],
    [variable(), checked('var.size > 0'), 'new validation'],
    [checked('contains([1, 2], var.size)'), checked('contains([1], var.size)'), 'changed validation'],
    [variable(), variable('nullable = false'), 'no longer accepts null'],
    [
      variable() + output('value = 1'),
      variable('sensitive = true') + output('value = 1'),
      'may spread to outputs',
    ],
    [output('value = 1'), '', 'Output id is removed'],
    [output('value = 1'), output('value = 1', 'sensitive = true'), 'now sensitive'],
    [output('value = a.b.id'), output('value = a.b'), 'different value'],
    [
      ...['', 'count = 1'].map((count) => disk(count) + output('value = azurerm_managed_disk.this')),
      'changes its shape',
    ],
    [
      disk('name = var.a'),
      disk('name = "${var.a}-1"'),
      'changes its name, so it is replaced for every caller',
    ],
    [disk('name = "a"'), disk('name = "b"'), 'changes its name, so it is replaced.'],
    [
      ...['a', 'b'].map((name) => disk('name = local.all.name') + locals(`all = { name = var.${name} }`)),
      'changes its name',
    ],
    [...[1, 2].map((n) => variable(`default = ${n}`) + disk('name = var.size')), 'rely on a default'],
    [disk('for_each = var.a'), disk('for_each = var.b'), 'may destroy or replace'],
    [variable() + disk(), variable() + disk('count = var.size'), 'may destroy azurerm_managed_disk.this'],
    [disk() + move, disk(), 'moved block for azurerm_managed_disk.old is gone'],
    [
      ...['A/b@1', 'A/c@1'].map((type) => block('resource "azapi_resource" "a"')(`type = "${type}"`)),
      'changes its type, so it is replaced',
    ],
    [pinned('v1.9.0'), pinned('v2.0.0'), 'moves from v1.9.0 to v2.0.0'],
    [pinned('v1.9.0'), pinned('v1.8.0'), 'moves from'],
    [pinned('main'), pinned('v1.0.0'), 'may be replaced'],
    [pinned('v1.0.0'), listed('1.0.0'), 'different source'],
    [needing('>= 3.9'), needing('>= 4.0'), 'a new major version'],
    [needing('>= 3.9'), needing('~> 3.9'), 'on newer versions'],
    [needing('>= 3'), needing('>= 3', ', source = "acme/azurerm"'), 'now comes from acme/azurerm'],
    [needing('>= 3'), needing('>= 3', ', configuration_aliases = [azurerm.hub]'), 'new alias'],
    ['', 'provider "azurerm" {}\n', 'has a provider block'],
    [{ 'main.tf': '', 'modules/a/main.tf': '' }, '', 'modules/a is removed'],
  ],
  minor: [
    ['', extra('null'), 'new and optional'],
    [variable(), variable('default = 1'), 'now optional'],
    [variable('default = 1'), variable('default = 2'), 'default of var.size changes'],
    [typed('list(number)'), typed('list(any)'), 'var.size[*] changes from number to any'],
    [typed('object({})'), typed('object({ a = optional(bool) })'), 'var.size.a is new'],
    [
      typed('object({ a = optional(number, 1) })'),
      typed('object({ a = optional(number, 2) })'),
      'default of var.size.a',
    ],
    [checked('contains([1], var.size)'), checked('contains([2, 1], var.size)'), 'accepts more'],
    [checked('var.size > 0'), variable(), 'accepts more'],
    ['', output('value = 1'), 'Output id is new'],
    [output('value = { a = b.c }'), output('value = { a = b.c, d = 1 }'), 'more attributes'],
    ['', disk(), 'azurerm_managed_disk.this is new'],
    [pinned('disk/v1.9.0'), pinned('disk/v1.10.0'), 'moves from'],
    [listed('~> 1.2'), listed('~> 1.3'), 'moves from'],
  ],
  patch: [
    [variable('description = "a"'), variable('description = "b"'), 'description of var.size'],
    [{ 'main.tf': '' }, { 'main.tf': '', 'README.md': 'Disk' }, 'README'],
    [checked('var.size > 0'), checked('var.size > 0', 'Too small.'), 'do not need to change'],
    [disk('tier = "P1"'), disk('tier = "P2"'), 'changes its tier, so it may be replaced'],
    [disk('a { b = 1 }', 'a { b = 2 }'), disk('a { b = 2 }', 'a { b = 1 }'), 'may be replaced'],
    [
      disk(),
      disk('tags = local.tags', 'timeouts { create = "1m" }'),
      'tags and timeouts, which replaces nothing',
    ],
    [
      disk('name = "${var.a}-1"'),
      disk('name = local.name') + locals('name = "${var.a}-1"'),
      'do not need to change',
    ],
    [
      ...['a', 'b'].map(
        (name) => disk('name = local.all.name') + locals(`all = { name = var.n, x = var.${name} }`),
      ),
      'do not need to change',
    ],
    [
      disk() + output('value = azurerm_managed_disk.this.id'),
      disk('count = 1') + output('value = azurerm_managed_disk.this[0].id'),
      'destroys none',
    ],
    [...[1, 2].map((n) => output('value = local.n') + locals(`n = ${n}`)), 'that it depends on'],
    [pinned('1.9.0'), pinned('1.9.1'), 'moves from'],
    [needing('>= 3.9'), needing('>= 3.14'), 'changes from >= 3.9 to >= 3.14'],
    [needing('>= 3.9'), needing('> 3.14.1'), 'changes from'],
    [disk('resource_group_name = var.a'), disk(), 'resource_group_name, so it may be replaced'],
    [
      disk('count = var.a ? 1 : 0'),
      disk('count = var.a || local.b ? 1 : 0') + locals('b = false'),
      'do not need to change',
    ],
    [needing('3.9.0'), needing('3.14.0'), 'changes from'],
  ],
};

describe.each(Object.entries(cases))('%s', (level, rows) =>
  it.each(rows.map(([before, after, says]) => ({ before, after, says })))(
    '$says',
    ({ before, after, says }) => {
      const found = compare(before, after);
      expect(found.level).toBe(level);
      expect(found.reasons).toContainEqual({ level, message: expect.stringContaining(says) });
      expect(compare(after, after)).toEqual({ level: 'none', reasons: [] });
    },
  ),
);

it.each([
  ['name = coalesce(var.extra, var.a)', 'null'],
  ['name = var.extra != null ? var.extra : var.a', 'null'],
  ['name = var.a\nzone = var.extra', 'null'],
  ['name = var.a\ndynamic "rule" {\nfor_each = var.extra\ncontent {}\n}', '[]'],
])('an option that is off changes no resource: %s', (body, off) =>
  expect(compare(disk('name = var.a'), disk(body) + extra(off)).reasons).toEqual([
    { level: 'minor', message: 'var.extra is new and optional.' },
  ]),
);

it('sees no change in comments, layout, order, line ends or files', () => {
  const note = 'description = <<-E\n  One\n  Two\n  E';
  const before =
    variable(note, 'default = { a = 1, b = [2] }') +
    locals('a = 1', 'b = var.x["y"]') +
    disk('depends_on = [a.b, c.d]');
  const after = {
    'a.tf':
      `\ufeff# Note\n${variable('default={"b":[\n2,\n], a:(1)} // Why', note)}${locals('b = "${var.x.y}"')}`.replaceAll(
        '\n',
        '\r\n',
      ),
    'b.tf': disk('depends_on = [c.d, a.b]') + locals('a = 1'),
  };
  expect(compare(before, after)).toEqual({ level: 'none', reasons: [] });
});

it('moves a Wrapper with the local Bricks below it, even in a loop', () => {
  const files = (code) => ({
    'main.tf': 'module "a" { source = "./a" }\nmodule "again" { source = "./a" }\n',
    'a/main.tf': 'module "b" { source = "../b" }\n',
    'b/main.tf': `module "a" { source = "../a" }\n${code}`,
    'examples/main.tf': code,
  });
  expect(compare(files(''), files(extra(1))).reasons).toEqual([
    { level: 'minor', message: 'In b: var.extra is new and optional.' },
  ]);
});

it('says what it has not compared', () => {
  const code = `module "a" { source = "../a" }\n${disk('script = file("run.sh")')}`;
  expect(compare(code, code)).toMatchObject({
    level: 'none',
    reasons: [
      { message: expect.stringContaining('../a could not be read') },
      { message: expect.stringContaining('does not begin with path.module') },
    ],
  });
});

it('takes long chains and locals that double', () => {
  const doubling = Array.from({ length: 80 }, (_, n) => `l${n} = [local.l${n + 1}, local.l${n + 1}]`);
  const code = (last) =>
    disk('name = local.l0') + locals(...doubling, `l80 = ${'var.a + '.repeat(20_000)}${last}`);
  expect(compare(code(1), code(2)).level).toBe('major');
});

const endless = Array.from({ length: 5000 }, (_, n) => `l${n} = local.l${n + 1}`);
it.each([
  ['a = \n', '', 'The old version cannot be compared. main.tf has a syntax error at line 1.'],
  ['', '\nvariable {', 'The new version cannot be compared. main.tf has a syntax error at line 2.'],
  ['', { 'main.tf': '', 'a.tf.json': '{}' }, 'cannot be compared'],
  ['', { 'README.md': '' }, 'The new version has no .tf file'],
  [disk(), disk('name = local.l0') + locals(...endless), 'which is the limit'],
])('refuses case %#', (before, after, message) => expect(() => compare(before, after)).toThrow(message));
