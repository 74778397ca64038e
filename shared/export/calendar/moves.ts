import { inProject } from '../../diagnostics/origin';
import type { NamedSchedule } from '../../programme/named';
import type { SlottedWindow } from '../../programme/slots';
import { windowsBetween } from '../../programme/windows';
import { readSkip } from '../../project/read/exceptions';
import { valueOf } from '../../schedule/field';
import { firstRunIn, type Run } from '../../schedule/rule-runs';
import { unmoved } from '../../schedule/timing';
import { rememberingEach } from '../../support/remember';
import type { Instant } from '../../time/calendar';
import { formatInZone } from '../../time/format';
import { parseWallTime } from '../../time/parse';
import { readClock } from '../../time/zone';

export interface Move {
  readonly from: Run;
  readonly to: Instant;
}

/** The moves that still stand: the old run does not happen, and the new one does. */
export const movesOf = rememberingEach(({ member, copies }: NamedSchedule): Move[] => {
  const { timing, schedule } = member;
  if (!timing) return [];
  const runsAt = (instant: Instant): boolean =>
    windowsBetween([member, ...copies], instant, instant + 1).length > 0;
  return Object.entries(schedule.movedRuns ?? {}).flatMap(([skipText, extraText]) => {
    const skip = valueOf(readSkip(skipText, inProject()));
    const from = skip && firstRunIn(unmoved(timing), skip);
    const extra = parseWallTime(extraText, timing.zone);
    if (!from || !('time' in extra)) return [];
    const to = readClock(timing.zone, extra.time).instant;
    return runsAt(to) && !runsAt(from.start) ? { from, to } : [];
  });
});

/** "Moved from Sat 13 Feb 2027 22:00 CET" or "Extra run". Null for a run of the rule. */
export function describeExtra({ owner, isExtra, start, zone }: SlottedWindow): string | null {
  if (!isExtra) return null;
  const move = movesOf(owner).find(({ to }) => to === start);
  return move ? `Moved from ${formatInZone(move.from.start, zone)}` : 'Extra run';
}
