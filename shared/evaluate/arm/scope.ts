import type { Unknown } from '../datum';
import type { Budget } from './budget';
import type { Value } from './value';

export interface Loop {
  readonly name: string;
  readonly index: number | Unknown;
}

/** What the names in an expression mean. */
export interface Scope {
  readonly budget: Budget;
  readonly parameter: (name: string) => Value | undefined;
  readonly variable: (name: string) => Value | undefined;
  /** A function that the template defines, as it is written. */
  readonly definitionOf: (name: string) => Value | undefined;
  /** Calls a function that the template defines. */
  readonly callOwn: (name: string, args: readonly Value[]) => Value | undefined;
  /** From the outermost to the innermost. */
  readonly loops: readonly Loop[];
  /** The loop that `copyIndex()` means when it names none. */
  readonly resourceLoop?: Loop;
  /** By their names in lower case. */
  readonly lambdaVariables?: ReadonlyMap<string, Value>;
}
