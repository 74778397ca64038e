import type { JsonKey } from '../../support/json';
import { plainText } from '../../syntax/hcl/query';
import type { Expression } from '../../syntax/hcl/syntax';

export interface TypeAttribute {
  readonly type: Type;
  readonly isOptional: boolean;
  /** The second argument of `optional()`. */
  readonly default: Expression | undefined;
}

/** The type of a value, or a constraint on it. Only a constraint has optional attributes. */
export type Type =
  | { readonly kind: 'any' | 'string' | 'number' | 'bool' }
  | { readonly kind: 'list' | 'set' | 'map'; readonly element: Type }
  | { readonly kind: 'tuple'; readonly items: readonly Type[] }
  | { readonly kind: 'object'; readonly attributes: ReadonlyMap<string, TypeAttribute> };

export const anyType: Type = { kind: 'any' };
export const stringType: Type = { kind: 'string' };
export const numberType: Type = { kind: 'number' };
export const boolType: Type = { kind: 'bool' };

export function objectType(types: Iterable<readonly [string, Type]>): Type {
  const attributes = new Map<string, TypeAttribute>();
  for (const [name, type] of types) attributes.set(name, { type, isOptional: false, default: undefined });
  return { kind: 'object', attributes };
}

/** The types directly inside a type. */
export function partsOf(type: Type): readonly Type[] {
  if (type.kind === 'tuple') return type.items;
  if (type.kind === 'object') return Array.from(type.attributes.values(), (attribute) => attribute.type);
  return 'element' in type ? [type.element] : [];
}

/** The type of what sits under an index or a name, if the type has a place for it. */
export function partAt(type: Type, key: JsonKey): Type | undefined {
  if (type.kind === 'tuple') return typeof key === 'number' ? type.items[key] : undefined;
  if (type.kind === 'object') return typeof key === 'string' ? type.attributes.get(key)?.type : undefined;
  return 'element' in type ? type.element : undefined;
}

/** The parts of a tuple by index, or those of an object by name. */
export function keyedPartsOf(type: Type): (readonly [string | number, Type])[] {
  if (type.kind === 'tuple') return [...type.items.entries()];
  return type.kind === 'object' ? Array.from(type.attributes, ([name, each]) => [name, each.type]) : [];
}

export function isPrimitive({ kind }: Type): boolean {
  return kind === 'string' || kind === 'number' || kind === 'bool';
}

export function holdsAny(type: Type): boolean {
  return type.kind === 'any' || partsOf(type).some(holdsAny);
}

/** Whether both are of one kind, with the same indexes or names, and each pair of parts passes the test. */
export function partsMatch(a: Type, b: Type, test: (a: Type, b: Type) => boolean): boolean {
  if (a.kind !== b.kind) return false;
  if ('element' in a && 'element' in b) return test(a.element, b.element);
  const parts = keyedPartsOf(a);
  return (
    parts.length === partsOf(b).length &&
    parts.every(([key, part]) => {
      const other = partAt(b, key);
      return other !== undefined && test(part, other);
    })
  );
}

export function sameType(a: Type, b: Type): boolean {
  return a === b || partsMatch(a, b, sameType);
}

/** "a string", "an object". */
export function kindInWords({ kind }: Type): string {
  return kind === 'any' ? 'a value' : kind === 'object' ? 'an object' : `a ${kind}`;
}

function readAttribute(written: Expression): TypeAttribute | undefined {
  const isOptional = written.kind === 'call' && written.name === 'optional';
  const [constraint, fallback, extra] = isOptional ? written.args : [written];
  const type = constraint && !extra ? readConstraint(constraint) : undefined;
  return type && { type, isOptional, default: fallback };
}

function readObject({ entries }: Expression<'object'>): Type | undefined {
  const attributes = new Map<string, TypeAttribute>();
  for (const { key, value } of entries) {
    const attribute = readAttribute(value);
    if (key.kind !== 'text' || !attribute || attributes.has(key.value)) return undefined;
    attributes.set(key.value, attribute);
  }
  return { kind: 'object', attributes };
}

function readConstraint(written: Expression): Type | undefined {
  if (written.kind === 'variable')
    return [anyType, stringType, numberType, boolType].find(({ kind }) => kind === written.name);
  if (written.kind !== 'call') return undefined;
  const { name, args } = written;
  const inner = args.length === 1 ? args[0] : undefined;
  if (inner && (name === 'list' || name === 'set' || name === 'map')) {
    const element = readConstraint(inner);
    return element && { kind: name, element };
  }
  if (name === 'tuple' && inner?.kind === 'tuple') {
    const items = inner.items.map(readConstraint);
    return items.every((item) => item !== undefined) ? { kind: 'tuple', items } : undefined;
  }
  return name === 'object' && inner?.kind === 'object' ? readObject(inner) : undefined;
}

/** A variable's `type`, in today's spelling or that of Terraform 0.11. Undefined if it is malformed. */
export function readType(expression: Expression | undefined): Type | undefined {
  if (!expression) return anyType;
  const inQuotes = plainText(expression);
  const word = expression.kind === 'variable' ? expression.name : inQuotes;
  if (word === 'list' || word === 'map') return { kind: word, element: inQuotes ? stringType : anyType };
  return word === 'string' ? stringType : readConstraint(expression);
}
