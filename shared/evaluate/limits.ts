const mostSteps = 500_000;
const deepest = 400;
/** Characters and items, added up through all levels of a value. */
const largestValue = 250_000;

/** Ends a whole evaluation, which then gives an unknown. `try` does not catch it. */
export class LimitReached extends Error {
  constructor(limit: number, unit: string) {
    super(`This goes past the limit of ${limit.toLocaleString('en-US')} ${unit}.`);
  }
}

/** Call it before building anything that can be much larger than what it is made from. */
export function checkSize(size: number): void {
  if (size > largestValue) throw new LimitReached(largestValue, 'characters and items in one value');
}

export function checkDepth(depth: number): void {
  if (depth > deepest) throw new LimitReached(deepest, 'levels of nesting');
}

/** The work that is left. Evaluations that start each other, as those of locals do, share one. */
export class Budget {
  private steps = 0;
  private depth = 0;

  /** One that is part of a `whole` spends that too, and shares its depth. */
  constructor(
    private readonly most = mostSteps,
    private readonly whole?: Budget,
  ) {}

  /** For a piece of the work, which may run out without ending the rest. */
  part(): Budget {
    return new Budget(mostSteps, this);
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > this.most) throw new LimitReached(this.most, 'steps');
    this.whole?.spend(steps);
  }

  /** For work that goes through the whole of each value. */
  spendOn(values: readonly { readonly size: number }[]): void {
    for (const { size } of values) this.spend(size / 10);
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
