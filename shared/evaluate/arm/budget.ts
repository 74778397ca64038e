import { limits } from '../../support/limits';
import { Budget, LimitReached } from '../../syntax/budget';

/** Azure's own: copies in a loop, numbers in a range, and 4 MB in a template. */
export const azureLimits = { copies: 800, items: 10_000, characters: 4_000_000 } as const;

/** Bounds the work on one root, since a few lines can ask for billions of values. */
export class TemplateBudget extends Budget {
  private levels = 0;

  constructor(whole?: Budget) {
    super(2 * limits.steps, whole);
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
