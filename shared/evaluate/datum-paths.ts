import type { JsonKey, JsonPath } from '../support/json';
import { Unknown, type Datum, type DatumObject } from './datum';
import { gapMark } from './terraform/text';

export function isDatumList(datum: Datum): datum is readonly Datum[] {
  return Array.isArray(datum);
}

export function isDatumObject(datum: Datum): datum is DatumObject {
  return typeof datum === 'object' && datum !== null && !isDatumList(datum) && !(datum instanceof Unknown);
}

function keyAsWritten(holder: Datum, key: JsonKey): JsonKey {
  if (typeof key === 'number' || !isDatumObject(holder) || Object.hasOwn(holder, key)) return key;
  return Object.keys(holder).find((written) => written.toLowerCase() === key.toLowerCase()) ?? key;
}

function step(holder: Datum, key: JsonKey): Datum {
  if (holder instanceof Unknown) return new Unknown(holder.reason, holder.place, holder.cause);
  if (isDatumList(holder)) return holder[Number(key)] ?? null;
  return isDatumObject(holder) && Object.hasOwn(holder, key) ? (holder[key] ?? null) : null;
}

/** The path with each key in the letter case that the body has. */
export function pathAsWritten(body: Datum, path: JsonPath): JsonPath {
  let holder = body;
  return path.map((key) => {
    const written = keyAsWritten(holder, key);
    holder = step(holder, written);
    return written;
  });
}

/** Null where nothing is written. Whatever is inside an unknown value is unknown too. */
export function datumAt(body: Datum, path: JsonPath | null): Datum {
  return path && pathAsWritten(body, path).reduce(step, body);
}

/** A copy with another value at a path that it has. */
export function withDatumAt(body: DatumObject, path: JsonPath, value: Datum): DatumObject {
  const within = (holder: Datum, [key, ...rest]: JsonPath): Datum => {
    if (key === undefined) return value;
    if (isDatumList(holder)) return holder.map((item, index) => (index === key ? within(item, rest) : item));
    return isDatumObject(holder) ? { ...holder, [key]: within(step(holder, key), rest) } : holder;
  };
  const changed = within(body, pathAsWritten(body, path));
  return isDatumObject(changed) ? changed : body;
}

/** Not null, and not an empty string, list or object. */
export function isSet(datum: Datum): boolean {
  if (isDatumList(datum)) return datum.length > 0;
  return isDatumObject(datum) ? Object.values(datum).some(isSet) : datum !== null && datum !== '';
}

/** The first unknown value in it, however deep. */
export function unknownIn(datum: Datum): Unknown | undefined {
  if (datum instanceof Unknown) return datum;
  if (typeof datum !== 'object' || datum === null) return undefined;
  for (const inner of Object.values(datum)) {
    const unknown = unknownIn(inner);
    if (unknown) return unknown;
  }
  return undefined;
}

/** Each reading of the current time that it rests on. */
export function clocksIn(datum: Datum): { readonly isStored: boolean }[] {
  if (datum instanceof Unknown)
    return [...(datum.cause.kind === 'clock' ? [datum.cause] : []), ...(datum.parts ?? []).flatMap(clocksIn)];
  return typeof datum === 'object' && datum !== null ? Object.values(datum).flatMap(clocksIn) : [];
}

/** A string as its known and unknown pieces. */
export function piecesOf(datum: Datum): (string | Unknown)[] {
  if (datum instanceof Unknown) return datum.parts?.flatMap(piecesOf) ?? [datum];
  return typeof datum === 'object' ? [] : [String(datum)];
}

/** Stands for an unknown piece in `masked`. */
export const gap = gapMark;

/** A string with a gap for each unknown piece, so that a pattern can take what is known. */
export function masked(datum: Datum): string {
  return piecesOf(datum)
    .map((piece) => (piece instanceof Unknown ? gap : piece))
    .join('');
}
