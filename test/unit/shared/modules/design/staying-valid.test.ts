import { describe, expect, it } from 'vitest';
import { checkInput } from '../../../../../shared/evaluate/terraform/inputs';
import { bindArgument, removeWithDependants } from '../../../../../shared/modules/design/arguments';
import { setVariableArgument } from '../../../../../shared/modules/design/edit-validations';
import { renameVariable } from '../../../../../shared/modules/design/rename';
import { addVariable, removeVariable } from '../../../../../shared/modules/design/variables';
import { addBrick, takeOver, wire } from '../../../../../shared/modules/design/wrapper';
import { lintTree } from '../../../../../shared/modules/lint/lint';
import { definitionsOf } from '../../../../../shared/modules/tree/definitions';
import { parseExpression } from '../../../../../shared/syntax/hcl/parse';
import { blocksOf } from '../../../../../shared/syntax/hcl/query';
import { Bench } from '../../../../support/design';
import { allRules } from '../lint/linting';

const vnet = `variable "vnet_name" {
  description = "Its name."
  type        = string

  validation {
    condition     = length(var.vnet_name) >= 2
    error_message = "It needs two characters."
  }
}

variable "tags" {
  description = "Tags."
  default     = {}
}

resource "terraform_data" "this" {
  input = [var.vnet_name, var.tags]
}
`;

function twice() {
  const bench = new Bench({ 'vnet/main.tf': vnet, 'vnet/terraform.tf': 'terraform {}\n' });
  const folder = bench.create('wrapper', 'site');
  for (const label of ['vnet', 'spoke']) bench.do(addBrick(folder, { label, source: '../vnet' }));
  const names = (where = folder) =>
    bench
      .module(where)
      .variables.map(({ name }) => name)
      .sort();
  const findings = () => lintTree(bench.tree, allRules).filter((each) => each.folder === folder);
  return { bench, folder, names, findings, text: (file) => bench.text(`${folder}/${file}`) };
}

describe('a Brick that is added twice', () => {
  it('gets variables of its own, and shares only the common ones', () => {
    const { names, text, findings } = twice();
    expect(names()).toEqual(['spoke_name', 'tags', 'vnet_name']);
    expect(text('main.tf')).toMatch(/module "spoke" \{[^}]*vnet_name = var\.spoke_name/);
    expect(text('variable_spoke.tf')).toContain('length(var.spoke_name) >= 2');
    expect(findings()).toEqual([]);
  });

  it('has both copies follow a default, a rename and a removal', () => {
    const { bench, names, text } = twice();
    bench.do(setVariableArgument('vnet', bench.variable('vnet_name', 'vnet'), 'default', '"ab"'));
    expect(text('variable_spoke.tf')).toContain('default     = "ab"');
    bench.do(renameVariable('vnet', 'vnet_name', 'vnet_title'));
    expect(names()).toEqual(['spoke_title', 'tags', 'vnet_title']);
    bench.do(removeWithDependants('vnet', 'terraform_data.this'));
    expect(names()).not.toContain('spoke_title');
  });

  it('gets its own variable back after it was given a value', () => {
    const { bench, folder, names } = twice();
    bench.do(wire(folder, bench.module(folder).calls[1], 'vnet_name', '"fixed"'));
    expect(names()).toEqual(['tags', 'vnet_name']);
    bench.do(takeOver(folder, 'spoke', ['vnet_name']));
    expect(names()).toContain('spoke_name');
  });
});

describe('a variable that becomes required', () => {
  const size = { name: 'vnet_size', description: 'Its size.', type: 'number' };

  it('reaches every Wrapper above, and a deployment is told', () => {
    const { bench, folder, names, findings } = twice();
    const outer = bench.create('wrapper', 'region');
    bench.do(addBrick(outer, { label: 'site', source: `../${folder}` }));
    bench.do((editor) =>
      editor.write('prod/main.tf', 'module "a" {\n  source    = "../vnet"\n  vnet_name = "ab"\n}\n'),
    );
    bench.do(addVariable('vnet', size));
    expect(names(outer)).toEqual(['spoke_name', 'spoke_size', 'tags', 'vnet_name', 'vnet_size']);
    expect(findings()).toEqual([]);
    expect(lintTree(bench.tree, allRules).filter(({ severity }) => severity === 'error')).toMatchObject([
      { folder: 'prod', message: 'module.a does not set vnet_size, which vnet requires.' },
    ]);
    bench.do(removeVariable('vnet', 'vnet_size'));
    expect(names(outer)).toEqual(['spoke_name', 'tags', 'vnet_name']);
  });

  it('does so too when it loses its default', () => {
    const { bench, names } = twice();
    bench.do(addVariable('vnet', { ...size, default: '1' }));
    expect(names()).not.toContain('vnet_size');
    bench.do(setVariableArgument('vnet', bench.variable('vnet_size', 'vnet'), 'default', undefined));
    expect(names()).toContain('vnet_size');
  });
});

describe('a changed type', () => {
  const retyped = (from, to, condition, more = '') => {
    const validation = `validation {\ncondition = ${condition}\nerror_message = "It must be right."\n}`;
    const bench = new Bench({ 'main.tf': `variable "a" {\ntype = ${from}\n${more}\n${validation}\n}\n` });
    return bench.do(setVariableArgument('.', bench.variable('a'), 'type', to));
  };

  it.each([
    ['string', 'list(string)', 'length(var.a) >= 3', 'alltrue([for item in var.a : length(item) >= 3])'],
    [
      'set(string)',
      'string',
      'alltrue([for item in var.a : can(cidrhost(item, 0))])',
      'can(cidrhost(var.a, 0))',
    ],
    ['list(string)', 'set(number)', 'length(var.a) >= 3', 'length(var.a) >= 3'],
    ['string', 'number', 'contains(["1", "2"], var.a)', 'contains([1, 2], var.a)'],
    ['number', 'string', 'contains([1, 2], var.a)', 'contains(["1", "2"], var.a)'],
    ['object({ b = number })', 'any', 'var.a.b >= 1', 'var.a.b >= 1'],
    ['string', 'number', 'contains(["x"], var.a)', undefined],
    ['string', 'number', 'can(regex("^x", var.a))', undefined],
    ['string', 'bool', 'length(var.a) >= 3', undefined],
    ['object({ b = number })', 'object({})', 'var.a.b >= 1', undefined],
  ])('from %s to %s turns %s into %s', (from, to, condition, expected) =>
    expect(/condition += (.*)/.exec(retyped(from, to, condition).text())?.[1]).toBe(expected),
  );

  it('takes its default into a list', () =>
    expect(retyped('string', 'list(string)', 'length(var.a) >= 1', 'default = "x"').text()).toMatch(
      /default += \["x"\]/,
    ));

  it('keeps a condition that was written by hand, and the linter reports it', () =>
    expect(
      lintTree(retyped('string', 'list(string)', 'lower(var.a) == var.a').tree, allRules),
    ).toContainEqual(expect.objectContaining({ message: expect.stringContaining('var.a is of type list') })));
});

it.each([
  ['InGuestPatch', '03:55', 'accepted'],
  ['InGuestPatch', '05:00', 'refused'],
  ['OSImage', '05:00', 'accepted'],
  ['OSImage', '5h', 'refused'],
])('a duration that is bound to a variable, for the scope %s: %s is %s', (scope, value, outcome) => {
  const bench = new Bench({
    'main.tf': `resource "azurerm_maintenance_configuration" "a" {\n  scope = "${scope}"\n  window {\n    duration = "02:00"\n  }\n}\n`,
  });
  const { file, block } = bench.module().resources[0];
  const variable = { name: 'length', description: 'How long.', type: 'string' };
  bench.do(bindArgument('.', { file, block: blocksOf(block)[0] }, 'duration', variable));
  const given = new Map([['length', parseExpression(`"${value}"`).expression]]);
  expect(checkInput('length', { ...definitionsOf(bench.module()), given }).outcome).toBe(outcome);
});
