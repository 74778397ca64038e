import { sameIgnoringCase } from '../support/spelling';
import { dayMs, dayOf, type Instant, type WallTime } from '../time/calendar';
import { isoDay, isoWallTime } from '../time/format';
import type { Zone } from '../time/zone';
import { knownValues, valueOf } from './field';
import { boundsOf, daysOfRun, touches, withoutOffset, type Freeze, type Stretch } from './freeze';
import type { Schedule } from './model';
import { services } from './services';

/** The runs whose time is at least `from` and before `to`. */
export interface Skip {
  readonly from: WallTime;
  readonly to: WallTime;
  /** Of a pause that code lists: from when an apply carries it out, or null for at once. */
  readonly applyFrom?: Instant | null;
}

/** As `skipRuns` has it: a date for a whole day, else the time. */
export function spellSkip({ from, to }: Skip): string {
  return to - from === dayMs ? isoDay(dayOf(from)) : isoWallTime(from);
}

/** Where a schedule departs from its rule. Azure has no such thing: see `Pause`. */
export interface Exceptions {
  readonly skips: readonly Skip[];
  /** Ascending. They run even in a freeze, since someone asked for that very time. */
  readonly extras: readonly WallTime[];
  readonly frozen: readonly Stretch[];
  /** The least time to apply each pause in. */
  readonly applyHours?: number;
}

export function exceptionsOf({
  skipRuns = [],
  extraRuns = [],
  frozen = [],
  applyHours,
}: Schedule): Exceptions | undefined {
  if (skipRuns.length + extraRuns.length + frozen.length === 0) return undefined;
  const extras = knownValues(extraRuns).sort((a, b) => a - b);
  return { skips: knownValues(skipRuns), extras, frozen, applyHours: applyHours && valueOf(applyHours) };
}

/** What keeps a run of the rule from happening. */
export type PauseCause = Stretch | Skip;

/** The times on the clock that a freeze or a skip covers. For an instant, that is the clock in UTC. */
export function timesOf(cause: PauseCause): Skip {
  if (!('freeze' in cause)) return cause;
  const [begins, ends] = boundsOf(cause);
  return { from: withoutOffset(begins), to: withoutOffset(ends) };
}

/** Why a run of the rule does not happen, if it does not. */
export function causeOfOmission(
  run: { readonly start: number; readonly end: number | null; readonly nominal: WallTime },
  zone: Zone,
  { skips, frozen }: Pick<Exceptions, 'skips' | 'frozen'>,
): PauseCause | undefined {
  const days = daysOfRun(run, zone);
  return (
    frozen.find((stretch) => touches(stretch, run, zone, days)) ??
    skips.find(({ from, to }) => run.nominal >= from && run.nominal < to)
  );
}

/** A runbook schedule with neither a ring nor a length is a timer, such as a backup's, and no patch window. */
export function isWindow({ kind, ring, durationMinutes }: Schedule): boolean {
  return services[kind].patching !== null || ring !== null || valueOf(durationMinutes) !== null;
}

export function freezeAppliesTo({ rings }: Freeze, schedule: Schedule): boolean {
  const isInRing = rings.length === 0 || rings.some((ring) => sameIgnoringCase(ring, schedule.ring ?? ''));
  return isInRing && isWindow(schedule);
}
