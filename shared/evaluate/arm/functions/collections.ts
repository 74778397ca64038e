import { sortedBy } from '../../../support/collections';
import { Unknown } from '../../datum';
import { azureLimits } from '../budget';
import { fail } from '../expression';
import { isPresentSecret } from '../secrets';
import { withGaps } from '../text';
import { child, isItems, Members, type Content, type NamedValue, type TemplateValue } from '../value';
import { known, type FunctionCall, type Functions } from './call';

/** The same for values that Azure holds to be equal. */
export function identityOf(call: FunctionCall, value: TemplateValue): string {
  return call.scope.budget.deeper(() => {
    const content = known(value);
    if (isItems(content)) return `[${content.map((item) => identityOf(call, item)).join()}]`;
    if (!(content instanceof Members)) return JSON.stringify(call.whole(value));
    return `{${content.entries
      .map(([key, item]) => JSON.stringify(key) + identityOf(call, item))
      .sort()
      .join()}}`;
  });
}

/** It is unknown, but surely neither null nor empty. */
export const hasText = (content: Content): boolean =>
  isPresentSecret(content) || (content instanceof Unknown && withGaps(content, '') !== '');

function distinct(call: FunctionCall, items: readonly TemplateValue[]): TemplateValue[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(identityOf(call, item)).size);
}

function merged(call: FunctionCall, objects: readonly TemplateValue[], isDeep: boolean): TemplateValue {
  const entries = new Map<string, NamedValue>();
  for (const object of objects) {
    const members = known(object);
    if (!(members instanceof Members)) fail(`${call.name}() needs all objects, or all arrays.`);
    call.scope.budget.spend(members.entries.length);
    for (const [key, value] of members.entries) {
      const earlier = entries.get(key.toLowerCase())?.[1];
      const isNested =
        isDeep && earlier && value.content() instanceof Members && known(earlier) instanceof Members;
      entries.set(key.toLowerCase(), [
        key,
        isNested ? call.scope.budget.deeper(() => merged(call, [earlier, value], true)) : value,
      ]);
    }
  }
  const result = call.result(new Members([...entries.values()]));
  // The last object wins, so that is where an addition is sure to take effect.
  return {
    ...result,
    put: (editor, key, json) =>
      (json === undefined ? result : (objects.at(-1) ?? result)).put(editor, key, json),
    whyFixed: (key) => (key === undefined ? result : (objects.at(-1) ?? result)).whyFixed(key),
  };
}

function intersection(call: FunctionCall): Content {
  if (isItems(call.known(0))) {
    const lists = call.each((index) => new Set(call.list(index).map((item) => identityOf(call, item))));
    return distinct(call, call.list(0)).filter((item) =>
      lists.every((list) => list.has(identityOf(call, item))),
    );
  }
  const objects = call.each((index) => call.members(index));
  const isShared = ([key, value]: NamedValue): boolean =>
    objects
      .map((object) => object.get(key))
      .every((other) => other && identityOf(call, other) === identityOf(call, value));
  return new Members(call.members(0).entries.filter(isShared));
}

function length(call: FunctionCall): number {
  const content = call.known(0);
  if (content instanceof Members) return content.entries.length;
  if (content === null) return 0;
  return typeof content === 'string' || isItems(content)
    ? content.length
    : call.misfit(0, 'a string, an array or an object');
}

function position(call: FunctionCall, method: 'indexOf' | 'lastIndexOf'): number {
  if (call.isText(0)) return call.text(0).toLowerCase()[method](call.text(1).toLowerCase());
  return call
    .list(0)
    .map((item) => identityOf(call, item))
    [method](identityOf(call, call.arg(1)));
}

function contains(call: FunctionCall): boolean {
  if (call.known(0) instanceof Members) return call.members(0).get(call.text(1)) !== undefined;
  if (!call.isText(0)) return position(call, 'indexOf') >= 0;
  return call.text(0).includes(typeof call.known(1) === 'number' ? String(call.integer(1)) : call.text(1));
}

function createObject(call: FunctionCall): Members {
  const keys = call.args.flatMap((_, index) => (index % 2 ? [] : [call.text(index)]));
  return new Members(keys.map((key, index) => [key, call.arg(2 * index + 1)]));
}

function range(call: FunctionCall): TemplateValue[] {
  const [start, count] = [call.integer(0), call.integer(1)];
  if (count < 0 || count > azureLimits.items) call.misfit(1, `from 0 to ${azureLimits.items}`);
  return Array.from({ length: count }, (_, index) => call.result(start + index));
}

function tryGet(call: FunctionCall): TemplateValue | null {
  return call.args.slice(1).reduce<TemplateValue | null>((holder, key) => {
    const name = known(key);
    if (!holder || known(holder) === null) return null;
    return (typeof name === 'string' || typeof name === 'number' ? child(holder, name) : undefined) ?? null;
  }, call.arg(0));
}

const sequence = (call: FunctionCall): string | readonly TemplateValue[] =>
  call.isText(0) ? call.text(0) : call.list(0);
const end = (call: FunctionCall, index: 0 | -1): TemplateValue | Content =>
  sequence(call).at(index) ?? (call.isText(0) ? '' : null);
const sortedEntries = (call: FunctionCall): NamedValue[] =>
  sortedBy(call.members(0).entries, ([key]) => key.toLowerCase());

export const collections: Functions = {
  intersection,
  length,
  contains,
  createObject,
  range,
  tryGet,
  createArray: (call) => call.args,
  array: (call) => (isItems(call.known(0)) ? call.arg(0) : [call.arg(0)]),
  empty: (call) => !hasText(call.arg(0).content()) && length(call) === 0,
  first: (call) => end(call, 0),
  last: (call) => end(call, -1),
  take: (call) => sequence(call).slice(0, Math.max(0, call.integer(1))),
  skip: (call) => sequence(call).slice(Math.max(0, call.integer(1))),
  indexOf: (call) => position(call, 'indexOf'),
  lastIndexOf: (call) => position(call, 'lastIndexOf'),
  union: (call) =>
    isItems(call.known(0))
      ? distinct(call, call.each((index) => call.list(index)).flat())
      : merged(call, call.args, true),
  shallowMerge: (call) => merged(call, call.list(0), false),
  flatten: (call: FunctionCall) =>
    call.list(0).flatMap((item) => {
      const inner = known(item);
      if (!isItems(inner)) call.misfit(0, 'an array of arrays');
      call.scope.budget.spend(inner.length);
      return inner;
    }),
  objectKeys: (call) => sortedEntries(call).map(([key]) => call.result(key)),
  items: (call) =>
    sortedEntries(call).map(([key, value]) =>
      call.result(
        new Members([
          ['key', call.result(key)],
          ['value', value],
        ]),
      ),
    ),
};
