import { describe, expect, it } from 'vitest';
import { checkInput } from '../../../../shared/evaluate/terraform/inputs';
import { inputScope, rule, variable } from './support';

const check = (body, given, rest = '') =>
  checkInput('x', inputScope(variable(body) + rest, given === undefined ? {} : { x: given }));

describe('checkInput', () => {
  it('gives the evaluated message of each validation that refuses', () => {
    const body = rule('var.x > 5', '"${var.x} is small."') + rule('var.x > 0') + rule('var.x > 9', '"Tiny."');
    expect(check(body, '3')).toEqual({ outcome: 'refused', messages: ['3 is small.', 'Tiny.'] });
    expect(check(body, '10')).toEqual({ outcome: 'accepted', messages: [] });
  });

  it.each([
    ['type = string', undefined, 'x needs a value.'],
    ['nullable = false', 'null', 'x must not be null.'],
    ['type = number', '"many"', 'x must be a number, not a string.'],
    [
      'type = map(object({ days = list(bool) }))',
      '{ web = { days = [true, 2] } }',
      'x.web.days[1] must be true or false, not a number.',
    ],
    ['type = list(object({ a = string, b = string }))', '[{}]', 'x[0] needs "a" and "b".'],
    ['type = tuple([string])', '[]', 'x must have 1 item, not 0.'],
    ['type = list(any)', '[1, {}]', 'x must hold items that are all of one type.'],
    ['type = number\ndefault = []', '1', 'The default of x must be a number, not a tuple.'],
  ])('with %j refuses %s and says why', (body, given, message) => {
    expect(check(body, given)).toEqual({ outcome: 'refused', messages: [message] });
  });

  it.each([
    ['type = string', 'module.a.id', '', 'module.a is not known until Terraform runs.'],
    ['type = list(any)', '[{}, module.a.all]', '', 'module.a is not known until Terraform runs.'],
    [rule('can(yamlencode(var.x))'), '"a"', '', 'Patchwindow cannot work out yamlencode().'],
    [rule('length([md5(var.x)]) == 1'), 'null', '', 'Patchwindow cannot work out md5().'],
    [rule('try(var.x < var.y, true)'), '1', 'variable "y" {}', 'var.y has no valid value.'],
    [rule('var.x < local.a'), '1', 'locals {\na = local.b\nb = local.a\n}', 'local.a depends on itself.'],
  ])('with %j does not guess about %s', (body, given, rest, reason) => {
    expect(check(body, given, rest)).toEqual({ outcome: 'unknown', messages: [reason] });
  });

  it.each([
    ['type = list(number)', '[module.a.id, "x"]'],
    [rule('length(var.x) == 1'), '[module.a.id, "b"]'],
    [rule('alltrue([for name in var.x : length(name) < 2])'), '[module.a.id, "bb"]'],
    [rule('md5(var.x) == ""') + rule('var.x == ""'), '"a"'],
    [rule('var.x == 1', 'yamlencode(var.x)'), '2'],
    [rule('var.x == 1', 'null'), '2'],
  ])('with %j refuses %s on what is known', (body, given) => {
    expect(check(body, given)).toEqual({ outcome: 'refused', messages: [expect.stringMatching(/\w/)] });
  });

  const secret = 'variable "y" {\nsensitive = true\ndefault = "hunter2"\n}\nlocals {\na = upper(var.y)\n}';

  it.each([
    [`sensitive = true\n${rule('var.x == ""', '"Not ${var.x}."')}`, '"hunter2"'],
    [`ephemeral = true\n${rule('var.x == ""', '"Not ${var.x}."')}`, '"hunter2"'],
    [`sensitive = true\n${rule('{}[var.x]')}`, '"hunter2"'],
    [`sensitive = true\n${rule('var.x != ""', '{}[var.x]')}`, '"hunter2"'],
    ['sensitive = true\ntype = map(number)', '{ hunter2 = "x" }'],
    ['sensitive = true\ntype = map(number)\ndefault = { hunter2 = "x" }', undefined],
    [rule('var.x == ""', '"Not ${var.x}."'), 'sensitive("hunter2")'],
    [rule('var.x == ""', '"Not ${local.a}."'), '"a"'],
  ])('with %j keeps the secret out of its refusal', (body, given) => {
    const { outcome, messages } = check(body, given, secret);
    expect(outcome).toBe('refused');
    expect(messages.join()).toContain('hidden');
    expect(messages.join()).not.toMatch(/hunter2/i);
  });

  it('still shows what tells nothing of a secret', () => {
    expect(check(`sensitive = true\n${rule('var.x == ""')}`, '"a"').messages).toEqual(['No.']);
    expect(check('sensitive = true', undefined).messages).toEqual(['x needs a value.']);
  });

  it.each([
    ['a string that doubles', 60, (last) => `"\${${last}}\${${last}}"`, '1,000,000 steps'],
    ['a tuple that doubles', 60, (last) => `[${last}, ${last}]`, '5,000,000 items'],
    ['a type that doubles', 60, (last) => `slice(tolist([[${last}, ${last}]]), 0, 0)`, 'limit of'],
    ['a long chain', 5000, (last) => last, 'levels of nesting'],
    ['a long chain of calls', 5000, (last) => `try(tolist([${last}]))`, 'levels of nesting'],
  ])('names the limit for %s through locals', (_, count, next, limit) => {
    const lines = Array.from({ length: count }, (_, index) => `a${index + 1} = ${next(`local.a${index}`)}`);
    const locals = `locals {\na0 = "ab"\n${lines.join('\n')}\n}`;
    expect(check(rule(`var.x != local.a${count}`), '1', locals)).toEqual({
      outcome: 'unknown',
      messages: [expect.stringContaining(limit)],
    });
  });
});
