import type { Fix } from '../diagnostics/finding';
import type { Origin } from '../diagnostics/origin';

export interface KnownField<T> {
  readonly state: 'known';
  readonly value: T;
  readonly origin: Origin;
}

/** Written correctly, but it cannot be worked out from the files alone. */
export interface UnknownField {
  readonly state: 'unknown';
  readonly reason: string;
  readonly origin: Origin;
}

export interface Invalid {
  readonly state: 'invalid';
  readonly text: string;
  readonly reason: string;
  readonly fixes: readonly Fix[];
  readonly origin: Origin;
}

export type Field<T> = KnownField<T> | UnknownField | Invalid;

export function known<T>(value: T, origin: Origin): KnownField<T> {
  return { state: 'known', value, origin };
}

export function invalid(
  written: unknown,
  origin: Origin,
  reason: string,
  fixes: readonly Fix[] = [],
): Invalid {
  const text = typeof written === 'string' ? written : JSON.stringify(written ?? null);
  return { state: 'invalid', text, reason, fixes, origin };
}

export function isKnown<T>(field: Field<T>): field is KnownField<T> {
  return field.state === 'known';
}

export function valueOf<T>(field: Field<T>): T | undefined {
  return isKnown(field) ? field.value : undefined;
}

export function knownValues<T>(fields: readonly Field<T>[]): T[] {
  return fields.filter(isKnown).map((field) => field.value);
}

export function mapField<T, U>(field: Field<T>, convert: (value: T) => U): Field<U> {
  return isKnown(field) ? known(convert(field.value), field.origin) : field;
}

/** All the values, or the first field that has none. */
export function allOf<T>(fields: readonly Field<T>[], origin: Origin): Field<T[]> {
  for (const field of fields) if (!isKnown(field)) return field;
  return known(knownValues(fields), origin);
}
