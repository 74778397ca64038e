import { limits } from '../../support/limits';
import type { TemplateScope } from './scope';
import { fillGaps, gap, unknownsOf, withGaps, type TextPart } from './text';
import type { TemplateValue } from './value';

export type TemplateExpression =
  /** Its range is in the whole string, square brackets included. */
  | {
      readonly kind: 'literal';
      readonly value: TextPart | number;
      readonly start: number;
      readonly end: number;
    }
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly TemplateExpression[] }
  | { readonly kind: 'access'; readonly holder: TemplateExpression; readonly key: TemplateExpression }
  /** An argument that Bicep code gives. `isText` if it is written in the string that is being put together. */
  | {
      readonly kind: 'given';
      readonly valueIn: (scope: TemplateScope) => TemplateValue;
      readonly isText?: boolean;
    };

/** Azure would refuse the expression, or the reader cannot follow it. The message is a sentence. */
export class TemplateFailure extends Error {}

export function fail(reason: string): never {
  throw new TemplateFailure(reason);
}

/** Parses a string that starts and ends with a square bracket. */
export function parseExpression(written: TextPart): TemplateExpression {
  const code = withGaps(written).slice(0, -1);
  const unknowns = unknownsOf(written);
  let at = 1;

  function take(pattern: RegExp): string | undefined {
    while (/\s/.test(code.charAt(at))) at++;
    pattern.lastIndex = at;
    const token = pattern.exec(code)?.[0];
    at += token?.length ?? 0;
    return token;
  }
  const expect = (pattern: RegExp, what: string): string =>
    take(pattern) ?? fail(`The expression needs ${what} at character ${at + 1}.`);
  const literal = (token: string, value: TextPart | number): TemplateExpression => ({
    kind: 'literal',
    value,
    start: at - token.length,
    end: at,
  });

  function operand(depth: number): TemplateExpression {
    const text = take(/'[^']*(?:''[^']*)*'/y);
    if (text) return literal(text, fillGaps(text.slice(1, -1).replaceAll("''", "'"), unknowns));
    const number = take(/-?\d+/y);
    if (number) return literal(number, Number(number));
    if (take(new RegExp(gap, 'y'))) return literal(gap, fillGaps(gap, unknowns));
    const name = expect(/[a-z_][\w.$]*/iy, 'a value');
    const args: TemplateExpression[] = [];
    expect(/\(/y, 'an opening bracket');
    if (take(/\)/y)) return { kind: 'call', name, args };
    do args.push(expression(depth + 1));
    while (take(/,/y));
    expect(/\)/y, 'a comma or a closing bracket');
    return { kind: 'call', name, args };
  }

  function expression(depth: number): TemplateExpression {
    if (depth > limits.depth) fail(`The expression is nested more than ${limits.depth} deep.`);
    let holder = operand(depth);
    for (let mark = take(/[.[]/y); mark; mark = take(/[.[]/y)) {
      const name = mark === '.' ? expect(/[\p{L}\d_$]+/uy, 'the name of a property') : undefined;
      holder = { kind: 'access', holder, key: name ? literal(name, name) : expression(depth + 1) };
      if (!name) expect(/]/y, 'a closing square bracket');
    }
    return holder;
  }

  const whole = expression(0);
  expect(/$/y, 'to end');
  return whole;
}
