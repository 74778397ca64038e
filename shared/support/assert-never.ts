/** Ends an exhaustive switch: a new case fails to compile until it is handled. */
export function assertNever(value: never): never {
  throw new Error(`Unhandled case: ${JSON.stringify(value)}`);
}

/** Takes the rest of a destructuring: a new key fails to compile until it is taken out and handled. */
export function assertNoneLeft(_rest: Readonly<Record<string, never>>): void {}

/** The same for a destructuring that leaves some named keys to other code. */
export function assertOnlyLeft<Whole, Left extends keyof Whole>(
  _rest: Partial<Record<Exclude<keyof Whole, Left>, never>> & object,
): void {}
