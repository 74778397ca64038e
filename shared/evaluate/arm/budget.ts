import { Budget, LimitReached } from '../../syntax/budget';

/** Azure's own limits are 800 copies, 10,000 numbers in a range and 4 MB in a template. */
export const limits = {
  steps: 2_000_000,
  copies: 800,
  items: 10_000,
  characters: 4_000_000,
  depth: 200,
} as const;

/** Bounds the work on one root, since a few lines can ask for billions of values. */
export class TemplateBudget extends Budget {
  private levels = 0;

  constructor(whole?: Budget) {
    super(limits.steps, whole);
  }

  deeper<T>(work: () => T): T {
    this.spend(1);
    if (this.levels >= limits.depth)
      throw new LimitReached(limits.depth, 'levels of nesting, or refers to itself');
    this.levels++;
    try {
      return work();
    } finally {
      this.levels--;
    }
  }
}
