import { whyStartIsStuck } from '../../code/read/stuck-start';
import { setTo, type Fix } from '../../diagnostics/finding';
import { within } from '../../diagnostics/origin';
import { cannotPause } from '../../programme/start-in-code';
import { spellSkip } from '../../schedule/exceptions';
import { knownValues } from '../../schedule/field';
import type { Schedule } from '../../schedule/model';
import { describeCauses } from '../../schedule/pause-words';
import { comingPauses, pauseToHold, timeToApply, type Pause } from '../../schedule/pauses';
import type { Run } from '../../schedule/rule-runs';
import { nextRun } from '../../schedule/runs';
import type { Timing } from '../../schedule/timing';
import { limits } from '../../support/limits';
import { minuteMs } from '../../time/calendar';
import { formatInZone, isoWallTime, spacedWallTime } from '../../time/format';
import { wallTimeAt } from '../../time/zone';
import { extraRunProblems } from '../extra-run-problems';
import { moreTimeToApply, pausesToCarryOut } from '../pause-fixes';
import { reportInvalid, type Report, type CheckRule } from '../rule';

function skippingToo({ origin, skipRuns = [] }: Schedule, { nominal }: Run): Fix {
  const skips = [...knownValues(skipRuns), { from: nominal, to: nominal + minuteMs }];
  return setTo('Skip that run too', within(origin, 'skipRuns'), skips.map(spellSkip));
}

function withoutStart(schedule: Schedule, timing: Timing, pause: Pause): Report {
  const { zone, recurrence } = timing;
  const { first, resumes, applyFrom, applyBy } = pause;
  const origin = schedule.startDate.origin;
  if (resumes) {
    const why = recurrence.kind === 'hourly' ? 'show that time twice' : 'skip its time of day';
    return {
      origin,
      message: `After ${describeCauses(pause)}, runs resume on ${formatInZone(resumes.start, zone)}. The start cannot be moved there, because the clocks ${why} that day. Skip that run too, or change the time.`,
      fixes: [skippingToo(schedule, resumes)],
    };
  }
  if (applyFrom === null) {
    const advice =
      recurrence.kind === 'once' ? 'Move it, add an extra run, or remove it.' : 'Move it or remove it.';
    return { origin, message: `Every regular run of this schedule is skipped or frozen. ${advice}` };
  }
  const end = wallTimeAt(zone, applyBy > applyFrom ? applyBy : first.start);
  return {
    origin: schedule.end.origin,
    message: `The schedule has no run after ${describeCauses(pause)}, so its start date cannot be moved past the pause. End it before the run on ${formatInZone(first.start, zone)}, or give it a later end.`,
    fixes: [setTo(`End it on ${spacedWallTime(end)}`, schedule.end.origin, isoWallTime(end))],
  };
}

function withoutTime(schedule: Schedule, timing: Timing, pause: Pause): Report {
  const { lastSure, applyFrom, applyBy } = pause;
  const fixes = moreTimeToApply(schedule, timing, pause);
  const advice =
    fixes.length > 0
      ? 'Allow more time with applyHours. The runs in that time may then not happen.'
      : 'Skip that window too.';
  return {
    origin: within(schedule.origin, 'applyHours'),
    message: `There is no time in which to apply ${describeCauses(pause)}. Azure needs the change by ${formatInZone(applyBy, timing.zone)}, and the window before it lasts until ${formatInZone(applyFrom ?? applyBy, timing.zone)}. ${advice}`,
    fixes: fixes.length === 0 && lastSure ? [skippingToo(schedule, lastSure)] : fixes,
  };
}

export const pauseInvalid: CheckRule = {
  code: 'pause-invalid',
  severity: 'error',
  summary: 'An enforced freeze, a skip or an extra run cannot be read, or cannot be carried out.',
  *checkSchedule({ schedule, timing, now }) {
    const { skipRuns = [], extraRuns = [], applyHours, origin } = schedule;
    yield* reportInvalid([...skipRuns, ...extraRuns, ...(applyHours ? [applyHours] : [])]);
    const count = skipRuns.length + extraRuns.length;
    if (count > limits.listed) {
      yield {
        origin: within(origin, skipRuns.length > extraRuns.length ? 'skipRuns' : 'extraRuns'),
        message: `It has ${count} skipped and extra runs, and the limit is ${limits.listed}. Remove those that have passed, or use a freeze.`,
      };
      return;
    }
    if (!timing) return;
    const pauses = pausesToCarryOut(schedule, timing, now);
    const hasNoRun = (): boolean => origin.kind === 'project' && !nextRun(timing, 0);
    const stuck = pauses.find(({ start, resumes }) => start === null || (!resumes && hasNoRun()));
    if (stuck) yield withoutStart(schedule, timing, stuck);
    const rushed = pauses.find((pause) => pause.start !== null && timeToApply(pause) <= 0);
    if (rushed) yield withoutTime(schedule, timing, rushed);
  },
  *checkCode(code, { timing, now }) {
    // Once one is due, pause-due says the same.
    if (!timing || !cannotPause(code) || pauseToHold(timing, now)) return;
    const pause = comingPauses(timing, now).find(({ last }) => last.start > now);
    if (!pause) return;
    const message = `It cannot pause for ${describeCauses(pause)}, so it will run on ${formatInZone(pause.first.start, timing.zone)}. ${whyStartIsStuck(code)}`;
    yield { origin: code.start.origin, message };
  },
  *checkProject({ project }) {
    const { file, freezes, pausesUntil } = project;
    const enforced = freezes.filter((_, index) => file.freezes?.[index]?.enforce !== false);
    yield* reportInvalid([...enforced, pausesUntil]);
    yield* extraRunProblems(project);
  },
};
