import { asString } from '../../../evaluate/terraform/convert';
import { objectValue, stringValue, tupleValue, unknownValue } from '../../../evaluate/terraform/value';
import type { Value } from '../../../evaluate/terraform/value-model';

/** A new member goes to the unit's own file, if that can take it. */
const gathered = (value: Value, own: Value, included: Value): Value => ({
  ...value,
  site: own.site,
  trail: { kind: 'gathered', from: [own, included] },
});

/** Maps are merged and lists joined, all the way down. */
function deeplyMerged(included: Value, own: Value): Value {
  if (!('gap' in own)) return own;
  if ('entries' in own) return 'items' in included ? own : merged(included, own, true);
  if (included.kind === 'unknown') return unknownValue(included);
  return 'items' in included ? gathered(tupleValue([...included.items, ...own.items]), own, included) : own;
}

/** The inputs of a file on top of those of one that it includes. */
export function merged(included: Value, own: Value, isDeep: boolean): Value {
  if (!('entries' in own)) return own;
  const over = (under: Value | undefined, value: Value): Value =>
    isDeep && under ? deeplyMerged(under, value) : value;
  if (included.kind === 'unknown') {
    const member = (key: Value): Value => {
      const [under, value] = [
        included.deferred?.member(key) ?? unknownValue(included),
        own.entries.get(asString(key, 'The key')),
      ];
      return value ? over(under, value) : under;
    };
    const outline = (): Value =>
      objectValue(Array.from(own.entries.keys(), (key) => [key, member(stringValue(key))]));
    return { ...unknownValue(included), deferred: { member, outline, mayLack: true } };
  }
  if (!('entries' in included)) return own;
  const entries = Array.from(
    own.entries,
    ([key, value]) => [key, over(included.entries.get(key), value)] as const,
  );
  return gathered(objectValue([...included.entries, ...entries]), own, included);
}
