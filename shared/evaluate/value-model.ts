import type { Type } from './type';

interface Typed<Kind extends string> {
  readonly kind: Kind;
  readonly type: Type;
  /** Characters and items at all levels, for the limits. */
  readonly size: number;
}

export interface Bounds {
  readonly low: number;
  readonly high: number;
}

export interface Unknown extends Typed<'unknown'> {
  readonly reason: string;
  /** Where a number lies that a double cannot hold. It is enough for most comparisons. */
  readonly bounds: Bounds | undefined;
}

export interface Sequence extends Typed<'list' | 'set' | 'tuple'> {
  readonly items: readonly Value[];
  /** The first unknown inside, at any depth. */
  readonly gap: Unknown | undefined;
}

export interface Mapping extends Typed<'map' | 'object'> {
  /** In the order of their keys. */
  readonly entries: ReadonlyMap<string, Value>;
  readonly gap: Unknown | undefined;
}

/** Made by the functions in value.ts, which keep the order and the limits. */
export type Value =
  | Unknown
  | Typed<'null'>
  | (Typed<'bool'> & { readonly value: boolean })
  | (Typed<'number'> & { readonly value: number })
  | (Typed<'string'> & { readonly value: string })
  | Sequence
  | Mapping;

export type Known = Exclude<Value, { readonly kind: 'unknown' }>;
