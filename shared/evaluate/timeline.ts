import type { Instant } from '../time/calendar';
import { spacedWallTime } from '../time/format';
import { Unknown, type Datum } from './datum';

// Code that only compares the current time with fixed instants has a known value at every moment.
// Both classes are unknown to whoever does not look for them.

export interface TimelineChange {
  readonly from: Instant;
  /** By when it is meant to be applied, where the code says so. */
  readonly by?: Instant | undefined;
  readonly value: Datum;
}

/** A value that changes as instants pass. */
export class Timeline extends Unknown {
  constructor(
    { reason, place, cause, parts }: Unknown,
    readonly first: Datum,
    /** In order. */
    readonly changes: readonly TimelineChange[],
  ) {
    super(reason, place, cause, parts);
  }
}

/** Whether a resource is deployed: it is until an instant, and never after. */
export class Departure extends Unknown {
  constructor(
    place: Unknown['place'],
    readonly from: Instant,
    /** How long after that a run may start, and still be sure to happen. */
    readonly graceMs = 0,
  ) {
    const reason = `The code leaves it out from ${spacedWallTime(from)} UTC on.`;
    super(reason, place, { kind: 'clock', isStored: false });
  }
}

/** Of a resource's own doubt and that of what holds it, the one that leaves less certain. */
export function graverDoubt(own: Unknown | null, inherited: Unknown | null): Unknown | null {
  if (!(own instanceof Departure) || !inherited) return own ?? inherited;
  return inherited instanceof Departure && inherited.from > own.from ? own : inherited;
}
