import type { Json, JsonPath } from '../../support/json';
import type { DataNode } from '../../syntax/data';
import type { Block, Expression, HclFile, Range } from '../../syntax/hcl/syntax';
import type { Type } from './type';

/** A file that values come from. `json` is Terraform in JSON; `template` and `text` are what functions read. */
export interface Document extends HclFile {
  readonly syntax: 'hcl' | 'json' | 'template' | 'text';
}

export interface ExpressionSite {
  readonly file: Document;
  readonly node: Expression;
}

/** An item or an entry of a list or an object that is written out. */
export interface Seat {
  readonly file: Document;
  readonly collection: Expression<'tuple' | 'object'>;
  readonly member: Range;
}

/** The way back from a value to what it was made of. */
export type Trail =
  /** `undo` says what `from` must be for another result, if anything gives it. */
  | { readonly kind: 'reversible'; readonly from: Value; readonly undo: (wanted: Json) => Json | undefined }
  /** Its members are those of other collections. A new one goes to the first that can take it. */
  | { readonly kind: 'gathered'; readonly from: readonly Value[] }
  | { readonly kind: 'encoded'; readonly from: Value }
  /** `read` is the value as the text gives it, before a variable's type adds to it or converts it. */
  | { readonly kind: 'decoded'; readonly from: Value; readonly node: DataNode; readonly read: Value }
  /** It lies at `path` in `whole`, which stands in for the `key` that `holder` lacks, or for a null `holder`. */
  | {
      readonly kind: 'default';
      readonly holder: Value;
      readonly key: string | undefined;
      readonly whole: Value;
      readonly path: JsonPath;
    }
  /** It stands for the arguments of a module call or a var-file. */
  | { readonly kind: 'arguments'; readonly file: Document; readonly container: Block | HclFile }
  | { readonly kind: 'fixed'; readonly reason: string };

/** They travel with a value wherever it passes unchanged. Sites and seats come from `Scope.mark`. */
export interface Marks {
  /** The expression that made it. */
  readonly site?: ExpressionSite | undefined;
  readonly seat?: Seat | undefined;
  readonly trail?: Trail | undefined;
  /** Of a string that was put together. */
  readonly parts?: readonly Value[] | undefined;
  /** How deep its parts go. */
  readonly nesting?: number | undefined;
}

/** Something whose attributes are worked out only when they are read, such as a resource. */
export interface Deferred {
  readonly member: (key: Value) => Value;
  /** The attributes that the code tells of. */
  readonly outline?: () => Value;
  /** Whether the outline has them all. */
  readonly isClosed?: boolean;
  /** Whether Terraform may find no such member. */
  readonly mayLack?: boolean;
}

interface Typed<Kind extends string> extends Marks {
  readonly kind: Kind;
  readonly type: Type;
  /** For the limits: the characters of a string, or the items at all levels of a collection. */
  readonly size: number;
}

export interface Bounds {
  readonly low: number;
  readonly high: number;
}

/** What stands behind a secret, or behind a value that is computed from one. */
export interface Hidden {
  /** As `nonsensitive` gives it. */
  readonly reveal: () => Value;
  /** It is the secret itself. */
  readonly isPlain: boolean;
}

export interface UnknownValue extends Typed<'unknown'> {
  readonly reason: string;
  /** Where a number lies that a double cannot hold. It is enough for most comparisons. */
  readonly bounds: Bounds | undefined;
  /** The scope's own account of it, which every unknown that follows from it inherits. */
  readonly blame?: object | undefined;
  /** It is a secret, or follows from one. */
  readonly isSecret?: boolean | undefined;
  readonly hidden?: Hidden | undefined;
  /** It is neither null nor empty. */
  readonly isPresent?: boolean;
  /** It may be empty, but is not null, as what a template or a function for strings gives. */
  readonly isNeverNull?: boolean;
  /** Two unknowns with the same one are the same string. */
  readonly identity?: symbol;
  /** Of a string of which only the digits are unknown: `0000-00-00`. */
  readonly shape?: string | undefined;
  readonly deferred?: Deferred | undefined;
  /** Of the current time: 1 if an instant has passed and -1 if it has not, where the scope can tell. */
  readonly compareWith?: ((instant: number) => number | undefined) | undefined;
}

export interface Sequence extends Typed<'list' | 'set' | 'tuple'> {
  readonly items: readonly Value[];
  /** The first unknown inside, at any depth. */
  readonly gap: UnknownValue | undefined;
}

export interface Mapping extends Typed<'map' | 'object'> {
  /** In the order of their keys. */
  readonly entries: ReadonlyMap<string, Value>;
  readonly gap: UnknownValue | undefined;
}

/** Made by the functions in value.ts, which keep the order and the limits. */
export type Value =
  | UnknownValue
  | Typed<'null'>
  | (Typed<'bool'> & { readonly value: boolean })
  | (Typed<'number'> & { readonly value: number })
  | (Typed<'string'> & { readonly value: string })
  | Sequence
  | Mapping;

export type KnownValue = Exclude<Value, { readonly kind: 'unknown' }>;
