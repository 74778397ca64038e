import { UserError } from '../../support/user-error';
import { descendantsOf, plainText, unwrapped } from '../../syntax/hcl/query';
import { asTraversal, keysOf } from '../../syntax/hcl/references';
import type { Expression } from '../../syntax/hcl/syntax';
import { fragmentOf, isSameCode } from './code';
import { conditionOf, eachItem, guidPattern, type AllowedRange, type Check, type Test } from './validation';

function numberOf(expression: Expression): number | undefined {
  if (expression.kind === 'unary' && expression.operand.kind === 'number') return -expression.operand.value;
  return expression.kind === 'number' ? expression.value : undefined;
}

function boundsIn(expression: Expression): AllowedRange {
  const comparisons = descendantsOf(expression).filter((node) => node.kind === 'binary');
  const bound = (wanted: string): number | null =>
    comparisons.flatMap(({ operator, right }) => (operator === wanted ? (numberOf(right) ?? []) : []))[0] ??
    null;
  return { min: bound('>='), max: bound('<=') };
}

/** The test that the expression seems to be, and the value that it tests. */
function guessTest(expression: Expression): { test: Test; value: Expression | undefined } | undefined {
  const calls = descendantsOf(expression).filter((node) => node.kind === 'call');
  const argumentsOf = (name: string): readonly Expression[] =>
    calls.find((each) => each.name === name)?.args ?? [];
  if (expression.kind === 'binary') {
    const [measured] = argumentsOf('length');
    const compared = expression.left.kind === 'binary' ? expression.left.left : expression.left;
    return {
      test: { kind: measured ? 'length' : 'range', ...boundsIn(expression) },
      value: measured ?? compared,
    };
  }
  // The form has one value on each line, so it could not keep an empty one, or blanks around one.
  const [list, member] = argumentsOf('contains');
  if (list?.kind === 'tuple')
    return {
      test: {
        kind: 'oneOf',
        values: list.items.flatMap(
          (item) => numberOf(item) ?? plainText(item)?.match(/^\S(.*\S)?$/)?.[0] ?? [],
        ),
      },
      value: member,
    };
  const [written, matched] = argumentsOf('regex');
  const pattern = plainText(written);
  if (pattern !== undefined)
    return {
      test: pattern === guidPattern ? { kind: 'guid' } : { kind: 'pattern', pattern },
      value: matched,
    };
  const [range] = argumentsOf('cidrhost');
  return range && { test: { kind: 'cidr' }, value: range };
}

function guessCheck(condition: Expression): Check | undefined {
  const nullAt: number[] = [];
  let base: string[] = [];
  const subjectOf = (value: Expression | undefined): string[] => [
    ...base,
    ...keysOf(asTraversal(value))
      .slice(base.length === 0 ? 2 : 1)
      .map(String),
  ];
  for (let node = unwrapped(condition); ;) {
    const loop = node.kind === 'call' && node.name === 'alltrue' ? node.args[0] : undefined;
    if (node.kind === 'conditional' && node.condition.kind === 'binary') {
      nullAt.push(subjectOf(node.condition.left).length);
      node = node.whenFalse;
    } else if (loop?.kind === 'for') {
      base = [...subjectOf(loop.collection), eachItem];
      node = loop.value;
    } else {
      const guess = guessTest(node);
      return guess && { subject: subjectOf(guess.value), nullAt, test: guess.test };
    }
  }
}

/** A guess counts only if writing it gives the same code. So the form never shows a condition as something that it is not. */
export function readCheck(variable: string, condition: string): Check | undefined {
  const fragment = fragmentOf(condition);
  // Writing it again would lose its comments.
  if (!fragment || fragment.file.tokens.some(({ kind }) => kind === 'comment')) return undefined;
  const check = guessCheck(fragment.expression);
  if (check?.test.kind === 'oneOf' && new Set(check.test.values.map((value) => typeof value)).size > 1)
    return undefined;
  try {
    return check && isSameCode(conditionOf(variable, check), condition) ? check : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
