import { groupBy } from '../../support/collections';
import {
  anyType,
  isPrimitive,
  keyedPartsOf,
  objectType,
  partAt,
  partsMatch,
  partsOf,
  sameType,
  type Type,
} from './type';

/** The element type of the collection that a tuple or object becomes, with `any` settled by its parts. */
export function elementFor(from: Type, kind: Type['kind'], wanted: Type): Type | undefined {
  const parts = partsOf(from);
  if (wanted.kind !== 'any' || parts.length === 0) return wanted;
  const common = unify(parts);
  const isUnsettled = common?.kind === 'any' && parts.some((part) => part.kind !== 'any');
  return isUnsettled && kind !== 'map' ? undefined : common;
}

/** Whether some value of one type converts to the other. "x" is no number, but a string can be. */
export function canConvert(from: Type, to: Type): boolean {
  if (from === to || from.kind === 'any' || to.kind === 'any') return true;
  if (isPrimitive(from) && isPrimitive(to))
    return from.kind === to.kind || from.kind === 'string' || to.kind === 'string';
  if (to.kind === 'tuple') return partsMatch(from, to, canConvert);
  if (to.kind === 'object') {
    if (from.kind !== 'object' && from.kind !== 'map') return false;
    return [...to.attributes].every(([name, { type, isOptional }]) => {
      const part = partAt(from, name);
      return (isOptional && (!part || from.kind === 'map')) || (part !== undefined && canConvert(part, type));
    });
  }
  if (!('element' in to)) return false;
  if (!(to.kind === 'map' ? ['map', 'object'] : ['list', 'set', 'tuple']).includes(from.kind)) return false;
  const element = 'element' in from ? to.element : elementFor(from, to.kind, to.element);
  return element !== undefined && partsOf(from).every((part) => canConvert(part, element));
}

function asCollection(kind: 'list' | 'set' | 'map', types: readonly Type[]): Type | undefined {
  const element = unify(types.flatMap(partsOf));
  const common = element && { kind, element };
  return common && types.every((type) => canConvert(type, common)) ? common : undefined;
}

/** Tuples of one length, or objects with the same names, keep their shape. Others become a list or a map. */
function asStructure(first: Type, types: readonly Type[]): Type | undefined {
  const loosened = (): Type | undefined => asCollection(first.kind === 'tuple' ? 'list' : 'map', types);
  if (!types.every((type) => partsMatch(first, type, () => true))) return loosened();
  const parts: [string, Type][] = [];
  for (const [key] of keyedPartsOf(first)) {
    const part = unify(types.flatMap((type) => partAt(type, key) ?? []));
    if (!part) return undefined;
    parts.push([String(key), part]);
  }
  const common: Type =
    first.kind === 'tuple' ? { kind: 'tuple', items: parts.map(([, part]) => part) } : objectType(parts);
  return types.every((type) => canConvert(type, common)) ? common : loosened();
}

/** Lists with tuples, or maps with objects. */
function asMixed(kind: 'list' | 'map', types: readonly Type[]): Type | undefined {
  const isStructure = (type: Type): boolean => type.kind === (kind === 'list' ? 'tuple' : 'object');
  if (!types.some((type) => type.kind === kind)) return undefined;
  if (!types.every((type) => type.kind === kind || isStructure(type))) return undefined;
  const loosened = asCollection(kind, types.filter(isStructure));
  return loosened && unify(types.map((type) => (isStructure(type) ? loosened : type)));
}

const preferredFirst = ['string', 'number', 'bool', 'list', 'map', 'tuple', 'object', 'set', 'any'];

/** Among lists or sets, the one of strings is tried before the one of numbers. */
function preference(a: Type, b: Type): number {
  if (a.kind === b.kind && 'element' in a && 'element' in b) return preference(a.element, b.element);
  return preferredFirst.indexOf(a.kind) - preferredFirst.indexOf(b.kind);
}

/** The type that all of them convert to, as for the two results of a conditional. */
export function unify(types: readonly Type[]): Type | undefined {
  const first = types.find(({ kind }) => kind !== 'any') ?? types[0];
  if (!first || types.every((type) => sameType(type, first))) return first;
  const kinds = new Set(types.map(({ kind }) => kind));
  const hasAny = kinds.delete('any');
  if (kinds.size === 1 && !isPrimitive(first)) {
    if (hasAny) return anyType;
    return 'element' in first ? asCollection(first.kind, types) : asStructure(first, types);
  }
  if (kinds.has('object') && kinds.has('tuple')) return undefined;
  // One of each kind goes first, so that a hopeless candidate is dropped before all the others are tried.
  const trials = [...Array.from(groupBy(types, ({ kind }) => kind).values(), ([one]) => one), ...types];
  return (
    asMixed('list', types) ??
    asMixed('map', types) ??
    types.toSorted(preference).find((wanted) => trials.every((type) => canConvert(type, wanted)))
  );
}
