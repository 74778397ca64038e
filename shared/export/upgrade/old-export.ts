import type { ScheduleKind } from '../../schedule/services';
import type { Instant } from '../../time/calendar';
import { parseInstant } from '../../time/parse';
import { readClock } from '../../time/zone';
import { findZone } from '../../time/zone-names';
import type { Holding } from '../record/holdings';

// An export of format 1 had a module call for each schedule. Around a freeze or a skip it split
// the schedule into parts: prod, which expired, then prod-from-2028-01-22, and so on.

/** A schedule or one part of it. */
export interface OldSchedule {
  readonly name: string;
  readonly kind: ScheduleKind;
  /** Infinity if it does not. */
  readonly expires: Instant;
  /** Of a template: the commands that delete it, with all that belongs to it. */
  readonly deletes: readonly string[];
}

export interface OldHolding extends Holding {
  /** What follows the new address, where that is a Wrapper's. */
  readonly inner?: string;
}

export interface OldExport {
  readonly schedules: readonly OldSchedule[];
  /** The names of the scopes' assignments. */
  readonly assignments: readonly string[];
  readonly holdings: readonly OldHolding[];
  /** Those that had a provider alias. */
  readonly subscriptions: readonly string[];
}

/** Update Manager's is a time on the clock of a zone, and Automation's has an offset. */
export function expiryOf(written: string | undefined, zoneName?: string): Instant {
  const time = parseInstant(written ?? '');
  if (time === null) return Infinity;
  const zone = findZone(zoneName ?? '');
  return zone ? readClock(zone, time).instant : time;
}
