import type { TreeEditor } from '../../modules/tree/editor';
import {
  isJsonList,
  isJsonObject,
  sameJson,
  withValueAt,
  type Json,
  type JsonPath,
} from '../../support/json';
import type { Place } from '../../support/place';
import { refuse, refusedAt, type Refusal } from '../../support/user-error';
import { Unknown } from '../datum';
import { child, isItems, jsonOf, Members, type TemplateValue, type ValueSlot } from './value';

/** The place of what is at a path or, if that is absent, of the nearest value around it. */
export function placeIn(value: TemplateValue, [key, ...rest]: JsonPath): Place {
  const inner = key === undefined ? undefined : child(value, key);
  return inner ? placeIn(inner, rest) : value.place();
}

export function holds(value: TemplateValue, json: Json | undefined): boolean {
  return json !== undefined && sameJson(jsonOf(value), json);
}

const unknownHolder = ({ reason }: Unknown): string => `What holds this value is unknown. ${reason}`;

export function assignIn(
  editor: TreeEditor,
  holder: TemplateValue,
  path: JsonPath,
  json: Json | undefined,
): void {
  const [key, ...rest] = path;
  if (key === undefined) {
    if (json === undefined) refuse(holder.place(), 'This value cannot be removed.');
    if (!holds(holder, json)) holder.write(editor, json);
    return;
  }
  const content = holder.content();
  if (content instanceof Unknown) refuse(content.place, unknownHolder(content));
  const inner = child(holder, key);
  if (inner && rest.length === 0 && json === undefined) holder.put(editor, key, undefined);
  else if (inner) assignIn(editor, inner, rest, json);
  else if (json === undefined) return;
  else if (content === null) assignIn(editor, holder, [], withValueAt(undefined, path, json));
  else if (typeof key === 'string' ? content instanceof Members : isItems(content) && key === content.length)
    holder.put(editor, key, withValueAt(undefined, rest, json));
  else refuse(holder.place(), `There is no room for ${JSON.stringify(key)} in this value.`);
}

/** Why `assignIn` refuses every value at a path. A list or an object is open if any part of it is. */
export function whyFixedAt(holder: TemplateValue, [key, ...rest]: JsonPath): Refusal | null {
  const content = holder.content();
  if (key === undefined) {
    const refusal = holder.whyFixed();
    if (!refusal || !(isItems(content) || content instanceof Members)) return refusal;
    const keys = isItems(content)
      ? [...content.keys(), content.length]
      : [...content.entries.map(([name]) => name), ''];
    return keys.some((each) => !whyFixedAt(holder, [each])) ? null : refusal;
  }
  if (content instanceof Unknown) return refusedAt(content.place, unknownHolder(content));
  const inner = child(holder, key);
  if (inner) return whyFixedAt(inner, rest);
  return holder.whyFixed(content === null ? undefined : key);
}

export function slotIn(holder: TemplateValue, path: JsonPath): ValueSlot {
  return {
    write: (editor, json) => assignIn(editor, holder, path, json),
    whyFixed: () => whyFixedAt(holder, path),
  };
}

function writeItems(
  editor: TreeEditor,
  list: TemplateValue,
  old: readonly TemplateValue[],
  items: readonly Json[],
): void {
  // Items that are gone are removed, rather than all after them being overwritten, so comments stay with their items.
  const gone: number[] = [];
  const kept = old.filter((item, index) => {
    const isSpare = old.length - gone.length > items.length && !holds(item, items[index - gone.length]);
    if (isSpare) gone.push(index);
    return !isSpare;
  });
  kept.forEach((item, index) => assignIn(editor, item, [], items[index]));
  for (const index of gone.toReversed()) list.put(editor, index, undefined);
  items.slice(kept.length).forEach((item, index) => list.put(editor, kept.length + index, item));
}

/** Changes only the items or members that differ. False if the two are not both lists or both objects. */
export function writeByParts(editor: TreeEditor, value: TemplateValue, json: Json): boolean {
  const content = value.content();
  if (isItems(content) && isJsonList(json)) writeItems(editor, value, content, json);
  else if (content instanceof Members && isJsonObject(json)) {
    const names = new Set(Object.keys(json).map((key) => key.toLowerCase()));
    for (const [key, item] of Object.entries(json)) assignIn(editor, value, [key], item);
    for (const [key] of content.entries) if (!names.has(key.toLowerCase())) value.put(editor, key, undefined);
  } else return false;
  return true;
}
