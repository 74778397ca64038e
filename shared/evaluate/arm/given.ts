import type { Operation } from '../../modules/tree/draft';
import type { Json, JsonPath } from '../../support/json';
import { once } from '../../support/remember';
import type { Datum, Place } from '../datum';
import { contentOf, refuse, type Value } from './value';

/** A value that is written outside the template. Paths lead into it, and mean what they mean in `Found`. */
export interface Given {
  readonly value: Datum;
  readonly placeOf: (path: JsonPath) => Place;
  readonly assign: (path: JsonPath, value: Json | undefined) => Operation;
}

export function fromGiven(given: Given, datum: Datum = given.value, path: JsonPath = []): Value {
  return {
    content: once(() => contentOf(datum, (item, key) => fromGiven(given, item, [...path, key]))),
    place: () => given.placeOf(path),
    write: (draft, json) => given.assign(path, json)(draft),
    put: (draft, key, json) => given.assign([...path, key], json)(draft),
  };
}

export function fixedDatum(value: Datum, place: Place, reason: string): Value {
  return fromGiven({ value, placeOf: () => place, assign: () => refuse(reason, place) });
}
