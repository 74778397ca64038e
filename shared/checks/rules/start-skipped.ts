import { setTo, type Fix } from '../../diagnostics/finding';
import type { Origin } from '../../diagnostics/origin';
import { isSkippedStart, startForExport } from '../../schedule/export-start';
import { isKnown } from '../../schedule/field';
import { firstRun, runsOfRule } from '../../schedule/rule-runs';
import type { Timing } from '../../schedule/timing';
import { take } from '../../support/collections';
import { dayOf, minuteOfDay, type WallTime } from '../../time/calendar';
import { formatClock, formatDay, isoWallTime } from '../../time/format';
import type { CheckRule } from '../rule';

const inWords = (time: WallTime): string => `${formatDay(dayOf(time))} ${formatClock(minuteOfDay(time))}`;

function startWithSecondRun(timing: Timing, origin: Origin): Fix[] {
  const first = firstRun(timing);
  const [second] = first ? take(runsOfRule(timing, first.start + 1), 1) : [];
  if (!second) return [];
  const label = `Start on ${inWords(second.nominal)}, without the first run`;
  return [setTo(label, origin, isoWallTime(second.nominal))];
}

export const startSkipped: CheckRule = {
  code: 'start-skipped',
  severity: 'error',
  summary: 'Update Manager would be given a start at a time that the clocks skip, which it refuses.',
  *checkSchedule({ schedule: { kind, startDate }, timing }) {
    if (!timing || kind !== 'update-manager' || !isKnown(startDate)) return;
    const { origin } = startDate;
    const best = startForExport(timing);
    // Code is deployed as it is written. An export chooses its start.
    const sent = origin.kind === 'code' ? timing.start : best;
    if (!isSkippedStart(timing, sent)) return;
    const problem = `The clocks skip ${inWords(sent)}, and Azure refuses a start at such a time.`;
    if (isSkippedStart(timing, best)) {
      const message = `${problem} No other start gives the same runs, so choose another day or time.`;
      yield { origin, message, fixes: startWithSecondRun(timing, origin) };
    } else {
      const message = `${problem} A start on ${inWords(best)} gives the same runs.`;
      yield { origin, message, fixes: [setTo(`Start on ${inWords(best)}`, origin, isoWallTime(best))] };
    }
  },
};
