import { sharedTimeOfDay } from '../time-of-day';
import { flatText, joinedText } from './text';
import { stringType, type Type } from './type';
import { objectValue, stringValue, unknownValue } from './value';
import type { UnknownValue, Value } from './value-model';

const trail = {
  kind: 'fixed',
  reason: 'This is written on both sides of a condition. Change both by hand.',
} as const;

function shared(a: Value, b: Value, condition: UnknownValue): Value | undefined {
  if ('entries' in a && 'entries' in b) {
    if (a.entries.size !== b.entries.size || [...a.entries.keys()].some((key) => !b.entries.has(key)))
      return undefined;
    const entries = Array.from(
      a.entries,
      ([key, value]) =>
        [key, shared(value, b.entries.get(key) ?? value, condition) ?? unknownValue(condition)] as const,
    );
    return { ...objectValue(entries), trail };
  }
  if (a.type.kind !== 'string' || b.type.kind !== 'string' || a.kind === 'null' || b.kind === 'null')
    return undefined;
  if (a.kind === 'string' && b.kind === 'string' && a.value === b.value) return { ...a, trail };
  const time = sharedTimeOfDay(flatText(a), flatText(b));
  return time === undefined
    ? undefined
    : joinedText([unknownValue(condition, stringType), { ...stringValue(time), trail }]);
}

/** What a conditional gives whichever way its unknown condition goes. */
export function eitherWay(whenTrue: Value, whenFalse: Value, condition: UnknownValue, type: Type): Value {
  return (!condition.isSecret && shared(whenTrue, whenFalse, condition)) || unknownValue(condition, type);
}
