import { Unknown } from '../../evaluate/datum';
import { masked } from '../../evaluate/datum-paths';

/** Leaves out the places of unknown values, which shift when a line is added above them. A null is no value. */
export const contentOf = (value: unknown): string =>
  JSON.stringify(value, (_, inner: unknown) =>
    inner instanceof Unknown ? masked(inner) : (inner ?? undefined),
  );
