import { describe, expect, it } from 'vitest';
import { builtInBricks } from '../../../../../shared/export/terraform/brick';
import {
  bindArgument,
  removeWithDependants,
  setIgnoredChanges,
  variableFor,
} from '../../../../../shared/modules/design/arguments';
import { pinnedCall } from '../../../../../shared/modules/design/calls';
import { setVariableArgument } from '../../../../../shared/modules/design/edit-validations';
import { inheritedFloors, taggedResources } from '../../../../../shared/modules/design/inheritance';
import { addOutputs } from '../../../../../shared/modules/design/outputs';
import { addTimeoutsAsTheyAre, removeTimeouts } from '../../../../../shared/modules/design/timeouts';
import { removeVariable } from '../../../../../shared/modules/design/variables';
import { setProviderRequirement, setTerraformFloor } from '../../../../../shared/modules/design/versions';
import { rowsOf, wiresOf } from '../../../../../shared/modules/design/wires';
import { addBrick, takeOver, wire } from '../../../../../shared/modules/design/wrapper';
import { lintTree } from '../../../../../shared/modules/lint/lint';
import { Bench } from '../../../../support/design';

describe('a new module', () => {
  it.each(builtInBricks().map((from) => [from.name, from]))(
    'copied from %s has its own purpose and mark, and no finding',
    (_, from) => {
      const bench = new Bench();
      bench.create('brick', 'Night Shift', { from });
      expect([...bench.tree.source.files.values()].join('')).not.toMatch(
        new RegExp(`patchwindow|var\\.${from.purpose}_`),
      );
      expect(lintTree(bench.tree, { off: [], types: [] })).toEqual([]);
    },
  );

  it.each([
    [{ family: 'two words' }, /family is one word/],
    [{ parent: '../outside' }, /inside the open folder/],
    [{ parent: '.hidden' }, /inside the open folder/],
    [{ parent: '/etc' }, /inside the open folder/],
    [{ parent: 'Taken' }, /already/],
  ])('refuses %j', (more, message) => {
    const bench = new Bench({ 'taken/terraform-azurerm-acme-core-x/main.tf': '' });
    expect(() => bench.create('brick', 'x', more)).toThrow(message);
  });
});

describe('a Wrapper', () => {
  const brick = (name, floor, group) => `terraform {
  required_version = "${floor}"
}

variable "resource_group_object" {
  type = ${group}
}

variable "tags" {
  default = {}
}

variable "${name}_peer" {
  type = string

  validation {
    condition     = var.${name}_peer != local.reserved
    error_message = "That is reserved."
  }
}

locals {
  reserved = "x"
  tags     = merge({ ${name} = "true", level = "brick" }, var.tags, { last = var.${name}_peer })
}

resource "azurerm_thing" "this" {
  tags = local.tags
}

output "thing" {
  value     = azurerm_thing.this
  sensitive = true
}
`;
  const build = () => {
    const bench = new Bench({
      'a/main.tf': brick('a', '~> 1.10', 'object({ name = string })'),
      'b/main.tf': brick('b', '>= 1.9.2, < 2', 'object({ id = string })'),
    });
    const folder = bench.create('wrapper', 'both');
    for (const label of ['a', 'b']) bench.do(addBrick(folder, { label, source: `../${label}` }));
    const call = (name) => bench.module(folder).calls.find((each) => each.name === name);
    return { bench, folder, call, text: (file) => bench.text(`${folder}/${file}`) };
  };

  it('takes over variables file by file, widens a shared one, and leaves behind what only the Brick can check', () => {
    const { text } = build();
    expect(text('variable_a.tf')).toBe('variable "a_peer" {\n  type = string\n}\n');
    expect(text('variables-common.tf')).toContain('type = object({ name = string, id = string })');
    expect(text('outputs.tf')).toMatch(
      /output "thing" \{[^]*module\.a\.thing\n {2}sensitive {3}= true[^]*output "b_thing"/,
    );
  });

  it('wires an output to an input, refuses a loop, and takes the variable over again', () => {
    const { bench, folder, call, text } = build();
    const before = text('variable_b.tf');
    bench.do(wire(folder, call('b'), 'b_peer', 'module.a.thing.id'));
    expect(text('variable_b.tf')).toBeUndefined();
    const wires = wiresOf(bench.module(folder));
    expect(wires).toEqual([{ from: 'a', output: 'thing', to: 'b', input: 'b_peer' }]);
    expect(rowsOf(['b', 'a'], wires)).toEqual([['a'], ['b']]);
    expect(() => bench.do(wire(folder, call('a'), 'a_peer', 'module.b.thing.id'))).toThrow(/loop/);
    expect(() => bench.do(removeWithDependants(folder, 'module.a'))).toThrow(/module.a is still used/);
    bench.do(takeOver(folder, 'b', ['b_peer']));
    expect(text('variable_b.tf')).toBe(before);
    bench.do(removeWithDependants(folder, 'module.a'));
    expect(text('variable_a.tf')).toBeUndefined();
    expect(text('outputs.tf')).not.toContain('module.a');
  });

  it('follows a Brick’s new default, unless it has one of its own', () => {
    const { bench, folder, text } = build();
    const setDefault = (where, code) =>
      bench.do(setVariableArgument(where, bench.variable('a_peer', where), 'default', code));
    setDefault('a', '"one"');
    expect(text('variable_a.tf')).toContain('default = "one"');
    setDefault(folder, '"mine"');
    setDefault('a', '"two"');
    expect(text('variable_a.tf')).toContain('default = "mine"');
  });

  it('lets go of what a Brick no longer has, and refuses while it is wired', () => {
    const { bench, folder, call, text } = build();
    bench.do(wire(folder, call('b'), 'b_peer', 'module.a.thing.id'));
    expect(() => bench.do(removeWithDependants('a', 'azurerm_thing.this'))).toThrow(
      /output thing is still used, at .*main.tf:\d+/,
    );
    bench.do(removeWithDependants('b', 'azurerm_thing.this'));
    expect(text('outputs.tf')).not.toContain('module.b');
    bench.do(removeVariable('b', 'resource_group_object'));
    expect(text('main.tf').match(/var\.resource_group_object/g)).toHaveLength(1);
  });

  it('inherits the highest floor, and tags in the order of their merges', () => {
    const { bench, folder } = build();
    expect(inheritedFloors(bench.tree, bench.module(folder))).toMatchObject([
      { of: 'Terraform', version: '1.10.0', setBy: { name: 'a' } },
    ]);
    const [{ address, tags }] = taggedResources(bench.tree, bench.module(folder)).resources;
    expect(address).toBe('module.a.azurerm_thing.this');
    expect(tags.map(({ key, value }) => `${key}=${value}`)).toEqual([
      'a=true',
      'level=brick',
      'creation_mode=terraform',
      `${folder}=true`,
      'null=var.tags',
      'last=var.a_peer',
    ]);
  });

  it.each([
    ['https://example.com/a.git', 'v1.2.0', { source: 'git::https://example.com/a.git?ref=v1.2.0' }],
    [
      ' git::ssh://git@example.com/a.git//sub?depth=1&ref=main ',
      '2.0.0',
      { source: 'git::ssh://git@example.com/a.git//sub?depth=1&ref=2.0.0' },
    ],
    ['git@example.com:a/b.git?ref=v3.0.1', '', { source: 'git@example.com:a/b.git?ref=v3.0.1' }],
    ['acme/vnet/azurerm', 'v1.2.0', { source: 'acme/vnet/azurerm', version: '1.2.0' }],
  ])('pins %s at %s', (address, tag, expected) => {
    expect(pinnedCall(address, tag)).toEqual(expected);
    expect(() => pinnedCall(address, 'main')).toThrow(/version tag/);
  });
});

describe('resources, outputs and versions', () => {
  const main =
    'resource "azurerm_x" "this" {\n  count = 2\n  sizes = [1, 2]\n\n  lifecycle {\n    ignore_changes = [\n      tags, # Policy\n      sku,\n    ]\n  }\n}\n';

  it('binds an argument with its present value as the default', () => {
    const bench = new Bench({ 'main.tf': main }, 'x');
    const [resource] = bench.module().resources;
    bench.do(
      bindArgument('.', resource, 'sizes', {
        name: 'x_sizes',
        description: 'Sizes.',
        ...variableFor(resource, 'sizes'),
      }),
    );
    expect(bench.changed).toEqual({
      'main.tf': main.replace('[1, 2]', 'var.x_sizes'),
      'variables-x.tf':
        'variable "x_sizes" {\n  description = "Sizes."\n  type        = list(number)\n  default     = [1, 2]\n}\n',
    });
  });

  it('changes ignored paths one by one', () => {
    const ignoring = (paths) => {
      const bench = new Bench({ 'main.tf': main });
      return bench.do(setIgnoredChanges(bench.module().resources[0], paths)).text();
    };
    expect(ignoring(['tags', 'pool[0].size'])).toBe(main.replace('sku,', 'pool[0].size,'));
    expect(ignoring(['tags["a"]', 'sku'])).toBe(main.replace('tags,', 'tags["a"],'));
    expect(ignoring(['all'])).toContain('ignore_changes = all\n');
    expect(ignoring([])).toBe('resource "azurerm_x" "this" {\n  count = 2\n  sizes = [1, 2]\n}\n');
    expect(() => ignoring(['a + b'])).toThrow(/not an argument's path/);
  });

  it('outputs a sensitive object with its properties', () => {
    const bench = new Bench({ 'main.tf': main }).do(
      addOutputs('.', { addresses: ['azurerm_x.this'], isSensitive: true, properties: ['identity[0]'] }),
    );
    expect(bench.text('outputs.tf')).toMatch(
      /^output "x" \{[^}]*= azurerm_x\.this\n {2}sensitive {3}= true\n\}\n\noutput "x_identity" \{[^}]*= azurerm_x\.this\[\*\]\.identity\[0\]\n\}\n$/,
    );
  });

  it.each([
    ['>= 3.0, < 5, != 4.1.0', '4.2.0', '>= 4.2.0, < 5, != 4.1.0'],
    ['~> 3.0', '4.2.0', '~> 4.2'],
    ['~> 4.0', '4.2.1', '~> 4.2, >= 4.2.1'],
    ['~> 4.0.0', '4.2', '~> 4.2.0'],
  ])('moves the floor of %s to %s and keeps its ceiling', (constraint, version, expected) => {
    const text = (written) =>
      `terraform {\n  required_providers {\n    azurerm = { source = "hashicorp/azurerm", version = "${written}" }\n  }\n}\n`;
    expect(
      new Bench({ 'versions.tf': text(constraint) }).do(setProviderRequirement('.', 'azurerm', { version }))
        .changed,
    ).toEqual({ 'versions.tf': text(expected) });
  });

  it('refuses a floor above the ceiling', () => {
    const bench = new Bench({ 'main.tf': 'terraform {\n  required_version = ">= 1.3, < 2.0"\n}\n' });
    expect(() => bench.do(setTerraformFloor('.', '2.1'))).toThrow(
      '2.1 is outside the version constraint < 2.0',
    );
  });

  it('never loses a timeout that a resource sets', () => {
    const timed = (body) =>
      new Bench(
        {
          'main.tf': `variable "x_timeout_create" {\n  default = "30m"\n}\n\nresource "a_b" "c" {\n  timeouts {\n${body}  }\n}\n`,
        },
        'x',
      );
    for (const bench of [timed('    create = "3h"\n'), timed('    delete = local.t\n')])
      expect(() =>
        addTimeoutsAsTheyAre(bench.module(), bench.module().resources[0], ['create', 'delete']),
      ).toThrow(/would replace that value/);
    const mixed = timed('    create = var.x_timeout_create\n    delete = "4h" # Slow\n');
    expect(mixed.do(removeTimeouts(mixed.module(), mixed.module().resources[0])).text()).toBe(
      'resource "a_b" "c" {\n  timeouts {\n    delete = "4h" # Slow\n  }\n}\n',
    );
  });

  it('removes terraform.tf with its last requirement', () => {
    const bench = new Bench({ 'main.tf': main }).do(setTerraformFloor('.', '1.3.0'));
    expect(bench.changed).toEqual({ 'terraform.tf': 'terraform {\n  required_version = ">= 1.3.0"\n}\n' });
    expect(bench.do(setTerraformFloor('.', undefined)).changed).toEqual({});
  });
});
