import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkInput } from '../../shared/evaluate/terraform/inputs';
import { lacks } from '../support/needs';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';
import { inputScope, rule, variable } from '../unit/shared/evaluate/support';

const suite = 'checkInput beside terraform plan';
const none = undefined;
const typed = (type, rest = '') => variable(`type = ${type}\n${rest}`);
const nested =
  'object({ a = optional(number, 1), b = optional(object({ c = optional(string, "c") }), {}), d = optional(bool) })';

/** A module, and the values to give its variable x. */
const table = [
  [variable(''), [none, 'null', '[1, {}]']],
  [typed('string'), ['1', 'true', '[]', 'null']],
  [typed('number'), ['"1e2"', '"x"', 'true', '12345678901234567890']],
  [typed('bool'), ['"true"', '"1"', '"True"', '1']],
  [typed('list'), ['[1, "a"]', '[1, []]', '{}']],
  [typed('map'), ['{ a = 1 }', '{ a = 1, b = {} }', '[]']],
  [typed('"string"'), ['"a"']],
  [typed('set'), ['[]']],
  [typed('list(optional(string))'), ['[]']],
  [typed('object({ "a" = string })'), ['{ a = 1 }']],
  [typed('object({ a = string, a = number })'), ['{ a = 1 }']],
  [typed('(string)'), ['"a"']],
  [typed('list((string))'), ['["a"]']],
  [typed('tuple([string, number])'), ['[1, "2"]', '[1]', '[1, 2, 3]', 'tolist([1, 2])']],
  [typed('object({ a = string })'), ['{ a = null }', '{ a = 1, extra = [] }', '{}', 'tomap({ a = 1 })']],
  [
    typed('list(object({ a = any }))'),
    ['[{ a = 1 }, { a = "x" }]', '[{ a = 1 }, { a = [] }]', '[{ a = [] }, null]'],
  ],
  [
    typed('map(object({ a = optional(any) }))'),
    ['{ p = {}, q = { a = 1 } }', '{ p = {}, q = { a = [1] } }', '{ p = { a = 1 }, q = { a = {} } }'],
  ],
  [typed('set(object({ a = any }))'), ['[{ a = 1 }, { a = "x" }]', '[{ a = 1 }, { a = 2 }]']],
  [
    typed('map(any)'),
    ['{ a = null, b = [1] }', '{ a = { b = 1 }, c = { d = [] } }', '{ a = { b = 1 }, c = {} }'],
  ],
  [typed('map(list(any))'), ['{ a = [1], b = ["x"], c = [] }', '{ a = [1], b = [[]] }']],
  [
    typed('map(list(map(any)))', 'default = { a = [{ c = 1 }], b = [] }'),
    [none, '{ a = [{ c = 1 }], b = [] }'],
  ],
  [typed('list(list(string))'), ['compact([])', '[[], null]']],
  [typed('object({ a = optional(number, "x") })'), ['{ a = 1 }']],
  [typed('object({ a = optional(string, upper("x")) })'), ['{}']],
  [
    typed(nested, rule('jsonencode(var.x) == ""', 'jsonencode(var.x)')),
    ['{}', '{ a = null, b = null }', '{ a = "2", b = { c = 3 } }', 'null', 'tomap({ a = 5 })'],
  ],
  [
    typed(
      `map(list(${nested}))`,
      `default = { k = [{}, null] }\n${rule('var.x == null', 'jsonencode(var.x)')}`,
    ),
    [none, '{ k = toset([{ a = 2 }]) }'],
  ],
  [typed('set(string)', rule('length(var.x) == 2')), ['["a", "a"]', '[1, "1", 2]']],
  [typed('list(string)', rule('var.x != []')), ['[]']],
  [typed('number', 'default = "x"'), [none, '1']],
  [variable('default = upper("a")'), [none]],
  [variable('default = [for v in [1] : v + 1]'), [none]],
  [variable('nullable = false'), ['null', 'tostring(null)', '[null]']],
  [variable('nullable = false\ndefault = null'), ['1']],
  [variable(`nullable = false\ndefault = 1\n${rule('var.x == 1')}`), [none, 'null', '2']],
  [variable(`default = 1\n${rule('var.x == 2', '"Not ${coalesce(var.x, 0)}."')}`), [none, 'null', '2']],
  [
    typed('number', rule('var.x % 1 == 0', '"Whole."') + rule('var.x >= 1 && var.x <= 31', '"  Range.\\n"')),
    ['1', '1.1', '0.5', '32', 'null'],
  ],
  [typed('string', rule('var.x == null || length(var.x) < 3')), ['null', '"👩‍👩‍👧é"', '"abc"']],
  [typed('string', rule('contains(["a", "b"], var.x)')), ['"a"', '"A"', 'null']],
  [typed('string', rule('can(regex("^[0-9a-f]{8}$", var.x))')), ['"0123abcd"', '"0123abcd\\n"', 'null']],
  [
    typed('list(string)', rule('alltrue([for c in var.x : can(cidrhost(c, 0))])')),
    ['[]', '["010.0.0.0/8"]', '["10.0.0.0"]', 'null'],
  ],
  [variable(rule('var.x')), ['true', '"true"', '"false"', '1', 'null']],
  [variable(rule('true')), ['1']],

  [variable(rule('var.x != 1', '"Not ${var.x}."')), ['2', 'null', '[]']],
  [variable(rule('var.x == 1', 'var.x')), ['1', '2']],
  [variable(rule('var.x == 1', '[]')), ['1', '2']],
  [variable(rule('var.x == 1', 'null')), ['1']],
  [variable(rule('var.x == 1', '""')), ['1']],
  [variable(rule('var.x < var.y')) + `variable "y" {\ndefault = 5\n${rule('var.y > var.x')}}\n`, ['1']],
  [variable(`sensitive = true\n${rule('length(var.x) > 3', '"Short."')}`), ['"abc"', '"abcd"']],
  [variable(`sensitive = true\n${rule('length(var.x) > 3', '"${var.x} is short."')}`), ['"abcd"']],
  [variable(rule('var.x < var.most')) + 'variable "most" {\ntype = number\ndefault = "5"\n}\n', ['4', '5']],
  [
    variable(rule('contains(local.all, var.x)', 'join("/", local.all)')) +
      'locals {\nall = concat(local.some, ["b"])\nsome = ["a"]\n}\n',
    ['"b"', '"c"'],
  ],
  [variable(rule('var.x != "" && local.size < 3')) + 'locals {\nsize = length(var.x)\n}\n', ['"a"', '"abc"']],
];

const cases = table.flatMap(([module, values]) => values.map((given) => ({ module, given })));

/** The errors of each case. An early error hides later ones, so refused cases leave until the plan passes. */
async function errorsOfTerraform() {
  const { run, attempt } = await rigForTest();
  const call = (index, given) =>
    `module "case${index}" {\nsource = "./case${index}"\n${given ? `x = ${given}` : ''}\n}\n`;
  const folder = scratch(
    new Map(
      cases.flatMap((_, index) => [
        [`case${index}.tf`, call(index)],
        [`case${index}/main.tf`, ''],
      ]),
    ),
  );
  await run(folder, 'terraform', 'get');
  for (const [index, { module, given }] of cases.entries()) {
    writeFileSync(join(folder, `case${index}.tf`), call(index, given));
    writeFileSync(join(folder, `case${index}/main.tf`), module);
  }
  const errors = cases.map(() => []);
  for (;;) {
    const { status, stdout, output } = await attempt(folder, 'terraform', 'plan', '-json');
    if (status === 0) return errors;
    const found = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).diagnostic)
      .filter((diagnostic) => diagnostic?.severity === 'error');
    expect(found, output).not.toEqual([]);
    for (const error of found) {
      const place = /case(\d+)/.exec(`${error.range?.filename} ${error.summary} ${error.detail}`);
      expect(place, JSON.stringify(error)).not.toBeNull();
      const [name, index] = place;
      errors[index].push(error);
      rmSync(join(folder, `${name}.tf`), { force: true });
    }
  }
}

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it('accepts and refuses the same values, with the same messages of the module', async () => {
    const errors = await errorsOfTerraform();
    for (const [index, { module, given }] of cases.entries()) {
      const verdict = checkInput('x', inputScope(module, given ? { x: given } : {}));
      const label = `${JSON.stringify(cases[index])}\n${JSON.stringify(errors[index])}\n${verdict.messages.join()}`;
      expect.soft(verdict.outcome, label).toBe(errors[index].length > 0 ? 'refused' : 'accepted');
      const own = errors[index].map(({ detail }) => /^(.+)\n\nThis was checked by/.exec(detail)?.[1]);
      if (own.length > 0 && own.every(Boolean))
        expect.soft(new Set(verdict.messages), label).toEqual(new Set(own));
    }
  });
});
