import { groupBy } from '../../support/collections';
import { quoted } from '../../support/words';
import type { Expression } from '../../syntax/hcl/syntax';
import type { Context } from './context';
import { asBool, asString } from './convert';
import { fail, known, whollyKnown } from './failure';
import { sameType } from './type';
import {
  elementOf,
  listValue,
  numberValue,
  objectValue,
  stringValue,
  tupleValue,
  unknownValue,
  valueInWords,
} from './value';
import type { Value } from './value-model';

/** The name under which a splat binds its current item. No user can write it. */
export const splatItem = '*';

/** A context for each item of the collection, with the loop's names bound. */
export function* turnsOf(
  loop: Expression<'for' | 'templateFor'>,
  given: Value,
  context: Context,
): Generator<Context> {
  const turn = (key: Value, value: Value): Context => {
    context.setting.budget.spend(1);
    return context.with(loop.keyName, key).with(loop.valueName, value);
  };
  const collection = known(given);
  if ('entries' in collection) {
    for (const [key, value] of collection.entries) yield turn(stringValue(key), value);
  } else if ('items' in collection) {
    for (const [index, item] of collection.items.entries())
      yield turn(collection.kind === 'set' ? item : numberValue(index), item);
  } else {
    fail(`A for needs a list, a set or a map, not ${valueInWords(collection)}.`);
  }
}

/** Terraform tries the condition once without an item, so a broken one fails on an empty collection too. */
function tryCondition(loop: Expression<'for'>, condition: Expression, context: Context): void {
  const blank = unknownValue('There is no item yet.');
  const { value, failure } = context.with(loop.keyName, blank).with(loop.valueName, blank).attempt(condition);
  context.adopt({ value, failure });
  if (value.kind !== 'unknown') asBool(value, 'The condition');
}

export function forLoop(loop: Expression<'for'>, context: Context): Value {
  const { key, condition, groups } = loop;
  const results: { key: string; value: Value }[] = [];
  const collection = context.evaluate(loop.collection);
  for (const turn of turnsOf(loop, collection, context)) {
    if (condition && !asBool(turn.evaluate(condition), 'The condition')) continue;
    results.push({
      key: key ? asString(turn.evaluate(key), 'The key') : '',
      // A result is there because its item is, so it goes when that does.
      value: { ...turn.evaluate(loop.value), seat: turn.bound(loop.valueName)?.seat },
    });
  }
  if (condition && results.length === 0) tryCondition(loop, condition, context);
  if (!key) {
    const keepsItems = loop.value.kind === 'variable' && loop.value.name === loop.valueName;
    const from = keepsItems && 'items' in collection ? [collection] : [];
    return { ...tupleValue(results.map(({ value }) => value)), trail: { kind: 'gathered', from } };
  }
  return objectValue(
    Array.from(
      groupBy(results, (result) => result.key),
      ([name, group]) => {
        if (groups) return [name, tupleValue(group.map(({ value }) => value))];
        return group.length === 1 ? [name, group[0].value] : fail(`Two items give the key ${quoted(name)}.`);
      },
    ),
  );
}

export function splat({ target, each }: Expression<'splat'>, context: Context): Value {
  const given = context.evaluate(target);
  const source = given.kind === 'unknown' && given.isPresent ? given : known(given);
  if (source.kind === 'null') {
    const isSequence = ['list', 'set', 'tuple'].includes(source.type.kind);
    return isSequence ? fail('A splat cannot go through a list that is null.') : tupleValue([]);
  }
  const items = ('items' in source ? source.items : [source]).map((item) =>
    context.with(splatItem, item).evaluate(each),
  );
  if (source.kind !== 'list' && source.kind !== 'set') return tupleValue(items);
  const typeWithoutItems = (): Value => {
    const blank = unknownValue('The list is empty.', elementOf(source));
    return context.adopt({ ...context.with(splatItem, blank).attempt(each), doubt: undefined });
  };
  const { type } = items[0] ?? typeWithoutItems();
  if (!items.every((item) => sameType(item.type, type))) {
    whollyKnown(tupleValue(items));
    fail('The results of a splat must be of one type. Use a for.');
  }
  return listValue(type, items);
}
