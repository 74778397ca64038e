import { modulo } from '../../../time/calendar';
import { convert } from '../convert';
import { equals, isNull } from '../equality';
import { fail, known, NotKnown, whollyKnown } from '../failure';
import { byFingerprint, fingerprintOf } from '../order';
import { anyType, boolType, stringType } from '../type';
import { unify } from '../unify';
import { elementOf, gapIn, listValue, nullValue, numberValue, tupleValue } from '../value';
import type { Sequence, Value } from '../value-model';
import { givesBool, givesNumber, givesValue, type Arguments, type BuiltIns } from './define';

/** Other items in the same kind of sequence. A set turns into a list. */
function like(original: Sequence, items: readonly Value[]): Value {
  return original.kind === 'tuple' ? tupleValue(items) : listValue(elementOf(original), items);
}

/** One known item that passes settles it, whatever the unknown ones turn out to be. */
function some(items: readonly Value[], test: (item: Value) => boolean): boolean {
  return items.some((item) => !gapIn(item) && test(item)) || items.some((item) => gapIn(item) && test(item));
}

function isTrue(item: Value): boolean {
  const flag = known(item);
  return flag.kind === 'bool' && flag.value;
}

function length(args: Arguments): number {
  const value = args.value(0);
  if (value.kind === 'string') return args.graphemes(0).length;
  if ('items' in value) return value.items.length;
  return 'entries' in value ? value.entries.size : args.wrong(0, 'a string, a list or a map');
}

function coalesce({ values }: Arguments): Value {
  const type = unify(values.map((value) => value.type)) ?? fail('all arguments must be of one type.');
  for (const value of values) {
    const candidate = convert(value, type, ['each argument']);
    const isEmpty = type.kind === 'string' && candidate.kind === 'string' && candidate.value === '';
    if (isEmpty || isNull(candidate)) continue;
    // A later argument of an unknown type may yet turn this one into a string.
    const untyped = values.find((other) => other.kind === 'unknown' && other.type.kind === 'any');
    if (untyped && candidate.type.kind !== 'string') known(untyped);
    return candidate;
  }
  return fail('all arguments are null or empty.');
}

function coalesceList(args: Arguments): Value {
  const lists = args.from(0, (index) => {
    const { kind } = known(args.raw(index)).type;
    const isNullList = args.raw(index).kind === 'null' && ['list', 'tuple'].includes(kind);
    return isNullList ? undefined : args.ordered(index);
  });
  return lists.find((list) => list?.items.length) ?? fail('all arguments are null or empty.');
}

function concat(args: Arguments): Value {
  const lists = args.from(0, (index) => args.ordered(index));
  const type = lists.every(({ kind }) => kind === 'list') ? unify(lists.map((list) => list.type)) : undefined;
  const joined = tupleValue(lists.flatMap(({ items }) => items));
  return type ? convert(joined, type, ['the result']) : joined;
}

function flattened({ items }: Sequence): Value[] {
  return items.flatMap((item) => {
    const mayNest = ['any', 'list', 'set', 'tuple'].includes(item.type.kind);
    if (mayNest && item.kind === 'unknown' && !item.isPresent) throw new NotKnown(item);
    return 'items' in item ? flattened(item) : [item];
  });
}

function chunks(args: Arguments): Value {
  const [list, given] = [args.collection(0, 'list'), args.integer(1)];
  if (given < 0) fail('the size must not be negative.');
  const size = given || list.items.length || 1;
  const pieces = Array.from({ length: Math.ceil(list.items.length / size) }, (_, index) =>
    like(list, list.items.slice(index * size, (index + 1) * size)),
  );
  return listValue(list.type, pieces);
}

function matchKeys(args: Arguments): Value {
  const [values, keys, wanted] = [
    args.collection(0, 'list'),
    args.collection(1, 'list'),
    args.collection(2, 'list'),
  ];
  const type = unify([elementOf(keys), elementOf(wanted)]) ?? fail('the keys must be of one type.');
  if (values.items.length !== keys.items.length) fail('there must be as many keys as values.');
  const printOf = (key: Value): string => fingerprintOf(whollyKnown(convert(key, type, ['each key'])));
  const prints = new Set(wanted.items.map(printOf));
  const isWanted = keys.items.map((key) => prints.has(printOf(key)));
  return like(
    values,
    values.items.filter((_, index) => isWanted[index]),
  );
}

export const listFunctions: BuiltIns = {
  alltrue: givesBool(1, (args) => !some(args.collection(0, 'list', boolType).items, (item) => !isTrue(item))),
  anytrue: givesBool(1, (args) => some(args.collection(0, 'list', boolType).items, isTrue)),
  chunklist: givesValue(2, chunks),
  coalesce: givesValue([1, Infinity], coalesce),
  coalescelist: givesValue([1, Infinity], coalesceList),
  compact: givesValue(1, (args) => {
    const list = args.collection(0, 'list', stringType);
    return like(
      list,
      list.items.map(known).filter((item) => item.kind === 'string' && item.value !== ''),
    );
  }),
  concat: givesValue([1, Infinity], concat),
  contains: givesBool(2, (args) => {
    const wanted = args.converted(1, anyType);
    return some(args.sequence(0).items, (item) => equals(item, wanted));
  }),
  distinct: givesValue(1, (args) => {
    const list = args.collection(0, 'list');
    return like(list, [...byFingerprint(list.items.map(whollyKnown)).values()]);
  }),
  element: givesValue(2, (args) => {
    const { items } = args.ordered(0);
    return items[modulo(args.integer(1), items.length)] ?? fail('the list is empty.');
  }),
  flatten: givesValue(1, (args) => tupleValue(flattened(args.sequence(0)))),
  index: givesNumber(2, (args) => {
    const wanted = args.value(1);
    const index = args.ordered(0).items.findIndex((item) => equals(item, wanted));
    return index < 0 ? fail('the item is not in the list.') : numberValue(index);
  }),
  length: givesNumber(1, (args) => numberValue(length(args))),
  matchkeys: givesValue(3, matchKeys),
  one: givesValue(1, (args) => {
    const list = args.sequence(0);
    if (list.items.length > 1) fail('the list has more than one item.');
    return list.items[0] ?? nullValue(elementOf(list));
  }),
  reverse: givesValue(1, (args) => like(args.sequence(0), args.sequence(0).items.toReversed())),
  slice: givesValue(3, (args) => {
    const [list, start, end] = [args.ordered(0), args.integer(1), args.integer(2)];
    if (start < 0 || start > end || end > list.items.length)
      fail('the indexes must lie in the list, in order.');
    return like(list, list.items.slice(start, end));
  }),
};
