import type { TreeEditor } from '../../modules/tree/editor';
import { isList, type Json, type JsonKey, type JsonPath } from '../../support/json';
import type { Place } from '../../support/place';
import { once } from '../../support/remember';
import { refuse, refusedAt, type Refusal } from '../../support/user-error';
import { Unknown, type Datum, type DatumObject } from '../datum';
import { isDatumList, unknownIn } from '../datum-paths';
import { TemplateBudget } from './budget';

export type Content = null | boolean | number | string | Unknown | readonly TemplateValue[] | Members;

/** A value that is worked out one level at a time, when asked for, and that knows where it is written. */
export interface TemplateValue {
  readonly content: () => Content;
  readonly place: () => Place;
  readonly write: (editor: TreeEditor, json: Json) => void;
  /** Adds a member or an item that is absent or, given undefined, removes one. */
  readonly put: (editor: TreeEditor, key: JsonKey, json: Json | undefined) => void;
  /** Why `write` refuses every value or, given a key, why `put` cannot add it. Null if it takes some. */
  readonly whyFixed: (key?: JsonKey) => Refusal | null;
  /** Copies an item or a member as it is written, and gives the copy. Only a file's own text can. */
  readonly copy?: (editor: TreeEditor, from: JsonKey, key: JsonKey) => TemplateValue | undefined;
}

/** Where a value that is absent would be written. */
export type ValueSlot = Pick<TemplateValue, 'write' | 'whyFixed'>;

export type NamedValue = readonly [string, TemplateValue];

/** An object's members. Azure ignores the case of their names. */
export class Members {
  private readonly byName: ReadonlyMap<string, NamedValue>;

  constructor(entries: readonly NamedValue[]) {
    this.byName = new Map(entries.map((entry) => [entry[0].toLowerCase(), entry]));
  }

  get entries(): NamedValue[] {
    return [...this.byName.values()];
  }

  get(name: string): TemplateValue | undefined {
    return this.byName.get(name.toLowerCase())?.[1];
  }
}

/** An object of Azure's, which has more members than the code shows. */
export class OpenMembers extends Members {
  constructor(
    entries: readonly NamedValue[],
    private readonly other: TemplateValue,
  ) {
    super(entries);
  }

  override get(name: string): TemplateValue {
    return super.get(name) ?? this.other;
  }
}

export const isItems = (content: Content): content is readonly TemplateValue[] => isList(content);

export const unknownAt = (place: Place, reason: string): Unknown =>
  new Unknown(reason, place, { kind: 'other' });

/** A value that cannot be changed, for the reason given. */
export function fixed(content: Content, place: Place, reason: string): TemplateValue {
  const write = (): never => refuse(place, reason);
  return {
    content: () => content,
    place: () => place,
    write,
    put: write,
    whyFixed: () => refusedAt(place, reason),
  };
}

export function deferred(make: () => TemplateValue): TemplateValue {
  const value = once(make);
  return {
    content: () => value().content(),
    place: () => value().place(),
    write: (editor, json) => value().write(editor, json),
    put: (editor, key, json) => value().put(editor, key, json),
    whyFixed: (key) => value().whyFixed(key),
    copy: (editor, from, key) => value().copy?.(editor, from, key),
  };
}

export function child(value: TemplateValue | undefined, ...path: JsonPath): TemplateValue | undefined {
  return path.reduce<TemplateValue | undefined>((holder, key) => {
    const content = holder?.content() ?? null;
    if (content instanceof Members) return content.get(String(key));
    return isItems(content) && typeof key === 'number' ? content[key] : undefined;
  }, value);
}

export function textAt(value: TemplateValue | undefined, ...path: JsonPath): string | undefined {
  const content = child(value, ...path)?.content();
  return typeof content === 'string' ? content : undefined;
}

export function entriesOf(value: TemplateValue | undefined): NamedValue[] {
  const content = value?.content();
  return content instanceof Members ? content.entries : [];
}

export function itemsOf(value: TemplateValue | undefined): readonly TemplateValue[] {
  const content = value?.content() ?? null;
  return isItems(content) ? content : [];
}

export function mapChildren(
  content: Content,
  change: (value: TemplateValue, key: JsonKey) => TemplateValue,
): Content {
  if (isItems(content)) return content.map(change);
  if (!(content instanceof Members)) return content;
  return new Members(content.entries.map(([key, value]) => [key, change(value, key)]));
}

export function contentOf(datum: Datum, valueOf: (item: Datum, key: JsonKey) => TemplateValue): Content {
  if (typeof datum !== 'object' || datum === null || datum instanceof Unknown) return datum;
  if (isDatumList(datum)) return datum.map(valueOf);
  return new Members(Object.entries(datum).map(([key, item]) => [key, valueOf(item, key)]));
}

export function datumOf(value: TemplateValue, budget: TemplateBudget): Datum {
  return budget.deeper(() => {
    const content = value.content();
    if (isItems(content)) return content.map((item) => datumOf(item, budget));
    if (typeof content === 'string') budget.spend(content.length >> 6);
    return content instanceof Members ? objectOf(content.entries, budget) : content;
  });
}

export function objectOf(entries: readonly NamedValue[], budget: TemplateBudget): DatumObject {
  return Object.fromEntries(entries.map(([key, value]) => [key, datumOf(value, budget)]));
}

export const isKnown = (datum: Datum): datum is Datum & Json => !unknownIn(datum);

/** Undefined if any part of it is unknown. */
export function jsonOf(value: TemplateValue): (Datum & Json) | undefined {
  const datum = datumOf(value, new TemplateBudget());
  return isKnown(datum) ? datum : undefined;
}
