import { assignIn, withValue } from '../../../evaluate/arm/assign';
import { evaluateExpression } from '../../../evaluate/arm/evaluate';
import { isExpression } from '../../../evaluate/arm/expand';
import type { Scope } from '../../../evaluate/arm/scope';
import { withGaps, type Part } from '../../../evaluate/arm/text';
import {
  child,
  entriesOf,
  isItems,
  itemsOf,
  jsonOf,
  Members,
  refuse,
  textAt,
  type Key,
  type Value,
} from '../../../evaluate/arm/value';
import { Unknown } from '../../../evaluate/datum';
import type { Draft } from '../../../modules/tree/draft';
import { quoted } from '../../../support/words';
import { asText, fn, Expression } from '../../../syntax/arm/template';

/** One instance of a resource, and where its declaration stands. */
export interface Instance {
  /** The `resources` that hold it, as written. */
  readonly holder: Value;
  readonly key: Key;
  readonly written: Value;
  readonly scope: Scope;
  /** Its own name, without its parents' unless it is written with them. */
  readonly name: Part;
  /** Its number, if it is made by a loop. */
  readonly index: number | Unknown | undefined;
}

const unknownCount = 'This is made by a copy loop whose count is unknown.';

export const isAlone = ({ holder, index }: Instance): boolean =>
  index === undefined && itemsOf(holder).length + entriesOf(holder).length === 1;

/** The list with an item for each copy: X, where the count is `length(X)`. */
function loopList({ written, scope }: Instance): Value {
  const count = child(written, 'copy', 'count');
  const code = /^\[\s*length\s*\((.*)\)\s*]$/is.exec(textAt(count) ?? '')?.[1];
  const list = count && code ? evaluateExpression(count, `[${code}]`, scope) : undefined;
  if (list && isItems(list.content())) return list;
  return refuse(
    'This is made by a copy loop that does not go through a list. Change the loop by hand.',
    (count ?? written).place(),
  );
}

export function removeInstance(draft: Draft, instance: Instance): void {
  const { holder, key, written, index } = instance;
  if (index instanceof Unknown) refuse(unknownCount, written.place());
  if (index !== undefined) return loopList(instance).put(draft, index, undefined);
  holder.put(draft, key, undefined);
}

function duplicateItem(draft: Draft, instance: Instance, index: number, label: string): void {
  const list = loopList(instance);
  const items = itemsOf(list);
  const item = items[index] ?? list;
  const name = withGaps(instance.name).split('/').at(-1) ?? '';
  const candidates: readonly (readonly [string | undefined, Value])[] =
    item.content() instanceof Members ? entriesOf(item) : [[undefined, item]];
  const naming = candidates
    .map(([key, value]) => ({ key, text: textAt(value) ?? '' }))
    .filter(({ text }) => text !== '' && name.includes(text))
    .toSorted((a, b) => b.text.length - a.text.length)[0];
  if (!naming)
    refuse('No value of this item gives it its name, so a copy would have the same one.', item.place());
  // The label may be the whole name, of which the item holds only a part.
  const [before = '', after = ''] = name.split(naming.text);
  const isWhole =
    label.startsWith(before) && label.endsWith(after) && label.length > before.length + after.length;
  const text = isWhole ? label.slice(before.length, label.length - after.length) : label;
  const path = naming.key === undefined ? [] : [naming.key];
  const copy = list.copy?.(draft, index, items.length);
  if (copy) return assignIn(draft, copy, path, text);
  const json =
    jsonOf(item) ?? refuse('This item is not known in full, so it cannot be copied.', item.place());
  list.put(draft, items.length, withValue(json, path, text));
}

/** The code of a name that has the same parents, and `label` as its last segment. */
function renamed(code: string, levels: number, label: string): string {
  if (!isExpression(code)) return asText(code.replace(/[^/]*$/, () => label));
  if (levels === 0) return asText(label);
  const segments = fn('split', new Expression(code.slice(1, -1)), '/');
  const parents = Array.from({ length: levels }, (_, level) => [segments.at(level), '/']).flat();
  const lastLiteral = /^(\[\s*concat\s*\(.*,\s*'[^']*\/)[^'/]*('\s*\)\s*])$/is.exec(code);
  if (lastLiteral) return `${lastLiteral[1]}${label.replaceAll("'", "''")}${lastLiteral[2]}`;
  return `[${fn('concat', ...parents, label).code}]`;
}

export function duplicateInstance(draft: Draft, instance: Instance, label: string): void {
  const { holder, key, written, index } = instance;
  if (index instanceof Unknown) refuse(unknownCount, written.place());
  if (index !== undefined) return duplicateItem(draft, instance, index, label);
  const newKey =
    typeof key === 'number' ? itemsOf(holder).length : label.replace(/\W/g, '_').replace(/^\d/, '_$&');
  if (child(holder, newKey))
    refuse(`There is already a resource called ${quoted(String(newKey))}.`, holder.place());
  const name = textAt(written, 'name');
  const copy = name === undefined ? undefined : holder.copy?.(draft, key, newKey);
  if (name === undefined || !copy)
    refuse('A resource of a template inside Terraform can be copied only by hand.', written.place());
  assignIn(draft, copy, ['name'], renamed(name, withGaps(instance.name).split('/').length - 1, label));
}
