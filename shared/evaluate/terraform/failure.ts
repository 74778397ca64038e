import { LimitReached } from '../../syntax/budget';
import { gapIn, unknownValue } from './value';
import type { KnownValue, UnknownValue, Value } from './value-model';

/** An error that Terraform would raise. The expression being evaluated catches it and adds its range. */
export class Failure extends Error {}

/** Gives up on the expression being evaluated, which becomes an unknown for this reason. */
export class NotKnown extends Error {
  constructor(readonly why: string | UnknownValue) {
    super(typeof why === 'string' ? why : why.reason);
  }
}

export function fail(message: string): never {
  throw new Failure(message);
}

/** It may still have unknown parts. */
export function known(value: Value): KnownValue {
  if (value.kind !== 'unknown') return value;
  if (value.deferred?.isClosed && value.deferred.outline) return known(value.deferred.outline());
  throw new NotKnown(value);
}

export function whollyKnown(value: Value): KnownValue {
  const gap = gapIn(value);
  if (gap) throw new NotKnown(gap);
  return known(value);
}

/** For work on values outside any expression, where nothing else would catch what it throws. */
export function caught(work: () => Value): Value | Failure {
  try {
    return work();
  } catch (error) {
    if (error instanceof Failure) return error;
    if (error instanceof NotKnown) return unknownValue(error.why);
    if (error instanceof LimitReached) return unknownValue(error.message);
    throw error;
  }
}
