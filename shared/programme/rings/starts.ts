import { runsOfRule } from '../../schedule/rule-runs';
import { runsBetween } from '../../schedule/runs';
import { unmoved, type Timing } from '../../schedule/timing';
import { take } from '../../support/collections';
import { rememberingAll, rememberingEach } from '../../support/remember';
import { monthOf, patchTuesday, type Day, type Instant, type Month } from '../../time/calendar';
import { midnightOf, type Zone } from '../../time/zone';
import type { Member } from '../programme';

/** A patch cycle is named after the month of the Patch Tuesday that begins it. */
export function cycleOf(day: Day): Month {
  const month = monthOf(day);
  return day < patchTuesday(month) ? month - 1 : month;
}

function spanOf(cycle: Month, zone: Zone): [from: Instant, to: Instant] {
  const beginning = (month: Month): Instant => midnightOf(zone, patchTuesday(month));
  return [beginning(cycle), beginning(cycle + 1)];
}

const firstStartsOf = rememberingEach((timing: Timing) =>
  rememberingAll(
    (cycle: Month) => take(runsBetween(timing, ...spanOf(cycle, timing.zone)), 1)[0]?.start ?? null,
  ),
);

/** The whole cycle counts, also the part of it that has passed. */
export function firstStartIn(timing: Timing, cycle: Month): Instant | null {
  return firstStartsOf(timing)(cycle);
}

/** Whether a rule of these schedules has a run in the cycle, even one that is skipped or frozen. */
export function isDueIn(members: readonly Member[], cycle: Month): boolean {
  return members.some(
    ({ timing }) => timing && take(runsOfRule(unmoved(timing), ...spanOf(cycle, timing.zone)), 1).length > 0,
  );
}
