import type { WallTime } from '../time/calendar';
import { readClock, wallTimeAt } from '../time/zone';
import { startResumingAt } from './moved-start';
import { runsAtInstants } from './recurrence';
import { firstRun } from './rule-runs';
import type { Timing } from './timing';

/** Update Manager refuses such a start. It reads it on the clocks of the zone that it is given. */
export function isSkippedStart({ zone, serviceZone = zone }: Timing, start: WallTime): boolean {
  return readClock(serviceZone, start).clock === 'skipped';
}

/**
 * When the start is itself a run, every reading of an interval agrees.
 * The exception is a first run that an offset carries into another month: that would shift the counted months.
 */
function plainestStart(timing: Timing): WallTime {
  const first = firstRun(timing);
  const shiftsPhase = ['offset-leaves-month', 'interval-anchor'] as const;
  if (!first || shiftsPhase.every((assumption) => first.assumptions.includes(assumption)))
    return timing.start;
  return first.nominal;
}

/** The start to give Update Manager. It is one that the clocks skip only if no other gives the same runs. */
export function startForExport(timing: Timing): WallTime {
  const { zone, serviceZone = zone, recurrence } = timing;
  const start = plainestStart(timing);
  if (!isSkippedStart(timing, start)) return start;
  if (runsAtInstants(recurrence)) return wallTimeAt(serviceZone, readClock(serviceZone, start).instant);
  const first = firstRun(timing);
  return (first && startResumingAt(timing, first)) ?? start;
}
