import { unwrapped } from '../../syntax/hcl/query';
import { asTraversal, keysOf } from '../../syntax/hcl/references';
import type { Expression } from '../../syntax/hcl/syntax';
import type { Context } from './context';
import { asDefault } from './marks';
import { gapIn } from './value';
import type { Value } from './value-model';

// Code spells a default in several ways. Each is marked as one, so that an edit gives the missing input instead.

const isTraced = (result: Value, context: Context): boolean =>
  context.setting.scope.mark !== undefined && !gapIn(result);

/** `result` is a default if `input` is null, or is an attribute that its object lacks. */
function inPlaceOf(input: Expression | undefined, result: Value, context: Context): Value {
  if (!input || !asTraversal(input)) return result;
  const { value, failure } = context.attempt(input);
  if (!failure) return value.kind === 'null' && result.kind !== 'null' ? asDefault(result, value) : result;
  const holder = input.kind === 'member' && context.attempt(input.target).value;
  return holder && 'entries' in holder ? asDefault(result, holder, input.name) : result;
}

/** Of `try(a.b, …)`, `coalesce(a, …)` and `lookup(a, "b", …)`. */
export function markedAfterCall({ name, args }: Expression<'call'>, result: Value, context: Context): Value {
  if (!['try', 'coalesce', 'lookup'].includes(name) || !isTraced(result, context)) return result;
  const [input, key] = args;
  if (name !== 'lookup') return inPlaceOf(input, result, context);
  if (!input || !key || !asTraversal(input)) return result;
  const [holder, wanted] = [context.attempt(input).value, context.attempt(key).value];
  const isLacking = 'entries' in holder && wanted.kind === 'string' && !holder.entries.has(wanted.value);
  return isLacking ? asDefault(result, holder, wanted.value) : result;
}

/** The `a` of `a != null` and `a == null`. */
function testedForNull(condition: Expression): Expression | undefined {
  const test = unwrapped(condition);
  const isTest = test.kind === 'binary' && test.right.kind === 'literal' && test.right.value === null;
  return isTest ? test.left : undefined;
}

/** Of `a != null ? a : …`. In `a != null ? { … } : null`, what `a` would have to be is not known. */
export function markedAfterChoice(node: Expression<'conditional'>, result: Value, context: Context): Value {
  const input = testedForNull(node.condition);
  const keys = JSON.stringify(keysOf(asTraversal(input)));
  if (!input || keys === '[]' || !isTraced(result, context)) return result;
  const isInput = (branch: Expression): boolean => JSON.stringify(keysOf(asTraversal(branch))) === keys;
  if (isInput(node.whenTrue) || isInput(node.whenFalse)) return inPlaceOf(input, result, context);
  const reason = `This is left out while ${keysOf(asTraversal(input)).join('.')} is null. Give that a value by hand.`;
  return result.kind === 'null' ? { ...result, trail: { kind: 'fixed', reason } } : result;
}
