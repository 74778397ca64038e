import { remove, setTo, type Fix } from '../../diagnostics/finding';
import type { Skip } from '../../schedule/exceptions';
import { isKnown, type KnownField } from '../../schedule/field';
import { firstRunIn, runsOfRule } from '../../schedule/rule-runs';
import { unmoved, type Timing } from '../../schedule/timing';
import { dayMs, dayOf, minuteMs, type Instant } from '../../time/calendar';
import { formatDay, formatWallTime, isoDay, isoWallTime } from '../../time/format';
import { readClock, wallTimeAt } from '../../time/zone';
import { keptStrays } from '../kept-strays';
import type { CheckRule } from '../rule';

const nearMs = 14 * dayMs;

/** After a change of rule, the nearest coming run is most likely the one that was meant. */
function skipNearest(timing: Timing, { value: { from }, origin }: KnownField<Skip>, now: Instant): Fix[] {
  const [nearest] = Array.from(
    runsOfRule(timing, Math.max(now, from - nearMs), from + nearMs),
    (run) => run.nominal,
  ).sort((a, b) => Math.abs(a - from) - Math.abs(b - from));
  if (nearest === undefined) return [];
  const text = timing.recurrence.kind === 'hourly' ? isoWallTime(nearest) : isoDay(dayOf(nearest));
  return [setTo(`Skip ${text} instead`, origin, text)];
}

export const skipUnmatched: CheckRule = {
  code: 'skip-unmatched',
  severity: 'warning',
  summary: 'A skipped date matches no run of its schedule, or names a schedule that is not in the code.',
  checkProgramme: ({ programme }) => keptStrays(programme),
  *checkSchedule({ schedule: { skipRuns = [] }, timing, now }) {
    if (!timing) return;
    for (const skip of skipRuns.filter(isKnown)) {
      const { from, to } = skip.value;
      if (to <= wallTimeAt(timing.zone, now) || firstRunIn(unmoved(timing), skip.value)) continue;
      const time = to - from < dayMs ? ` at ${formatWallTime(from, 'HH:mm')}` : '';
      const isExtra = timing.exceptions?.extras.some((extra) => extra >= from && extra < to);
      yield {
        origin: skip.origin,
        at: readClock(timing.zone, to - minuteMs).instant,
        message: `The schedule has no regular run on ${formatDay(dayOf(from))}${time}, so nothing is skipped. ${isExtra ? 'To cancel the extra run, take it out of extraRuns.' : 'Skip the run that was meant, or remove this.'}`,
        fixes: [...(isExtra ? [] : skipNearest(timing, skip, now)), remove('Remove the skip', skip.origin)],
      };
    }
  },
};
