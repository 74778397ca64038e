import { checkDepth, checkLength, checkSize, weightOf, weightOfText } from '../../syntax/budget';
import { compareText, setOrder } from './order';
import {
  anyType,
  boolType,
  kindInWords,
  numberType,
  objectType,
  partsOf,
  stringType,
  type Type,
} from './type';
import type { Bounds, Mapping, Sequence, UnknownValue, Value } from './value-model';

interface Measure {
  readonly size: number;
  readonly depth: number;
}

// Types share their parts, so a walk without a memory can take exponential time.
const measures = new WeakMap<Type, Measure>();

function measure(type: Type): Measure {
  const remembered = measures.get(type);
  if (remembered) return remembered;
  const measured = partsOf(type)
    .map(measure)
    .reduce((sum, part) => ({ size: sum.size + part.size, depth: Math.max(sum.depth, part.depth + 1) }), {
      size: 1,
      depth: 1,
    });
  checkDepth(measured.depth);
  measures.set(type, measured);
  return measured;
}

function summary(type: Type, parts: Iterable<Value>, keySize = 0): Pick<Sequence, 'type' | 'size' | 'gap'> {
  let size = 1 + weightOfText(keySize);
  let gap: UnknownValue | undefined;
  for (const part of parts) {
    size += weightOf(part);
    gap ??= gapIn(part);
  }
  size = Math.max(size, measure(type).size);
  checkSize(size);
  return { type, size, gap };
}

/** The value if it is unknown, or else the first unknown inside it. */
export function gapIn(value: Value): UnknownValue | undefined {
  if (value.kind === 'unknown') return value;
  return 'gap' in value ? value.gap : undefined;
}

/** `why` is a reason, or the unknown that this one follows from. */
export function unknownValue(
  why: string | UnknownValue,
  type: Type = anyType,
  bounds?: Bounds,
): UnknownValue {
  const [reason, blame, isSecret] = typeof why === 'string' ? [why] : [why.reason, why.blame, why.isSecret];
  return { kind: 'unknown', type, size: measure(type).size, reason, bounds, blame, isSecret };
}

export function nullValue(type: Type = anyType): Value {
  return { kind: 'null', type, size: measure(type).size };
}

export function boolValue(value: boolean): Value {
  return { kind: 'bool', type: boolType, size: 1, value };
}

/** For a number whose shortest spelling is the one that Terraform prints. Others come from number.ts. */
export function numberValue(value: number): Value {
  return { kind: 'number', type: numberType, size: 1, value };
}

export function stringValue(text: string): Value {
  checkLength(text.length);
  return { kind: 'string', type: stringType, size: 1 + text.length, value: text.normalize('NFC') };
}

export function tupleValue(items: readonly Value[]): Value {
  return { kind: 'tuple', items, ...summary({ kind: 'tuple', items: items.map(({ type }) => type) }, items) };
}

export function listValue(element: Type, items: readonly Value[]): Value {
  return { kind: 'list', items, ...summary({ kind: 'list', element }, items) };
}

export function stringList(texts: readonly string[]): Value {
  checkSize(texts.length);
  return listValue(stringType, texts.map(stringValue));
}

/** An unknown item may equal another, so it leaves even the length of a set unknown. */
export function setValue(element: Type, all: readonly Value[]): Value {
  const { type, gap } = summary({ kind: 'set', element }, all);
  if (gap) return unknownValue(gap, type);
  const items = setOrder(all);
  return { kind: 'set', items, ...summary(type, items) };
}

type Entries = Iterable<readonly [string, Value]>;

function mapping(kind: Mapping['kind'], given: Entries, typeOf: (entries: Entries) => Type): Value {
  const entries = new Map([...given].sort(([a], [b]) => compareText(a, b)));
  const keySize = [...entries.keys()].reduce((sum, key) => sum + key.length, 0);
  return { kind, entries, ...summary(typeOf(entries), entries.values(), keySize) };
}

/** Of two entries with one key, the later counts. */
export function objectValue(given: Entries): Value {
  return mapping('object', given, (entries) =>
    objectType(Array.from(entries, ([name, { type }]) => [name, type])),
  );
}

export function mapValue(element: Type, given: Entries): Value {
  return mapping('map', given, () => ({ kind: 'map', element }));
}

/** The type that all items of a list, set or map have. */
export function elementOf({ type }: Value): Type {
  return 'element' in type ? type.element : anyType;
}

/** "null", "a list". It never shows the content, which may be secret. */
export function valueInWords(value: Value): string {
  return value.kind === 'null' ? 'null' : kindInWords(value.type);
}
