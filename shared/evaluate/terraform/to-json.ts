import type { Json } from '../../support/json';
import type { Value } from './value-model';

/** An unknown becomes null. */
export function toJson(value: Value): Json {
  if ('items' in value) return value.items.map(toJson);
  if ('entries' in value)
    return Object.fromEntries(Array.from(value.entries, ([key, part]) => [key, toJson(part)]));
  return 'value' in value ? value.value : null;
}
