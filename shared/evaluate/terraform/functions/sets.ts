import { checkSize } from '../../../syntax/budget';
import { convert } from '../convert';
import { fail } from '../failure';
import { byFingerprint, fingerprintOf } from '../order';
import { anyType, partsOf } from '../type';
import { elementFor, unify } from '../unify';
import { elementOf, listValue, setValue, tupleValue } from '../value';
import type { Value } from '../value-model';
import { givesValue, type Arguments, type BuiltIns } from './define';

type Items = readonly Value[];

function combined(args: Arguments, combine: (a: Items, b: Items) => Items): Value {
  const sets = args.from(0, (index) => args.collection(index, 'set'));
  const types = sets.filter((set) => set.items.length > 0 || elementOf(set).kind !== 'any').map(elementOf);
  const element =
    elementFor({ kind: 'tuple', items: types }, 'set', anyType) ?? fail('the sets must be of one type.');
  const lists = sets.map(({ items }): Items => items.map((item) => convert(item, element, ['each item'])));
  return setValue(
    element,
    lists.reduce((a, b) => {
      args.budget.spend(a.length);
      return combine(a, b);
    }),
  );
}

function keeping(whenShared: boolean): (a: Items, b: Items) => Items {
  return (a, b) => {
    const others = byFingerprint(b);
    return a.filter((item) => others.has(fingerprintOf(item)) === whenShared);
  };
}

function product(args: Arguments): Value {
  const factors = args.from(0, (index) => {
    const { kind, type, items } = args.sequence(index);
    const parts = partsOf(type);
    const element = parts.length === 0 ? anyType : (unify(parts) ?? fail('each list must be of one type.'));
    return { kind, element, items: items.map((item) => convert(item, element, ['each item'])) };
  });
  const count = factors.reduce((total, { items }) => (items.length === 0 ? 0 : total * items.length), 1);
  checkSize(count * (factors.length + 1));
  args.budget.spend(count * factors.length);
  const rows = factors.reduce<Items[]>(
    (heads, { items }) => heads.flatMap((head) => items.map((item) => [...head, item])),
    count === 0 ? [] : [[]],
  );
  const collect = factors.some(({ kind }) => kind === 'set') ? setValue : listValue;
  return collect({ kind: 'tuple', items: factors.map(({ element }) => element) }, rows.map(tupleValue));
}

export const setFunctions: BuiltIns = {
  setintersection: givesValue([1, Infinity], (args) => combined(args, keeping(true))),
  setproduct: givesValue([2, Infinity], product),
  setsubtract: givesValue(2, (args) => combined(args, keeping(false))),
  setunion: givesValue([1, Infinity], (args) => combined(args, (a, b) => [...a, ...b])),
};
