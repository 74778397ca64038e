import { remove } from '../../diagnostics/finding';
import { isKnown } from '../../schedule/field';
import { clashOfExtraRun, whyFarOff } from '../../schedule/run-clashes';
import { readClock } from '../../time/zone';
import type { CheckRule } from '../rule';

export const extraRunMisplaced: CheckRule = {
  code: 'extra-run-misplaced',
  severity: 'warning',
  summary: 'An extra or moved run falls on another run of its schedule, or is many years away.',
  *checkSchedule({ schedule: { extraRuns = [] }, timing, now }) {
    if (!timing) return;
    for (const { value, origin } of extraRuns.filter(isKnown)) {
      const at = readClock(timing.zone, value).instant;
      const problem = at >= now && (clashOfExtraRun(timing, value) ?? whyFarOff(timing, value, now));
      if (!problem) continue;
      const message = `${problem} Choose another time for this extra run, or remove it.`;
      yield { origin, at, message, fixes: [remove('Remove the extra run', origin)] };
    }
  },
};
