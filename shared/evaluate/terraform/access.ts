import type { JsonKey } from '../../support/json';
import { counted, quoted } from '../../support/words';
import { asInteger, asString } from './convert';
import { fail } from './failure';
import { partAt } from './type';
import { stringValue, unknownValue, valueInWords } from './value';
import type { Value } from './value-model';

function partOf(target: Value, key: JsonKey): Value | undefined {
  if (target.kind === 'unknown') {
    const type = partAt(target.type, key);
    return type && unknownValue(target, type);
  }
  if (typeof key === 'number') return 'items' in target ? target.items[key] : undefined;
  return 'entries' in target ? target.entries.get(key) : undefined;
}

function isUntyped(value: Value): boolean {
  return value.kind === 'unknown' && value.type.kind === 'any';
}

/** A part of a secret does not stand for the whole of it. */
function anyPartOf(target: Value): Value {
  return target.kind === 'unknown' && target.isSecret ? unknownValue(target) : target;
}

/** `target.name`. */
export function memberOf(target: Value, name: string): Value {
  if (target.kind === 'unknown' && target.deferred) return target.deferred.member(stringValue(name));
  if (isUntyped(target)) return anyPartOf(target);
  const isMapping = target.type.kind === 'map' || target.type.kind === 'object';
  const member = isMapping ? partOf(target, name) : undefined;
  return member ?? fail(`There is no ${quoted(name)} in ${valueInWords(target)}.`);
}

/** `target[key]`. */
export function itemOf(target: Value, key: Value): Value {
  if (target.kind === 'unknown' && target.deferred) return target.deferred.member(key);
  if (isUntyped(target)) return anyPartOf(target);
  const { kind } = target.type;
  if (kind === 'map' || kind === 'object') return memberOf(target, asString(key, 'The key'));
  if (target.kind === 'null' || (kind !== 'list' && kind !== 'tuple'))
    fail(`An index needs a list or a map, not ${valueInWords(target)}.`);
  const index = asInteger(key, 'The index');
  const size = 'items' in target ? ` of ${counted(target.items.length, 'item')}` : '';
  return partOf(target, index) ?? fail(`There is no index ${index} in a ${kind}${size}.`);
}
