import { assignIn } from '../../../evaluate/arm/assign';
import { evaluateExpression } from '../../../evaluate/arm/evaluate';
import { expand, isExpression } from '../../../evaluate/arm/expand';
import type { TemplateScope } from '../../../evaluate/arm/scope';
import { withGaps, type TextPart } from '../../../evaluate/arm/text';
import {
  child,
  entriesOf,
  isItems,
  itemsOf,
  jsonOf,
  Members,
  textAt,
  type TemplateValue,
} from '../../../evaluate/arm/value';
import { Unknown } from '../../../evaluate/datum';
import { pathAsWritten } from '../../../evaluate/datum-paths';
import type { TreeEditor } from '../../../modules/tree/editor';
import { withValueAt, type JsonKey } from '../../../support/json';
import { refuse } from '../../../support/user-error';
import { quoted } from '../../../support/words';
import { asText, fn, toJson, ArmExpression, type ArmObject, type Text } from '../../../syntax/arm/template';
import type { TemplateMention } from '../../resource-instance';

/** One instance of a resource, and where its declaration stands. */
export interface TemplateInstance {
  /** The `resources` that hold it, as written. */
  readonly holder: TemplateValue;
  readonly key: JsonKey;
  readonly written: TemplateValue;
  readonly scope: TemplateScope;
  /** Its own name, without its parents' unless it is written with them. */
  readonly name: TextPart;
  /** Its number, if it is made by a loop. */
  readonly index: number | Unknown | undefined;
}

const unknownCount = 'This is made by a copy loop whose count is unknown.';

export const isAlone = ({ holder, index }: TemplateInstance): boolean =>
  index === undefined && itemsOf(holder).length + entriesOf(holder).length === 1;

/** The list with an item for each copy: X, where the count is `length(X)`. */
function loopList({ written, scope }: TemplateInstance): TemplateValue {
  const count = child(written, 'copy', 'count');
  const code = /^\[\s*length\s*\((.*)\)\s*]$/is.exec(textAt(count) ?? '')?.[1];
  const list = count && code ? evaluateExpression(count, `[${code}]`, scope) : undefined;
  if (list && isItems(list.content())) return list;
  return refuse(
    (count ?? written).place(),
    'This is made by a copy loop that does not go through a list. Change the loop by hand.',
  );
}

export function removeInstance(editor: TreeEditor, instance: TemplateInstance): void {
  const { holder, key, written, index } = instance;
  if (index instanceof Unknown) refuse(written.place(), unknownCount);
  if (index !== undefined) return loopList(instance).put(editor, index, undefined);
  holder.put(editor, key, undefined);
}

/** `made` is the name of the resource that the item makes. */
export function duplicateItem(
  editor: TreeEditor,
  list: TemplateValue,
  index: number,
  made: TextPart,
  label: string,
): void {
  const items = itemsOf(list);
  const item = items[index] ?? list;
  const name = withGaps(made).split('/').at(-1) ?? '';
  const candidates: readonly (readonly [string | undefined, TemplateValue])[] =
    item.content() instanceof Members ? entriesOf(item) : [[undefined, item]];
  const naming = candidates
    .map(([key, value]) => ({ key, text: textAt(value) ?? '' }))
    .filter(({ text }) => text !== '' && name.includes(text))
    .toSorted((a, b) => b.text.length - a.text.length)[0];
  if (!naming)
    refuse(item.place(), 'No value of this item gives it its name, so a copy would have the same one.');
  // The label may be the whole name, of which the item holds only a part.
  const [before = '', after = ''] = name.split(naming.text);
  const isWhole =
    label.startsWith(before) && label.endsWith(after) && label.length > before.length + after.length;
  const text = isWhole ? label.slice(before.length, label.length - after.length) : label;
  const path = naming.key === undefined ? [] : [naming.key];
  const copy = list.copy?.(editor, index, items.length);
  if (copy) return assignIn(editor, copy, path, text);
  const json =
    jsonOf(item) ?? refuse(item.place(), 'This item is not known in full, so it cannot be copied.');
  list.put(editor, items.length, withValueAt(json, pathAsWritten(json ?? null, path), text));
}

/** The code of a name that has the same parents, and `label` as its last segment. */
function renamed(code: string, levels: number, label: string): string {
  if (!isExpression(code)) return asText(code.replace(/[^/]*$/, () => label));
  if (levels === 0) return asText(label);
  const segments = fn('split', new ArmExpression(code.slice(1, -1)), '/');
  const parents = Array.from({ length: levels }, (_, level) => [segments.at(level), '/']).flat();
  const lastLiteral = /^(\[\s*concat\s*\(.*,\s*'[^']*\/)[^'/]*('\s*\)\s*])$/is.exec(code);
  if (lastLiteral) return `${lastLiteral[1]}${label.replaceAll("'", "''")}${lastLiteral[2]}`;
  return `[${fn('concat', ...parents, label).code}]`;
}

/** A label as the symbolic name of a resource. */
export const symbolFor = (label: string): string => label.replace(/\W/g, '_').replace(/^\d/, '_$&');

function keyBeside({ holder, key }: TemplateInstance, label: string): JsonKey {
  const newKey = typeof key === 'number' ? itemsOf(holder).length : symbolFor(label);
  if (child(holder, newKey))
    refuse(holder.place(), `There is already a resource called ${quoted(String(newKey))}.`);
  return newKey;
}

export function duplicateInstance(editor: TreeEditor, instance: TemplateInstance, label: string): void {
  const { holder, key, written, index } = instance;
  if (index instanceof Unknown) refuse(written.place(), unknownCount);
  if (index !== undefined) return duplicateItem(editor, loopList(instance), index, instance.name, label);
  const newKey = keyBeside(instance, label);
  const name = textAt(written, 'name');
  const copy = name === undefined ? undefined : holder.copy?.(editor, key, newKey);
  if (name === undefined || !copy)
    refuse(written.place(), 'A resource of a template inside Terraform can be copied only by hand.');
  assignIn(editor, copy, ['name'], renamed(name, withGaps(instance.name).split('/').length - 1, label));
}

/** For a resource with a name of one level, at the top of its template. */
export function addBesideInstance(
  editor: TreeEditor,
  instance: TemplateInstance,
  type: string,
  label: string,
  resourceOf: (own: TemplateMention) => ArmObject,
): void {
  const { holder, key, written, scope, index } = instance;
  /** What a member says, in words that mean the same outside the loop. */
  const said = (member: string): Text | undefined => {
    const code = textAt(written, member);
    if (code !== undefined && isExpression(code) && !/copyIndex/i.test(code))
      return new ArmExpression(code.slice(1, -1));
    const value = child(expand(written, scope), member);
    if (value?.content() instanceof Unknown)
      refuse(value.place(), `This ${member} is unknown, so nothing can be added that refers to it.`);
    return textAt(value);
  };
  const { dependsOn, properties, ...head } = resourceOf({
    id: fn('resourceId', type, said('name') ?? ''),
    location: said('location') ?? fn('resourceGroup').member('location'),
    isSingledOut: index !== undefined,
  });
  const resource = {
    condition: said('condition'),
    ...head,
    dependsOn: typeof key === 'string' ? [key] : dependsOn,
    properties,
  };
  holder.put(editor, keyBeside(instance, label), toJson(resource));
}
