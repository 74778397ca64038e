import { known, whollyKnown } from './failure';
import { compareNumbers } from './number';
import { fingerprintOf } from './order';
import { sameType } from './type';
import type { Value } from './value-model';

const isPresent = (value: Value): boolean => value.kind === 'unknown' && value.isPresent === true;
const isEmptyText = (value: Value): boolean => value.kind === 'string' && value.value === '';

/** Terraform's `==`, which converts nothing: a list never equals a tuple, nor 1 "1". */
export function equals(a: Value, b: Value): boolean {
  if (a.kind === 'null' || b.kind === 'null') return isNull(a) && isNull(b);
  if (a.kind === 'string' && b.kind === 'string') return a.value === b.value;
  if (a.type.kind === 'number' && b.type.kind === 'number') return compareNumbers(a, b) === 0;
  if ((isPresent(a) && isEmptyText(b)) || (isPresent(b) && isEmptyText(a))) return false;
  const [left, right] = [whollyKnown(a), whollyKnown(b)];
  return sameType(left.type, right.type) && fingerprintOf(left) === fingerprintOf(right);
}

export function isNull(value: Value): boolean {
  const isRuledOut = value.kind === 'unknown' && (value.bounds || value.isPresent || value.isNeverNull);
  return !isRuledOut && known(value).kind === 'null';
}
