import { groupBy } from '../../../support/collections';
import { quoted } from '../../../support/words';
import { asString, convert } from '../convert';
import { fail, known } from '../failure';
import { partsOf, sameType, stringType, type Type } from '../type';
import {
  elementOf,
  listValue,
  mapValue,
  nullValue,
  objectValue,
  stringList,
  stringValue,
  tupleValue,
} from '../value';
import type { Value } from '../value-model';
import { givesValue, type Arguments, type BuiltIns } from './define';

const listOfStrings: Type = { kind: 'list', element: stringType };

function lookup(args: Arguments): Value {
  const target = args.raw(0);
  if (target.kind === 'unknown' && target.deferred && !target.deferred.isClosed)
    return target.deferred.member(args.raw(1));
  const [map, key, given] = [args.mapping(0), args.string(1), args.values[2]];
  const fallback = given && convert(given, elementOf(map), ['the default']);
  return map.entries.get(key) ?? fallback ?? fail(`there is no ${quoted(key)} in the map.`);
}

function merge(args: Arguments): Value {
  const values = args.values.map(known);
  const entries = args
    .from(0, (index) => {
      const { kind, type } = args.raw(index);
      const isLeftOut = kind === 'null' && ['any', 'map', 'object'].includes(type.kind);
      return isLeftOut ? [] : [...args.mapping(index).entries];
    })
    .flat();
  const [first] = values;
  const isUniform = first !== undefined && values.every(({ type }) => sameType(type, first.type));
  if (isUniform && first.type.kind === 'object' && partsOf(first.type).length > entries.length)
    fail('Terraform cannot merge objects of one type that are all null.');
  return isUniform && first.type.kind === 'map' ? mapValue(elementOf(first), entries) : objectValue(entries);
}

function transpose(args: Arguments): Value {
  const map = known(args.converted(0, { kind: 'map', element: listOfStrings }));
  const pairs = [...('entries' in map ? map.entries : [])].flatMap(([key, value]) => {
    const list = known(value);
    if (!('items' in list)) fail('no list may be null.');
    return list.items.map((item) => ({ key, item: asString(item, 'each item') }));
  });
  const groups = groupBy(pairs, ({ item }) => item);
  return mapValue(
    listOfStrings,
    Array.from(groups, ([item, group]) => [item, stringList(group.map(({ key }) => key))]),
  );
}

function zipmap(args: Arguments): Value {
  const [keys, values] = [args.strings(0), args.ordered(1)];
  if (keys.length !== values.items.length) fail('there must be as many keys as values.');
  const entries = keys.map((key, index) => [key, values.items[index] ?? nullValue()] as const);
  return values.kind === 'list' ? mapValue(elementOf(values), entries) : objectValue(entries);
}

export const mapFunctions: BuiltIns = {
  keys: givesValue(1, (args) => {
    const { kind, entries } = args.mapping(0);
    const keys = [...entries.keys()];
    return kind === 'map' ? stringList(keys) : tupleValue(keys.map(stringValue));
  }),
  lookup: givesValue([2, 3], lookup),
  merge: givesValue([0, Infinity], merge),
  transpose: givesValue(1, transpose),
  values: givesValue(1, (args) => {
    const map = args.mapping(0);
    const values = [...map.entries.values()];
    return map.kind === 'map' ? listValue(elementOf(map), values) : tupleValue(values);
  }),
  zipmap: givesValue(2, zipmap),
};
