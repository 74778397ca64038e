import { LimitReached } from './limits';
import { gapIn, unknownValue } from './value';
import type { Known, Value } from './value-model';

/** An error that Terraform would raise. The expression being evaluated catches it and adds its range. */
export class Failure extends Error {}

/** Gives up on the expression being evaluated, which becomes an unknown with this message as its reason. */
export class NotKnown extends Error {}

export function fail(message: string): never {
  throw new Failure(message);
}

/** It may still have unknown parts. */
export function known(value: Value): Known {
  if (value.kind === 'unknown') throw new NotKnown(value.reason);
  return value;
}

export function whollyKnown(value: Value): Known {
  return known(gapIn(value) ?? value);
}

/** For work on values outside any expression, where nothing else would catch what it throws. */
export function caught(work: () => Value): Value | Failure {
  try {
    return work();
  } catch (error) {
    if (error instanceof Failure) return error;
    if (error instanceof NotKnown || error instanceof LimitReached) return unknownValue(error.message);
    throw error;
  }
}
