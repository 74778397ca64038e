import type { Budget } from '../../../syntax/budget';
import { asInteger, asNumber, asString, convert } from '../convert';
import { fail, known } from '../failure';
import { asText } from '../text';
import { anyType, boolType, numberType, stringType, type Type } from '../type';
import { boolValue, stringList, stringValue, valueInWords } from '../value';
import type { KnownValue, Mapping, Sequence, Value } from '../value-model';
import { graphemesOf, spendOnGraphemes } from './graphemes';

const subjectOf = (index: number): string => `argument ${index + 1}`;

/** Each reader converts as Terraform does, fails on null, and gives up the call on an unknown. */
export class Arguments {
  constructor(
    readonly values: readonly Value[],
    readonly budget: Budget,
  ) {}

  /** As it was given: it may be null or unknown. */
  raw(index: number): Value {
    return this.values[index] ?? fail(`${subjectOf(index)} is missing.`);
  }

  /** Reads all arguments from one on. */
  from<T>(first: number, read: (index: number) => T): T[] {
    return this.values.slice(first).map((_, offset) => read(first + offset));
  }

  converted(index: number, type: Type): Value {
    const value = convert(this.raw(index), type, [subjectOf(index)]);
    return value.kind === 'null' ? this.wrong(index, 'a value') : value;
  }

  value(index: number): KnownValue {
    return known(this.converted(index, anyType));
  }

  string(index: number): string {
    return asString(this.raw(index), subjectOf(index));
  }

  graphemes(index: number): string[] {
    const text = this.string(index);
    spendOnGraphemes(text, this.budget);
    return graphemesOf(text);
  }

  /** A string that may be unknown, wholly or in part. */
  text(index: number): Value {
    return asText(this.raw(index), subjectOf(index));
  }

  number(index: number): number {
    return asNumber(this.raw(index), subjectOf(index));
  }

  integer(index: number): number {
    return asInteger(this.raw(index), subjectOf(index));
  }

  /** A list, a set or a tuple, as it is. */
  sequence(index: number): Sequence {
    const value = this.value(index);
    return 'items' in value ? value : this.wrong(index, 'a list or a set');
  }

  /** A list or a tuple, as it is. */
  ordered(index: number): Sequence {
    const value = this.value(index);
    return 'items' in value && value.kind !== 'set' ? value : this.wrong(index, 'a list');
  }

  mapping(index: number): Mapping {
    const value = this.value(index);
    return 'entries' in value ? value : this.wrong(index, 'a map or an object');
  }

  /** Converted, so that all items are of one type. */
  collection(index: number, kind: 'list' | 'set', element: Type = anyType): Sequence {
    const value = known(this.converted(index, { kind, element }));
    return 'items' in value ? value : this.wrong(index, `a ${kind}`);
  }

  strings(index: number): string[] {
    const { items } = this.collection(index, 'list', stringType);
    return items.map((item) => asString(item, `each item of ${subjectOf(index)}`));
  }

  wrong(index: number, wanted: string): never {
    return fail(`${subjectOf(index)} must be ${wanted}, not ${valueInWords(this.raw(index))}.`);
  }
}

export interface BuiltIn {
  readonly least: number;
  readonly most: number;
  /** The type of the result where that is unknown. */
  readonly result: Type;
  readonly body: (args: Arguments) => Value;
}

export type BuiltIns = Readonly<Record<string, BuiltIn>>;

type Arity = number | readonly [least: number, most: number];
type Definer<T> = (arity: Arity, body: (args: Arguments) => T) => BuiltIn;

function giving<T>(result: Type, wrap: (given: T) => Value): Definer<T> {
  return (arity, body) => {
    const [least, most] = typeof arity === 'number' ? [arity, arity] : arity;
    return { least, most, result, body: (args) => wrap(body(args)) };
  };
}

export const givesValue: Definer<Value> = giving(anyType, (value) => value);
export const givesNumber: Definer<Value> = giving(numberType, (value) => value);
/** For a string that may be known in part, or that has marks. */
export const givesText: Definer<Value> = giving(stringType, (value) => value);
export const givesTexts: Definer<Value> = giving({ kind: 'list', element: stringType }, (value) => value);
export const givesBool: Definer<boolean> = giving(boolType, boolValue);
export const givesString: Definer<string> = giving(stringType, stringValue);
export const givesStrings: Definer<readonly string[]> = giving(
  { kind: 'list', element: stringType },
  stringList,
);
