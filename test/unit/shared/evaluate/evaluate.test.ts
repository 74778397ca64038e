import { describe, expect, it } from 'vitest';
import { evaluate } from '../../../../shared/evaluate/terraform/evaluate';
import { stringValue } from '../../../../shared/evaluate/terraform/value';
import { expressionOf } from './support';

const outcomeOf = (code, scope?) => evaluate(expressionOf(code), scope);

describe('evaluate', () => {
  it('gives a failure the range of the part that fails', () => {
    expect(outcomeOf('[1, upper([]), {}.a]').failure).toEqual({
      message: 'upper: argument 1 must be a string, not a tuple.',
      start: 4,
      end: 13,
    });
  });

  it('asks the scope for references and for impure functions', () => {
    const scope = {
      lookup: (root, name) => stringValue(`${root}/${name}`),
      call: (name) => (name === 'timestamp' ? stringValue('2027-01-16T22:00:00Z') : undefined),
    };
    const code = '"${var.a} ${bare} ${[for var in [{ a = 1 }] : var.a][0]} ${formatdate("D", timestamp())}"';
    expect(outcomeOf(code, scope).value).toMatchObject({ value: 'var/a bare/undefined 1 16' });
  });

  it.each([
    ['can(var.a.b)', 'var.a'],
    ['try(var.a.b, 1)', 'var.a'],
    ['try([][0], md5("a"), 1)', 'md5()'],
    ['can(length([md5(null)]))', 'md5()'],
    ['[][0] || var.a', 'var.a'],
    ['var.a ? 1 : [][0]', 'var.a'],
    ['var.a == null', 'var.a'],
    ['"a${var.a}"', 'var.a'],
    ['[for v in [1] : v if var.a]', 'var.a'],
    ['length(toset([var.a, "b"]))', 'var.a'],
    ['contains([var.a], "b")', 'var.a'],
    ['length(flatten([var.a]))', 'var.a'],
    ['coalesce(1, var.a)', 'var.a'],
    ['provider::azapi::parse_resource_id("a", "b")', 'parse_resource_id()'],
    ['constructor(1)', 'constructor()'],
    ['0.1 + 0.2 == 0.3', 'digits'],
    ['9007199254740993 == 9007199254740992', 'digits'],
    ['9007199254740991 + 2', 'digits'],
    ['tostring(1 / 3)', 'digits'],
    ['jsondecode("0.10000000000000000001")', 'digits'],
    ['format("%.1f", 0.15)', 'digits'],
    ['1 / 0', 'zero'],
  ])('leaves %s unknown', (code, reason) => {
    expect(outcomeOf(code)).toMatchObject({
      value: { kind: 'unknown', reason: expect.stringContaining(reason) },
      failure: undefined,
    });
  });

  it.each([
    ['var.a || true', true],
    ['false && var.a', false],
    ['length([var.a, 1])', 2],
    ['contains([var.a, "b"], "b")', true],
    ['merge({ a = var.a }, { b = 1 }).b', 1],
    ['[var.a] == null', false],
  ])('works out %s around the unknown', (code, value) => {
    expect(outcomeOf(code).value).toMatchObject({ value });
  });

  const long = (length) => `format("%0${length}d", 0)`;

  it.each([
    ['a chain of operators', '1' + ' + 1'.repeat(100_000), 'levels of nesting'],
    ['a chain of attributes', '{}' + '.a'.repeat(100_000), 'levels of nesting'],
    ['deep JSON', `jsondecode("${'['.repeat(5000)}${']'.repeat(5000)}")`, 'levels of nesting'],
    ['loops in loops', '[for a in range(999) : length([for b in range(999) : length(range(999))])]', 'steps'],
    ['empty loops in loops', `"${'%{for a in [1, 2, 3, 4]}'.repeat(20)}${'%{endfor}'.repeat(20)}"`, 'steps'],
    ['searches that each read all the text', `regexall("0*1|0", ${long(20_000)})`, 'steps'],
    ['a wide format', long(999_999_999), 'characters in one string'],
    ['a wide indent', 'indent(999999999, "a")', 'characters in one string'],
    [
      'a replacement that multiplies',
      `replace(${long(99_999)}, "0", ${long(99_999)})`,
      'characters in one string',
    ],
    ['a product', 'setproduct(range(999), range(999), range(999))', 'items in one value'],
    ['a limit inside try', `try(${long(999_999_999)}, 1)`, 'characters in one string'],
    ['a long pattern', `regex(${long(10_001)}, "")`, 'characters in a pattern'],
  ])('names the limit for %s', (_, code, limit) => {
    expect(outcomeOf(code).value).toMatchObject({ kind: 'unknown', reason: expect.stringContaining(limit) });
  });
});
