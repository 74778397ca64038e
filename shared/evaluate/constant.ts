import type { Expression } from '../hcl/syntax';
import type { Json } from '../support/json';
import { evaluate } from './evaluate';
import { gapIn } from './value';
import type { Value } from './value-model';

/** An unknown becomes null. */
export function toJson(value: Value): Json {
  if ('items' in value) return value.items.map(toJson);
  if ('entries' in value)
    return Object.fromEntries(Array.from(value.entries, ([key, part]) => [key, toJson(part)]));
  return 'value' in value ? value.value : null;
}

/** The value of an expression that needs no scope. Undefined if it needs one, fails, or is not wholly known. */
export function constantOf(expression: Expression): Json | undefined {
  const { value, failure, doubt } = evaluate(expression);
  return failure || doubt || gapIn(value) ? undefined : toJson(value);
}
