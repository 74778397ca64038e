import { formatPath, type JsonKey, type JsonPath } from '../../support/json';
import { counted, listInWords, quoted } from '../../support/words';
import { checkSize, weightOf } from '../../syntax/budget';
import { fail, known, NotKnown } from './failure';
import { asDefault, markedLike, numberSpelledBy, reversible } from './marks';
import { numberText, parseNumber, tooPrecise } from './number';
import {
  anyType,
  boolType,
  holdsAny,
  kindInWords,
  numberType,
  objectType,
  partAt,
  partsOf,
  sameType,
  stringType,
  type Type,
  type TypeAttribute,
} from './type';
import { canConvert, elementFor, unify } from './unify';
import {
  boolValue,
  elementOf,
  gapIn,
  listValue,
  mapValue,
  nullValue,
  objectValue,
  setValue,
  stringValue,
  tupleValue,
  unknownValue,
  valueInWords,
} from './value';
import type { Hidden, Mapping, Sequence, UnknownValue, Value } from './value-model';

type Collection = Extract<Type, { readonly element: Type }>;

type KeyedValue = readonly [key: JsonKey, value: Value];

const spelledBools = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

function refuse(path: JsonPath, problem: string): never {
  return fail(`${formatPath(path)} ${problem}.`);
}

/** The type of a null or an unknown after conversion: nothing optional, and `any` filled from its own type. */
function settled(from: Type, to: Type): Type {
  if (to.kind === 'any') return from;
  if ('element' in to) {
    const element = unify(partsOf(from)) ?? anyType;
    return { kind: to.kind, element: settled(element, to.element) };
  }
  const part = (key: JsonKey, type: Type): Type => settled(partAt(from, key) ?? anyType, type);
  if (to.kind === 'tuple') return { kind: 'tuple', items: to.items.map((item, index) => part(index, item)) };
  if (to.kind !== 'object') return to;
  return objectType(Array.from(to.attributes, ([name, { type }]) => [name, part(name, type)]));
}

function toPrimitive(value: Value, { kind }: Type): Value | undefined {
  if (value.kind === kind) return value;
  if (kind === 'string' && value.kind === 'bool') return stringValue(String(value.value));
  if (kind === 'string' && value.kind === 'number') return stringValue(numberText(value.value));
  if (value.kind !== 'string') return undefined;
  if (kind === 'number') return parseNumber(value.value);
  const spelled = kind === 'bool' ? spelledBools.get(value.value) : undefined;
  return spelled === undefined ? undefined : boolValue(spelled);
}

function toObject(given: Mapping, wanted: ReadonlyMap<string, TypeAttribute>, path: JsonPath): Value {
  const { entries } = given;
  const missing = [...wanted].filter(([name, { isOptional }]) => !isOptional && !entries.has(name));
  if (missing.length > 0) refuse(path, `needs ${listInWords(missing.map(([name]) => quoted(name)))}`);
  return objectValue(
    Array.from(wanted, ([name, { type }]) => [
      name,
      convert(entries.get(name) ?? asDefault(nullValue(), given, name), type, [...path, name]),
    ]),
  );
}

function toTuple({ items }: Sequence, wanted: readonly Type[], path: JsonPath): Value {
  if (items.length !== wanted.length)
    refuse(path, `must have ${counted(wanted.length, 'item')}, not ${items.length}`);
  return tupleValue(items.map((item, index) => convert(item, wanted[index] ?? anyType, [...path, index])));
}

function allAs(parts: readonly KeyedValue[], type: Type, path: JsonPath): KeyedValue[] {
  let size = 0;
  return parts.map(([key, part]) => {
    const result = convert(part, type, [...path, key]);
    // Optional attributes can make each item far larger than it was.
    checkSize((size += weightOf(result)));
    return [key, result];
  });
}

function toCollection(value: Sequence | Mapping, to: Collection, path: JsonPath): Value {
  const mixed = (): never => refuse(path, 'must hold items that are all of one type');
  const isStructure = value.kind === 'tuple' || value.kind === 'object';
  const given: KeyedValue[] = [...('items' in value ? value.items : value.entries).entries()];
  // An item of an unknown type may yet change the type of the others.
  const unsettled = given.find(([, item]) => gapIn(item) && holdsAny(item.type));
  if (value.gap && unsettled && holdsAny(to.element)) {
    const loose = allAs(given, to.element, path);
    if (!value.site || to.kind === 'set') return unknownValue(value.gap, settled(anyType, to));
    // Those who read code want the known items, and a number that should have become a string does no harm.
    if (to.kind === 'list') return tupleValue(loose.map(([, item]) => item));
    return objectValue(loose.map(([key, item]) => [String(key), item]));
  }

  const wanted = isStructure ? (elementFor(value.type, to.kind, to.element) ?? mixed()) : to.element;
  let parts = allAs(given, wanted, path);
  const unifies = to.kind === 'list' ? isStructure : to.kind === 'map' && partsOf(wanted).length > 0;
  const types = parts.map(([, { type }]) => type);
  // In what is a map already, Terraform does not fill one item's `any` from the others.
  if (unifies && types.length > 0 && holdsAny(wanted) && (isStructure || !types.some(holdsAny)))
    parts = allAs(parts, unify(types) ?? mixed(), path);
  const items = parts.map(([, item]) => item);
  const element =
    items.find(({ type }) => type.kind !== 'any')?.type ??
    settled(wanted.kind === 'any' ? elementOf(value) : anyType, wanted);
  if (!items.every(({ type }) => type.kind === 'any' || sameType(type, element))) mixed();
  const typed = (item: Value): Value => (item.type.kind === 'any' ? convert(item, element, path) : item);
  if (to.kind !== 'map') return (to.kind === 'list' ? listValue : setValue)(element, items.map(typed));
  return mapValue(
    element,
    parts.map(([key, item]) => [String(key), typed(item)]),
  );
}

function hiddenAs(hidden: Hidden, to: Type, path: JsonPath): Hidden {
  return { ...hidden, reveal: () => convert(hidden.reveal(), to, path) };
}

function unknownAs(value: UnknownValue, to: Type, path: JsonPath): Value {
  const { deferred, bounds, isPresent, parts, nesting, shape } = value;
  if (to.kind === 'number' && bounds) return value;
  if (deferred?.outline && deferred.isClosed) return convert(deferred.outline(), to, path);
  if (deferred && isPresent && to.kind === 'object') {
    const attributes = [...to.attributes.keys()].map(
      (name) => [name, deferred.member(stringValue(name))] as const,
    );
    return convert(objectValue(attributes), to, path);
  }
  const hidden =
    value.hidden && (to.kind !== value.type.kind || partsOf(to).length > 0)
      ? hiddenAs(value.hidden, to, path)
      : value.hidden;
  const plain = { ...unknownValue(value, settled(value.type, to)), hidden };
  return to.kind === 'string'
    ? {
        ...plain,
        size: value.size,
        deferred,
        isPresent,
        parts,
        nesting,
        shape,
        compareWith: value.compareWith,
      }
    : plain;
}

function converted(value: Value, to: Type, path: JsonPath): Value | undefined {
  if (value.kind === 'null' || value.kind === 'unknown') {
    if (!canConvert(value.type, to)) return undefined;
    if (value.kind === 'null') return nullValue(settled(value.type, to));
    return unknownAs(value, to, path);
  }
  if (to.kind === 'object') return 'entries' in value ? toObject(value, to.attributes, path) : undefined;
  if (to.kind === 'tuple') return value.kind === 'tuple' ? toTuple(value, to.items, path) : undefined;
  if (!('element' in to)) return toPrimitive(value, to);
  if (!('gap' in value) || 'entries' in value !== (to.kind === 'map')) return undefined;
  const collection = toCollection(value, to, path);
  // An empty list still has a type of item, which must fit.
  return 'element' in value.type && !canConvert(value.type, to) ? undefined : collection;
}

/** Converts as Terraform does, or fails and names the part that is wrong. `path` starts with the subject. */
export function convert(value: Value, to: Type, path: JsonPath): Value {
  if (to.kind === 'any' || value.type === to) return value;
  const wanted = to.kind === 'bool' ? 'true or false' : kindInWords(to);
  const found = value.type.kind === to.kind ? 'one with other items' : kindInWords(value.type);
  const result = converted(value, to, path) ?? refuse(path, `must be ${wanted}, not ${found}`);
  const marked = markedLike(value, result);
  return value.kind === 'number' && result.kind === 'string'
    ? reversible(marked, value, (wanted) => (wanted === null ? null : numberSpelledBy(wanted)))
    : marked;
}

export function asString(value: Value, subject: string): string {
  const text = known(convert(value, stringType, [subject]));
  return text.kind === 'string'
    ? text.value
    : refuse([subject], `must be a string, not ${valueInWords(text)}`);
}

export function asBool(value: Value, subject: string): boolean {
  const bool = known(convert(value, boolType, [subject]));
  return bool.kind === 'bool' ? bool.value : refuse([subject], 'must be true or false, not null');
}

export function asNumber(value: Value, subject: string): number {
  const number = known(convert(value, numberType, [subject]));
  return number.kind === 'number' ? number.value : refuse([subject], 'must be a number, not null');
}

export function asInteger(value: Value, subject: string): number {
  const number = asNumber(value, subject);
  if (!Number.isInteger(number)) refuse([subject], 'must be a whole number');
  if (!Number.isSafeInteger(number)) throw new NotKnown(tooPrecise);
  return number;
}
