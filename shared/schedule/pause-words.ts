import { take, unique } from '../support/collections';
import { quoted, someInWords } from '../support/words';
import { dayOf, type Instant } from '../time/calendar';
import { formatDay, formatInZone } from '../time/format';
import type { Zone } from '../time/zone';
import type { DueStart } from './due-start';
import type { PauseCause } from './exceptions';
import { noticeMs, periodAt, type ApplyTimes, type Pause, type ApplyPeriod } from './pauses';
import { runsOfRule } from './rule-runs';
import type { Timing } from './timing';

export const periodLabels: Readonly<Record<ApplyPeriod, string>> = {
  ahead: 'Not due yet',
  open: 'Due now',
  past: 'Deadline has passed',
};

export const whatAPauseRestsOn =
  'Patchwindow assumes that Azure runs nothing before a start date that was moved ahead. Microsoft documents this only for new schedules.';

export const whatALateApplyDoes = 'If you missed a deadline, apply now. That stops the remaining runs.';

function describeCause(cause: PauseCause): string {
  return 'freeze' in cause
    ? `the freeze ${quoted(cause.freeze.name)}`
    : `the skip on ${formatDay(dayOf(cause.from))}`;
}

/** `the freeze "Year end" and the skip on Sat 8 Jan 2028`. */
export function describeCauses({ causes }: Pick<Pause, 'causes'>): string {
  return someInWords(unique(causes.map(describeCause)));
}

/** "apply between Sun 12 Dec 2027 01:00 CET and Sat 18 Dec 2027 21:00 CET". */
export function describePeriod({ applyFrom, applyBy }: ApplyTimes, zone: Zone): string {
  const from = applyFrom === null ? 'now' : formatInZone(applyFrom, zone);
  return `apply between ${from} and ${formatInZone(applyBy, zone)}`;
}

/** As `describePeriod`, but a time that is past does not begin "now". */
export function describeWhen(period: ApplyTimes, zone: Zone, now: Instant): string {
  const isGone = period.applyFrom === null && periodAt(period, now) === 'past';
  return isGone ? `apply by ${formatInZone(period.applyBy, zone)}` : describePeriod(period, zone);
}

/** With whether it is due. It ends in a full stop. */
export function describeApply(period: ApplyTimes, zone: Zone, now: Instant): string {
  return `${describeWhen(period, zone, now)}. ${periodLabels[periodAt(period, now)]}.`;
}

/** "Runs resume on Sat 8 Jan 2028 22:00 CET." */
export function describeResuming({ resumes }: Pause, zone: Zone): string {
  return resumes
    ? `Runs resume on ${formatInZone(resumes.start, zone)}.`
    : 'The schedule ends during the pause.';
}

/** `For the freeze "Year end", apply between … and …. Not due yet. Runs resume on ….` */
export function describePause(pause: Pause, zone: Zone, now: Instant): string {
  return `For ${describeCauses(pause)}, ${describeApply(pause, zone, now)} ${describeResuming(pause, zone)}`;
}

/** Why the start in the user's own code must move, and by when to apply that. */
export function describeDueStart({ start, pause }: DueStart, timing: Timing, now: Instant): string {
  const { zone } = timing;
  if (pause) {
    const late = periodAt(pause, now) === 'past' ? ' Apply at once: the runs happen until you do.' : '';
    return describePause(pause, zone, now) + late;
  }
  const [run] = take(runsOfRule({ ...timing, start }, now), 1);
  if (!run) return 'No skipped run or freeze needs the moved start date any more.';
  const applyBy = run.start - noticeMs;
  const when = applyBy > now ? `by ${formatInZone(applyBy, zone)}` : 'at once';
  return `No skip or freeze leaves out the run on ${formatInZone(run.start, zone)} any more. For it to happen, apply ${when}.`;
}
