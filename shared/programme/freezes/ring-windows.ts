import { runsBetween } from '../../schedule/runs';
import { rememberingAll } from '../../support/remember';
import { dayMs, dayOf, patchTuesday, wallTimeOf, type Instant, type Month } from '../../time/calendar';
import { ringIndexOf, type Member, type Programme } from '../programme';
import { cycleOf } from '../rings/starts';

export interface CycleRun {
  readonly at: Instant;
  readonly end: Instant;
  readonly cycle: Month;
}

interface RingWindow extends CycleRun {
  readonly ringIndex: number;
  readonly systems: Member['systems'];
  readonly isExtra: boolean;
}

/** Each once, as many schedules of a ring share their times. The margin holds those that reach into the cycle. */
function windowsAround(programme: Programme, month: Month): RingWindow[] {
  const from = wallTimeOf(patchTuesday(month)) - 2 * dayMs;
  const to = wallTimeOf(patchTuesday(month + 1)) + 2 * dayMs;
  const windows = new Map<string, RingWindow>();
  for (const { schedule, timing, systems } of programme.members) {
    const ringIndex = ringIndexOf(programme, schedule);
    if (!timing || ringIndex < 0) continue;
    for (const { start: at, end, nominal, isExtra = false } of runsBetween(timing, from, to)) {
      const window = { at, end: end ?? at + 1, cycle: cycleOf(dayOf(nominal)), ringIndex, systems, isExtra };
      windows.set([ringIndex, at, end, isExtra, ...systems].join(), window);
    }
  }
  return [...windows.values()];
}

/** Tells whether an extra run would overlap another ring's window, or be on the wrong side of that ring's extra run. */
export function otherRingTest(programme: Programme): (member: Member, run: CycleRun) => boolean {
  const windowsOf = rememberingAll((month: Month) => windowsAround(programme, month));
  return (member, run) => {
    const own = ringIndexOf(programme, member.schedule);
    const clashes = (other: RingWindow): boolean => {
      if (other.ringIndex === own || !other.systems.some((os) => member.systems.includes(os))) return false;
      if (other.at < run.end && run.at < other.end) return true;
      return other.isExtra && other.cycle === run.cycle && other.ringIndex < own !== other.at < run.at;
    };
    return own >= 0 && windowsOf(run.cycle).some(clashes);
  };
}
