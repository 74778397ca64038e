import type { JsonKey } from '../../support/json';
import { caught, Failure } from './failure';
import { markedLike } from './marks';
import { joinedText } from './text';
import { elementOf, listValue, mapValue, objectValue, setValue, tupleValue, unknownValue } from './value';
import type { Mapping, Sequence, Value } from './value-model';

/** The same kind of collection with other members, which may be known where the old ones were not, or the reverse. */
export function rebuilt(value: Sequence | Mapping, change: (member: Value, key: JsonKey) => Value): Value {
  if ('entries' in value) {
    const entries = Array.from(value.entries, ([key, part]) => [key, change(part, key)] as const);
    return value.kind === 'map' ? mapValue(elementOf(value), entries) : objectValue(entries);
  }
  const items = value.items.map(change);
  if (value.kind === 'tuple') return tupleValue(items);
  return (value.kind === 'list' ? listValue : setValue)(elementOf(value), items);
}

/** With each secret in it as its value. A value without one is given back as it is. */
export function revealed(value: Value): Value {
  if (value.kind !== 'unknown')
    return 'gap' in value && value.gap ? markedLike(value, rebuilt(value, revealed)) : value;
  if (value.parts) return markedLike(value, joinedText(value.parts.map(revealed)));
  const shown = value.hidden ? caught(value.hidden.reveal) : value;
  return shown instanceof Failure ? unknownValue(value, value.type) : shown;
}
