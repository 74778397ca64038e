import { known, whollyKnown } from './failure';
import { compareNumbers } from './number';
import { fingerprintOf } from './order';
import { sameType } from './type';
import type { Value } from './value-model';

/** Terraform's `==`, which converts nothing: a list never equals a tuple, nor 1 "1". */
export function equals(a: Value, b: Value): boolean {
  if (a.kind === 'null' || b.kind === 'null') return isNull(a) && isNull(b);
  if (a.type.kind === 'number' && b.type.kind === 'number') return compareNumbers(a, b) === 0;
  const [left, right] = [whollyKnown(a), whollyKnown(b)];
  return sameType(left.type, right.type) && fingerprintOf(left) === fingerprintOf(right);
}

export function isNull(value: Value): boolean {
  return !(value.kind === 'unknown' && value.bounds) && known(value).kind === 'null';
}
