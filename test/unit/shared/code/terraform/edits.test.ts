import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { valueAt } from '../../../../../shared/support/json';
import { UserError } from '../../../../../shared/support/user-error';
import { after, changedLines, foundIn, job, shown } from '../../../../support/terraform-code';

const locals = (code, body) => ({ 'main.tf': `locals {\n${code}\n}\n${job(body)}` });
const alone = (body) => ({ 'main.tf': job(body) });
const typed = (type, value, body) => ({
  'main.tf': `variable "v" {\ntype = ${type}\n}\n${job(body)}`,
  'terraform.tfvars': `v = ${value}\n`,
});
const child = (variable, body, given = '') => ({
  'main.tf': `module "m" {\nsource = "./m"\n${given}\n}\n`,
  'm/main.tf': `variable "v" {\n${variable}\n}\n${job(body)}`,
});
const dynamic = (forEach, content) => `dynamic "b" {\nfor_each = ${forEach}\ncontent {\n${content}\n}\n}`;
const json = (body) => ({
  'main.tf.json': JSON.stringify({ resource: { azurerm_job: { a: body } } }, null, 1),
});
const vars = 'terraform.tfvars';

describe('assign', () => {
  it.each([
    ['an argument', alone('x = "a" # why'), ['x'], '${b}', ['- x = "a" # why', '+ x = "$${b}" # why']],
    ['a quoted number', alone('x = "1"'), ['x'], 2, ['- x = "1"', '+ x = "2"']],
    ['a negative number', alone('x = -1'), ['x'], 2, ['- x = -1', '+ x = 2']],
    ['an absent argument', alone(''), ['x'], 1, ['+ x = 1']],
    ['an absent list', alone(''), ['x', 0], 'a', ['+ x = ["a"]']],
    [
      'an absent block',
      alone('x = 1'),
      ['b', 0, 'c', 0, 'y'],
      1,
      ['+ b {', '+ c {', '+ y = 1', '+ }', '+ }'],
    ],
    ['a second block', alone('b {\ny = 1\n}'), ['b', 1], { y: 2 }, ['+ b {', '+ y = 2', '+ }']],
    ['no argument', alone('x = 1\ny = 2'), ['x'], undefined, ['- x = 1']],
    ['no block', alone('b {\ny = 1\n}'), ['b', 0], undefined, ['- b {', '- y = 1', '- }']],
    [
      'no value, where it is passed in',
      locals('a = 1', 'x = local.a'),
      ['x'],
      undefined,
      ['- a = 1', '+ a = null'],
    ],
    [
      'through functions',
      locals('a = 1', 'x = coalesce(null, try(lookup(merge({ k = 0 }, { k = local.a }), "k"), 0))'),
      ['x'],
      2,
      ['- a = 1', '+ a = 2'],
    ],
    [
      'through loops',
      locals('a = [["p"], ["q"]]', 'x = toset(flatten([for each in local.a : each]))'),
      ['x', 1],
      'r',
      ['- a = [["p"], ["q"]]', '+ a = [["p"], ["r"]]'],
    ],
    [
      'the chosen branch',
      alone('x = false ? 1 : 2'),
      ['x'],
      3,
      ['- x = false ? 1 : 2', '+ x = false ? 1 : 3'],
    ],
    ['a part of a template', locals('a = 4', 'x = "PT${local.a}H"'), ['x'], 'PT14H', ['- a = 4', '+ a = 14']],
    [
      'the text of a template',
      locals('a = 4', 'x = "PT${local.a}H"'),
      ['x'],
      'PT4H"',
      ['- x = "PT${local.a}H"', '+ x = "PT${local.a}H\\""'],
    ],
    [
      'digits in two parts',
      locals('a = "01"\nb = "02"', 'x = "${local.a}:${local.b}"'),
      ['x'],
      '03:04',
      ['- a = "01"', '- b = "02"', '+ a = "03"', '+ b = "04"'],
    ],
    [
      'a padded number',
      locals('a = 21', 'x = format("%02d:00", local.a)'),
      ['x'],
      '09:00',
      ['- a = 21', '+ a = 9'],
    ],
    [
      'the pattern of a format',
      locals('a = 21', 'x = format("%02d:00", local.a)'),
      ['x'],
      '21:30',
      ['- x = format("%02d:00", local.a)', '+ x = format("%02d:30", local.a)'],
    ],
    [
      'beside an unknown',
      locals('a = "18:00"', 'x = "${substr(timestamp(), 0, 10)}T${local.a}Z"'),
      ['x'],
      '\uffffT19:40Z',
      ['- a = "18:00"', '+ a = "19:40"'],
    ],
    [
      'a date layout',
      alone(`x = formatdate("YYYY-MM-DD'T'18:00:00Z", timestamp())`),
      ['x'],
      '\uffffT19:40:00Z',
      [
        `- x = formatdate("YYYY-MM-DD'T'18:00:00Z", timestamp())`,
        `+ x = formatdate("YYYY-MM-DD'T'19:40:00Z", timestamp())`,
      ],
    ],
    [
      'a joined list',
      locals('a = ["p"]', 'x = join(", ", local.a)'),
      ['x'],
      'p, q',
      ['- a = ["p"]', '+ a = ["p", "q"]'],
    ],
    [
      'a split string',
      locals('a = "p,q"', 'x = split(",", local.a)'),
      ['x', 0],
      undefined,
      ['- a = "p,q"', '+ a = "q"'],
    ],
    [
      'a new item',
      typed('set(string)', '["q"]', 'x = var.v'),
      ['x', 1],
      'p',
      [`${vars} - v = ["q"]`, `${vars} + v = ["q", "p"]`],
    ],
    [
      'no item of a set',
      typed('set(string)', '["q", "p"]', 'x = var.v'),
      ['x', 0],
      undefined,
      [`${vars} - v = ["q", "p"]`, `${vars} + v = ["q"]`],
    ],
    [
      'no item that is passed in',
      locals('a = 1', 'x = concat([local.a], [2])'),
      ['x', 0],
      undefined,
      ['- x = concat([local.a], [2])', '+ x = concat([], [2])'],
    ],
    ['a whole list', alone('x = [\n"p", # why\n"q",\n]'), ['x'], ['p'], ['- "q",']],
    ['another list', alone('x = ["p"]'), ['x'], ['q', 'r'], ['- x = ["p"]', '+ x = ["q", "r"]']],
    ['a whole map', alone('x = {\np = 1\nq = 2\n}'), ['x'], { p: 1, r: 3 }, ['- q = 2', '+ r = 3']],
    [
      "a key, in the instance's own map",
      locals('a = { k = {\np = 1\n} }\nb = { q = 2 }', 'for_each = local.a\nx = merge(each.value, local.b)'),
      ['x', 'r'],
      3,
      ['+ r = 3'],
    ],
    [
      'an optional attribute',
      typed('object({ p = optional(number) })', '{\n}', 'x = var.v.p'),
      ['x'],
      2,
      [`${vars} + p = 2`],
    ],
    [
      'a default inside a default',
      typed(
        'object({ p = optional(object({ q = optional(number, 1), r = optional(number, 1) }), {}) })',
        '{\n}',
        'x = var.v.p.q',
      ),
      ['x'],
      2,
      [`${vars} + p = {`, `${vars} + q = 2`, `${vars} + }`],
    ],
    [
      'an item beside a default',
      typed('object({ p = optional(list(string), ["a"]) })', '{\n}', 'x = var.v.p'),
      ['x', 1],
      'b',
      [`${vars} + p = ["a", "b"]`],
    ],
    [
      'a null that a default fills',
      typed('object({ p = optional(number, 1) })', '{ p = null }', 'x = var.v.p'),
      ['x'],
      2,
      [`${vars} - v = { p = null }`, `${vars} + v = { p = 2 }`],
    ],
    ["a child's default", child('default = "a"', 'x = "mc-${var.v}"'), ['x'], 'mc-b', ['+ v = "b"']],
    [
      "a part of a child's default",
      child('default = { p = 1, q = 2 }', 'x = var.v.p'),
      ['x'],
      3,
      ['+ v = {', '+ p = 3', '+ q = 2', '+ }'],
    ],
    [
      'a null that is not allowed',
      child('default = 1\nnullable = false', 'x = var.v', 'v = null'),
      ['x'],
      2,
      ['- v = null', '+ v = 2'],
    ],
    [
      "a root's default",
      { 'main.tf': `variable "v" {\ndefault = 1\n}\n${job('x = var.v')}` },
      ['x'],
      2,
      ['- default = 1', '+ default = 2'],
    ],
    [
      "a root's default beside a var-file",
      { 'main.tf': `variable "v" {\ndefault = 1\n}\n${job('x = var.v')}`, [vars]: 'w = 1\n' },
      ['x'],
      2,
      [`${vars} + v = 2`],
    ],
    [
      'an override',
      { ...alone('x = 1'), 'override.tf': job('x = 2') },
      ['x'],
      3,
      ['override.tf - x = 2', 'override.tf + x = 3'],
    ],
    [
      'a new dynamic block',
      locals('a = ["p"]', dynamic('local.a', 'y = b.value')),
      ['b', 1],
      { y: 'q' },
      ['- a = ["p"]', '+ a = ["p", "q"]'],
    ],
    [
      'no dynamic block',
      locals('a = ["p", "q"]', dynamic('local.a', 'y = b.value')),
      ['b', 0],
      undefined,
      ['- a = ["p", "q"]', '+ a = ["q"]'],
    ],
    [
      'an optional block',
      child('default = null', dynamic('var.v == null ? [] : [var.v]', 'y = b.value.p')),
      ['b', 0, 'y'],
      1,
      ['+ v = {', '+ p = 1', '+ }'],
    ],
    [
      'no optional block',
      child('', dynamic('var.v == null ? [] : [var.v]', 'y = b.value'), 'v = 1'),
      ['b', 0],
      undefined,
      ['- v = 1', '+ v = null'],
    ],
    ['a JSON argument', json({ x: 'a' }), ['x'], 'b', ['main.tf.json - "x": "a"', 'main.tf.json + "x": "b"']],
    [
      'a JSON template',
      json({ x: '"${1}:00' }),
      ['x'],
      '"1:30',
      ['main.tf.json - "x": "\\"${1}:00"', 'main.tf.json + "x": "\\"${1}:30"'],
    ],
    ['no JSON argument', json({ x: 1, y: 2 }), ['x'], undefined, ['main.tf.json - "x": 1,']],
    [
      'a new JSON argument',
      json({ b: { x: 1 } }),
      ['b', 0, 'y'],
      2,
      ['main.tf.json - "x": 1', 'main.tf.json + "x": 1,', 'main.tf.json + "y": 2'],
    ],
    [
      'a decoded file',
      { ...alone('x = jsondecode(file("a.json")).p'), 'a.json': '{\n"p": 1\n}' },
      ['x'],
      2,
      ['a.json - "p": 1', 'a.json + "p": 2'],
    ],
  ])('writes %s', (_, files, path, value, lines) => {
    expect(changedLines(files, after(files, foundIn(files)[0].assign(path, value)))).toEqual(lines);
  });

  it.each([
    ['a sum', locals('a = 1 + 1', 'x = local.a'), 3, /^main.tf:2: This value is computed/],
    ['a bound', locals('a = 1', 'x = max(local.a, 0)'), -1, /^main.tf:5: This value is computed/],
    [
      'a key',
      alone('for_each = { k = 1 }\nx = "mc-${each.key}"'),
      'mc-j',
      /^main.tf:3: This value is computed/,
    ],
    [
      'a date',
      alone('x = formatdate("YYYY", "2027-01-01T00:00:00Z")'),
      '2028',
      /^main.tf:2: This value is computed/,
    ],
    ['the clock', locals('a = timestamp()', 'x = local.a'), 'soon', /^main.tf:2: /],
    [
      'a missing input',
      { 'main.tf': `variable "v" {}\n${job('x = var.v')}` },
      1,
      /^main.tf:1: .*The variable v has no value/,
    ],
    [
      'two parts',
      locals('a = "p"', 'x = "${local.a}-q"'),
      'rr-s',
      /^main.tf:5: .*more than one would change/,
    ],
    [
      'one source for two parts',
      locals('a = "1"', 'x = "${local.a}:${local.a}"'),
      '2:3',
      /^main.tf:2: Two parts/,
    ],
    [
      'a zero before a number',
      locals('a = 21', 'x = "${local.a}:00"'),
      '09:00',
      /^main.tf:2: The code here cannot give that value/,
    ],
    [
      'the removal of a default',
      child('default = 1', 'x = var.v'),
      undefined,
      /^m\/main.tf:2: This is a default/,
    ],
    ['code in JSON', json({ x: '${1}' }), 2, /^main.tf.json:5: This is code inside a JSON string/],
    ['a broken file', alone('x = 1\ny = ?'), 2, /Fix the syntax error in main.tf/],
    [
      'a download',
      { 'main.tf': 'module "m" { source = "./.terraform/m" }', '.terraform/m/main.tf': job('x = 1') },
      2,
      /^.terraform\/m\/main.tf:2: This is in a downloaded module/,
    ],
  ])('refuses %s', (_, files, value, message) => {
    const attempt = () => after(files, foundIn(files)[0].assign(['x'], value));
    expect(attempt).toThrow(UserError);
    expect(attempt).toThrow(message);
  });

  it('refuses a value that was given by hand', () => {
    const files = typed('list(string)', '["a"]', 'x = var.v');
    const [resource] = foundIn(files, { values: { v: '["b"]' } });
    expect(() => after(files, resource.assign(['x', 0], 'c'))).toThrow(
      /main.tf:1: The value of v was given by hand/,
    );
  });

  it('refuses a second change without a new read', () => {
    const files = alone('x = 1\ny = 1');
    const [resource] = foundIn(files);
    expect(() => after(after(files, resource.assign(['x'], 100)), resource.assign(['y'], 2))).toThrow(
      /has changed since/,
    );
  });

  it('changes one line, and the value reads back, however it is passed on', () => {
    const passes = fc.constantFrom(
      (code) => `[0, ${code}][1]`,
      (code) => `merge({ k = "z" }, { k = ${code} }).k`,
      (code) => `lookup(tomap({ k = ${code} }), "k", "z")`,
      (code) => `try({}.k, ${code})`,
      (code) => `coalesce(null, ${code})`,
      (code) => `(true ? ${code} : "z")`,
      (code) => `one(toset(flatten([for each in [${code}] : [each]])))`,
      (code) => `"\${${code}}"`,
      (code) => `format("%s", ${code})`,
      (code) => `jsondecode(jsonencode([${code}]))[0]`,
    );
    const homes = fc.constantFrom(
      (wrap) => locals('a = "old"', `x = ${wrap('local.a')}`),
      (wrap) =>
        typed(
          'map(object({ p = optional(string, "old") }))',
          '{\n  k = {\n  }\n}',
          `for_each = var.v\nx = ${wrap('each.value.p')}`,
        ),
      (wrap) => child('type = string', `x = ${wrap('var.v')}`, `v = ${wrap('"old"')}`),
      (wrap) => child('default = "old"', `x = ${wrap('var.v')}`),
      (wrap) => ({
        'main.tf': `variable "v" {}\n${job(`x = ${wrap('var.v')}`)}`,
        'a.auto.tfvars.json': '{\n  "v": "old"\n}\n',
      }),
    );
    const texts = fc.string({ unit: fc.constantFrom(...'a1 "\\${}%\n#é'.split('')), minLength: 1 });
    fc.assert(
      fc.property(
        homes,
        fc.array(passes, { maxLength: 4 }),
        texts,
        fc.boolean(),
        (home, steps, text, isWindows) => {
          const plain = Object.entries<string>(
            home((code) => steps.reduce((inner, step) => step(inner), code)),
          );
          const files = Object.fromEntries(
            plain.map(([path, code]) => [path, isWindows ? `\ufeff${code.replaceAll('\n', '\r\n')}` : code]),
          );
          const edited = after(files, foundIn(files)[0].assign(['x'], text));
          expect(valueAt(foundIn(edited)[0].body, ['x'])).toBe(text);
          expect(
            changedLines(files, edited)
              .map((line) => /[+-]/.exec(line)[0])
              .join(''),
          ).toMatch(/^-?\+$/);
        },
      ),
      { numRuns: 150 },
    );
  });
});

describe('remove and duplicate', () => {
  const perRing = (rest = '') => ({
    'main.tf': 'module "m" {\nsource = "./m"\nfor_each = {\na = 1\nb = 2\n}\n}\n',
    'm/main.tf': job('') + rest,
  });
  const namesIn = (files) =>
    foundIn(files).map(
      ({ address, body }) => `${address.replace(/\.?azurerm_job\.?/, '')}${shown(body).x ?? ''}`,
    );

  it.each([
    ['a block', { 'main.tf': job('x = 1') + job('', 'b') }, ['b'], ['a1', 'c1', 'b']],
    [
      'a JSON block',
      { 'main.tf.json': '{"resource": {"azurerm_job": {"a": {"x": 1}, "b": {}}}}' },
      ['b'],
      ['a1', 'b', 'c1'],
    ],
    [
      'an entry',
      typed('map(number)', '{ a = 1, b = 2 }', 'for_each = var.v\nx = each.value'),
      ['a["b"]2'],
      ['a["a"]1', 'a["b"]2', 'a["c"]1'],
    ],
    ['an item of a set', alone('for_each = toset(["b", "a"])'), ['a["b"]'], ['a["a"]', 'a["b"]', 'a["c"]']],
    [
      'an item with a name',
      locals(
        'l = [{ n = "a", p = 1 }, { n = "b", p = 2 }]',
        'for_each = { for r in local.l : r.n => r.p }\nx = each.value',
      ),
      ['a["b"]2'],
      ['a["a"]1', 'a["b"]2', 'a["c"]1'],
    ],
    [
      'the call of a module that holds nothing else',
      perRing(),
      ['module.m["b"]a'],
      ['module.m["a"]a', 'module.m["b"]a', 'module.m["c"]a'],
    ],
  ])('work on %s', (_, files, fewer, more) => {
    const [resource] = foundIn(files);
    expect(namesIn(after(files, resource.remove()))).toEqual(fewer);
    expect(namesIn(after(files, resource.duplicate('c')))).toEqual(more);
  });

  it.each([
    ['a count', alone('count = 2'), /main.tf:1: The instances of this block are computed/],
    [
      'a module that holds more',
      perRing('resource "azurerm_machine" "vm" {}'),
      /m\/main.tf:1: This also makes module.m\["b"\]/,
    ],
    [
      'an item that makes two',
      alone('for_each = merge([for a in ["p", "q"] : { for b in ["r"] : "${a}${b}" => b }]...)'),
      /This also makes azurerm_job.a\["qr"\]/,
    ],
    ['a default', child('default = { a = 1 }', 'for_each = var.v'), /are computed/],
  ])('refuse %s', (_, files, message) => {
    const [resource] = foundIn(files);
    expect(() => after(files, resource.remove())).toThrow(message);
    expect(() => after(files, resource.duplicate('c'))).toThrow(message);
  });

  const follower = (rest) => `resource "terraform_data" "follower" {\n${rest}\n}\n`;
  const rings = (rest) =>
    typed(
      'any',
      '{ a = { hosts = ["h"] }, b = { hosts = [] } }',
      `for_each = var.v\n}\n${rest.slice(0, -3)}`,
    );

  it.each([
    ['its call', perRing(follower('input = azurerm_job.a.id'))],
    ['its entry', rings(follower('for_each = var.v\ninput = azurerm_job.a[each.key].id'))],
  ])('take what belongs to an instance along with %s, but not the other way round', (_, files) => {
    const resources = foundIn(files);
    expect(foundIn(after(files, resources[0].remove()))).toHaveLength(2);
    expect(() => after(files, resources.find(({ type }) => type === 'terraform_data').remove())).toThrow(
      /This also makes/,
    );
  });

  it('remove no entry that something else is made from', () => {
    const files = rings(
      'resource "azurerm_machine" "vm" {\nfor_each = toset(flatten([for ring in var.v : ring.hosts]))\n}\n',
    );
    expect(() => after(files, foundIn(files)[0].remove())).toThrow('This also makes azurerm_machine.vm["h"]');
  });

  it('leave no reference dangling, and take no label twice', () => {
    const files = { 'main.tf': `${job('')}output "id" {\nvalue = azurerm_job.a.id\n}\n` };
    const [resource] = foundIn(files);
    expect(() => after(files, resource.remove())).toThrow(/main.tf:5: This still refers to azurerm_job.a/);
    expect(() => after(files, resource.duplicate('a'))).toThrow(/already one called "a"/);
    expect(() => after(files, resource.duplicate('a b'))).toThrow(/cannot be a block's label/);
  });
});
