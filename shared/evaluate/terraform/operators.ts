import type { BinaryOperator, Expression } from '../../syntax/hcl/syntax';
import type { Context, Evaluated } from './context';
import { asBool, convert } from './convert';
import { eitherWay } from './either-way';
import { equals } from './equality';
import { fail, known, NotKnown } from './failure';
import { calculate, compareNumbers, negated, type Arithmetic } from './number';
import { anyType, boolType, holdsAny, kindInWords, numberType, partsOf, sameType, type Type } from './type';
import { unify } from './unify';
import { boolValue, gapIn, unknownValue } from './value';
import type { Value } from './value-model';

export function isArithmetic(operator: BinaryOperator): operator is Arithmetic {
  return '+-*/%'.includes(operator);
}

/** One side that settles the result hides an error in the other, on either side, since Terraform 1.12. */
function logical({ operator, left, right }: Expression<'binary'>, context: Context): Value {
  const settling = operator === '||';
  const sides = [left, right].map((side): Evaluated => {
    const outcome = context.attempt(side);
    return { ...outcome, value: convert(outcome.value, boolType, [`Each side of ${operator}`]) };
  });
  // Terraform takes null for false here, so null settles an && and fails an ||.
  const settler = sides.find(
    ({ value }) => value.kind !== 'unknown' && (value.kind === 'bool' && value.value) === settling,
  );
  if (settler) {
    context.adopt(settler);
    return boolValue(settling);
  }
  for (const { value, failure } of sides) if (!failure) known(value);
  for (const value of sides.map((side) => context.adopt(side))) asBool(value, `Each side of ${operator}`);
  return boolValue(!settling);
}

export function binary(node: Expression<'binary'>, context: Context): Value {
  const { operator } = node;
  if (operator === '&&' || operator === '||') return logical(node, context);
  const [left, right] = [context.evaluate(node.left), context.evaluate(node.right)];
  context.setting.budget.spendOn([left, right]);
  if (operator === '==' || operator === '!=') return boolValue(equals(left, right) === (operator === '=='));
  const operand = (value: Value): Value => convert(value, numberType, [`Each side of ${operator}`]);
  if (isArithmetic(operator)) return calculate(operator, operand(left), operand(right));
  const order = compareNumbers(operand(left), operand(right));
  return boolValue(order === 0 ? operator.endsWith('=') : order < 0 === operator.startsWith('<'));
}

export function unary({ operator, operand }: Expression<'unary'>, context: Context): Value {
  const value = context.evaluate(operand);
  const subject = `What follows ${operator}`;
  return operator === '!'
    ? boolValue(!asBool(value, subject))
    : negated(convert(value, numberType, [subject]));
}

function resultType(a: Evaluated, b: Evaluated): Type {
  const [first, second] = [a.value, b.value];
  if (first.type.kind === 'any') return first.kind === 'null' ? second.type : anyType;
  if (second.type.kind === 'any') return second.kind === 'null' ? first.type : anyType;
  const common = unify([first.type, second.type]);
  if (common) return common;
  for (const { value, failure } of [a, b]) {
    const gap = gapIn(value);
    if (gap && !failure) throw new NotKnown(gap);
  }
  return fail(
    `The two results must be of one type, not ${kindInWords(first.type)} and ${kindInWords(second.type)}.`,
  );
}

function isMixed(type: Type): boolean {
  return partsOf(type).some((part, _, [first = part]) => !sameType(part, first));
}

export function conditional(node: Expression<'conditional'>, context: Context): Value {
  const [whenTrue, whenFalse] = [context.attempt(node.whenTrue), context.attempt(node.whenFalse)];
  context.setting.budget.spendOn([whenTrue.value, whenFalse.value]);
  const type = resultType(whenTrue, whenFalse);
  const condition = context.evaluate(node.condition);
  if (condition.kind === 'unknown')
    return whenTrue.failure || whenFalse.failure
      ? unknownValue(condition, type)
      : eitherWay(whenTrue.value, whenFalse.value, condition, type);
  const [chosen, other] = asBool(condition, 'The condition') ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
  const result = context.adopt(chosen);
  // Beside `tolist([])`, Terraform converts items of mixed types in the wrong order, and often fails.
  if ('element' in other.value.type && holdsAny(type) && isMixed(result.type))
    throw new NotKnown('Terraform may fail to give the two results of a conditional one type.');
  return convert(result, type, ['The result']);
}
