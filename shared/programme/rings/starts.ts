import { runsOfRule } from '../../schedule/rule-runs';
import { runsBetween } from '../../schedule/runs';
import type { Timing } from '../../schedule/timing';
import { groupBy, take } from '../../support/collections';
import { rememberingAll, rememberingEach } from '../../support/remember';
import { monthOf, patchTuesday, type Day, type Instant, type Month } from '../../time/calendar';
import { midnightOf, type Zone } from '../../time/zone';
import type { Member } from '../programme';
import { wholeOf } from '../series';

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

/** In code, a run that is left out shows as a gap between one part's end and the next part's start. */
function gapsBetween(parts: readonly Timing[]): Timing[] {
  const repeating = parts
    .filter(({ recurrence }) => recurrence.kind !== 'once')
    .sort((a, b) => a.start - b.start);
  return repeating.flatMap((part, index) => {
    const next = repeating[index + 1];
    return next ? [{ ...part, end: next.start }] : [];
  });
}

/** Whether a rule of these schedules has a run in the cycle, even one that is skipped or frozen. */
export function isDueIn(members: readonly Member[], cycle: Month): boolean {
  return [...groupBy(members, wholeOf).values()].some((series) => {
    const parts = series.flatMap(({ timing }) => timing ?? []);
    return [...parts, ...gapsBetween(parts)].some(
      (timing) => take(runsOfRule(timing, ...spanOf(cycle, timing.zone)), 1).length > 0,
    );
  });
}
