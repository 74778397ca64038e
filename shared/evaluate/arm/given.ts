import type { Operation } from '../../modules/tree/editor';
import type { Json, JsonPath } from '../../support/json';
import type { Place } from '../../support/place';
import { once } from '../../support/remember';
import { refuse, refusedAt, type Refusal } from '../../support/user-error';
import type { Datum } from '../datum';
import { contentOf, type TemplateValue } from './value';

/** A value that is written outside the template. Paths lead into it, and mean what they mean in `ResourceInstance`. */
export interface Given {
  readonly value: Datum;
  readonly placeOf: (path: JsonPath) => Place;
  readonly assign: (path: JsonPath, value: Json | undefined) => Operation;
  readonly whyFixed: (path: JsonPath) => Refusal | null;
}

export function fromGiven(given: Given, datum: Datum = given.value, path: JsonPath = []): TemplateValue {
  return {
    content: once(() => contentOf(datum, (item, key) => fromGiven(given, item, [...path, key]))),
    place: () => given.placeOf(path),
    write: (editor, json) => given.assign(path, json)(editor),
    put: (editor, key, json) => given.assign([...path, key], json)(editor),
    whyFixed: (key) => given.whyFixed(key === undefined ? path : [...path, key]),
  };
}

export function fixedDatum(value: Datum, place: Place, reason: string): TemplateValue {
  return fromGiven({
    value,
    placeOf: () => place,
    assign: () => refuse(place, reason),
    whyFixed: () => refusedAt(place, reason),
  });
}
