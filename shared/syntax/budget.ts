import { limits, pastLimit } from '../support/limits';
import { UserError } from '../support/user-error';

const charactersInAnItem = 32;

/** Ends a whole evaluation, which then gives an unknown. `try` does not catch it. */
export class LimitReached extends UserError {
  constructor(most: number, unit: string) {
    super(pastLimit(most, unit));
  }
}

interface Sized {
  readonly type: { readonly kind: string };
  readonly size: number;
}

export const weightOfText = (length: number): number => Math.floor(length / charactersInAnItem);

/** As so many items. */
export const weightOf = ({ type, size }: Sized): number =>
  type.kind === 'string' ? 1 + weightOfText(size) : size;

/** Call it before building a collection that can be much larger than what it is made from. */
export function checkSize(items: number): void {
  if (items > limits.items) throw new LimitReached(limits.items, 'items in one value');
}

/** The same for a string. */
export function checkLength(characters: number): void {
  if (characters > 2 * limits.items) throw new LimitReached(2 * limits.items, 'characters in one string');
}

export function checkDepth(depth: number): void {
  if (depth > limits.depth) throw new LimitReached(limits.depth, 'levels of nesting');
}

/** The work that is left. Evaluations that start each other, as those of locals do, share one. */
export class Budget {
  private steps = 0;
  private depth = 0;

  /** One that is part of a `whole` spends that too, and shares its depth. */
  constructor(
    private readonly most: number = limits.steps,
    private readonly whole?: Budget,
  ) {}

  get isSpent(): boolean {
    return this.steps > this.most;
  }

  get left(): number {
    return this.most - this.steps;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.isSpent) throw new LimitReached(this.most, 'steps');
    this.whole?.spend(steps);
  }

  /** For work that goes through the whole of each value. */
  spendOn(values: readonly Sized[]): void {
    for (const { type, size } of values) this.spend(size / (type.kind === 'string' ? 30 : 10));
  }

  nested<T>(work: () => T): T {
    this.spend(1);
    if (this.whole) return this.whole.nested(work);
    checkDepth(this.depth + 1);
    this.depth += 1;
    try {
      return work();
    } finally {
      this.depth -= 1;
    }
  }
}
