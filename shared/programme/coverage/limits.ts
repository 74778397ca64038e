import { inFigures } from '../../support/limit';

/** Both count pairs of a schedule and a machine that it patches. */
export const pairLimits = {
  /** Schedules with the same machines count as one. */
  joined: 5_000_000,
  /** `coverage --json` prints each pair twice, and one string must hold it all. */
  printed: 2_000_000,
} as const;

export function whyTooManyPairs(pairs: number, limit: number): string | null {
  return pairs > limit
    ? `The schedules patch machines in ${inFigures(pairs)} pairs of a schedule and a machine, which is past the limit of ${inFigures(limit)}. Narrow the scopes, or use a shorter machine list.`
    : null;
}
