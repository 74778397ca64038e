import { assertNever } from '../../support/assert-never';
import { Budget, LimitReached } from '../../syntax/budget';
import { asTraversal, keysOf } from '../../syntax/hcl/references';
import type { Expression } from '../../syntax/hcl/syntax';
import { itemOf, memberOf } from './access';
import { call } from './call';
import { Context, type Evaluated, type NameScope } from './context';
import { asString } from './convert';
import { fail } from './failure';
import { markedAfterCall, markedAfterChoice } from './fallbacks';
import { forLoop, splat, splatItem } from './loops';
import { parseNumber } from './number';
import { binary, conditional, isArithmetic, unary } from './operators';
import { soleInterpolation, template } from './template';
import { anyType, boolType, numberType, stringType, type Type } from './type';
import { boolValue, nullValue, objectValue, stringValue, tupleValue, unknownValue } from './value';
import type { Value } from './value-model';

/** Every reference is unknown. */
export const emptyScope: NameScope = {
  lookup: (root, name) =>
    unknownValue(`${name === undefined ? root : `${root}.${name}`} is not known until Terraform runs.`),
};

function member({ target, name }: Expression<'member'>, context: Context): Value {
  return target.kind === 'variable' && !context.bound(target.name)
    ? context.setting.scope.lookup(target.name, name)
    : memberOf(context.evaluate(target), name);
}

function isBareReference(key: Expression): boolean {
  const traversal = asTraversal(key);
  return traversal?.start === key.start && !keysOf(traversal).includes(null);
}

function object({ entries }: Expression<'object'>, context: Context): Value {
  if (entries.some(({ key }) => isBareReference(key))) fail('A reference as a key needs parentheses.');
  const pairs = entries.map(({ key, value }) => [context.evaluate(key), context.evaluate(value)] as const);
  return objectValue(pairs.map(([key, value]) => [asString(key, 'The key'), value]));
}

function valueOf(node: Expression, context: Context): Value {
  switch (node.kind) {
    case 'literal':
      return node.value === null ? nullValue() : boolValue(node.value);
    case 'number':
      return parseNumber(node.digits) ?? fail(`${node.digits} is not a number.`);
    case 'text':
      return stringValue(node.value);
    case 'template':
    case 'templateIf':
    case 'templateFor':
      return template(node, context);
    case 'interpolation':
    case 'parentheses':
      return context.evaluate(node.expression);
    case 'variable':
      return context.bound(node.name) ?? context.setting.scope.lookup(node.name, undefined);
    case 'element':
      return context.bound(splatItem) ?? fail('This stands outside a splat.');
    case 'member':
      return member(node, context);
    case 'index':
      return itemOf(context.evaluate(node.target), context.evaluate(node.key));
    case 'splat':
      return splat(node, context);
    case 'call':
      return markedAfterCall(node, call(node, context), context);
    case 'tuple':
      return tupleValue(node.items.map((item) => context.evaluate(item)));
    case 'object':
      return object(node, context);
    case 'for':
      return forLoop(node, context);
    case 'conditional':
      return markedAfterChoice(node, conditional(node, context), context);
    case 'binary':
      return binary(node, context);
    case 'unary':
      return unary(node, context);
    default:
      return assertNever(node);
  }
}

function typeOf(node: Expression): Type {
  if (node.kind === 'binary') return isArithmetic(node.operator) ? numberType : boolType;
  if (node.kind === 'unary') return node.operator === '-' ? numberType : boolType;
  return node.kind === 'template' && !soleInterpolation(node) ? stringType : anyType;
}

/** Never throws. A scope that evaluates further expressions should pass the same budget on. */
export function evaluate(
  expression: Expression,
  scope: NameScope = emptyScope,
  budget: Budget = new Budget(),
): Evaluated {
  try {
    return new Context({ valueOf, typeOf, scope, budget }).attempt(expression);
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    const value = unknownValue(error.message);
    return { value, doubt: value };
  }
}
