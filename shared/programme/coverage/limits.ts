import { inFigures } from '../../support/limits';

export function whyTooManyPairs(pairs: number, limit: number): string | null {
  return pairs > limit
    ? `The schedules patch machines in ${inFigures(pairs)} pairs of a schedule and a machine, which is past the limit of ${inFigures(limit)}. Narrow the scopes, or use a shorter machine list.`
    : null;
}
