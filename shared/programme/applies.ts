import type { Stretch } from '../schedule/freeze';
import { describeApply, describeCauses, whatALateApplyDoes } from '../schedule/pause-words';
import { pausesOf, periodAt, timeToApply, type Pause } from '../schedule/pauses';
import type { Timing } from '../schedule/timing';
import { groupBy, unique } from '../support/collections';
import { someInWords } from '../support/words';
import type { Instant } from '../time/calendar';
import type { Zone } from '../time/zone';
import { zoneNamed } from '../time/zone-names';
import type { Member } from './programme';
import { cannotPause, startInCode } from './start-in-code';

export interface MemberPause {
  readonly member: Member;
  readonly zone: Zone;
  readonly pause: Pause;
}

/** One apply that carries out several pauses, and the time that all of them allow. */
export interface Apply {
  readonly applyFrom: Instant | null;
  readonly applyBy: Instant;
  /** That of its schedules, or UTC where they have several. */
  readonly zone: Zone;
  /** The occurrence of a freeze that it serves. Null for skipped runs. */
  readonly stretch: Stretch | null;
  readonly pauses: readonly [MemberPause, ...MemberPause[]];
}

/** It has a start to move to, and time in which to apply that. */
export function canBeApplied(pause: Pause): boolean {
  return pause.start !== null && timeToApply(pause) > 0;
}

/** It can be applied, and its schedule's code does not stand in the way. */
export function canBeCarriedOut({ member: { code }, pause }: Omit<MemberPause, 'zone'>): boolean {
  return canBeApplied(pause) && !(code && cannotPause(code));
}

/** Code that can carry out none of its pauses runs as it is written, whatever the project file asks of it. */
export function timingAsRun({ timing, code }: Pick<Member, 'timing' | 'code'>): Timing | null {
  if (!timing?.exceptions || !code || code.start.movesItself) return timing;
  if (!cannotPause(code) && pausesOf(timing).some(canBeApplied)) return timing;
  const { exceptions: _, unmovedStart: __, ...written } = timing;
  return written;
}

/** An apply alone would do nothing, as the start in the code has yet to be moved. */
function awaitsMove({ member: { code, timing }, pause }: MemberPause, now: Instant): boolean {
  const start = code && timing && startInCode(code, timing, pause, now);
  return start === 'later' || start === 'due';
}

/** The pauses that have a run left to stop, and can be applied before `to`. */
export function pausesToApply(members: readonly Member[], now: Instant, to: Instant): MemberPause[] {
  return members.flatMap((member) => {
    const { timing } = member;
    if (!timing) return [];
    return pausesOf(timing)
      .filter(({ last, applyFrom }) => last.start > now && (applyFrom ?? now) < to)
      .map((pause) => ({ member, zone: timing.zone, pause }));
  });
}

function applyOf(pauses: Apply['pauses'], stretch: Stretch | null): Apply {
  const [first] = pauses;
  const applyFrom = pauses.reduce(
    (latest, { pause }) => Math.max(latest, pause.applyFrom ?? -Infinity),
    -Infinity,
  );
  return {
    applyFrom: applyFrom === -Infinity ? null : applyFrom,
    applyBy: first.pause.applyBy,
    zone: pauses.every(({ zone }) => zone.name === first.zone.name) ? first.zone : zoneNamed('Etc/UTC'),
    stretch,
    pauses,
  };
}

/** The earliest deadline takes every pause that can be applied by then, and so on. No choice needs fewer applies. */
function fewestApplies(pauses: readonly MemberPause[], stretch: Stretch | null): Apply[] {
  const served: [MemberPause, ...MemberPause[]][] = [];
  for (const each of [...pauses].sort((a, b) => a.pause.applyBy - b.pause.applyBy)) {
    const open = served.at(-1);
    if (open && (each.pause.applyFrom ?? -Infinity) < open[0].pause.applyBy) open.push(each);
    else served.push([each]);
  }
  return served.map((same) => applyOf(same, stretch));
}

/** A pause with a freeze among its causes belongs to that, and any other to its skips. */
function occasionsOf(each: MemberPause): { key: string; stretch: Stretch | null; each: MemberPause }[] {
  const stretches = each.pause.causes.filter((cause) => 'freeze' in cause);
  if (stretches.length === 0) return [{ key: describeCauses(each.pause), stretch: null, each }];
  return stretches.map((stretch) => ({
    key: JSON.stringify([stretch.freeze.origin, stretch.from]),
    stretch,
    each,
  }));
}

/** For each occurrence of a freeze and each skip, the fewest applies that serve all its schedules. In order of deadline. */
export function appliesFor(members: readonly Member[], now: Instant, to: Instant): Apply[] {
  const occasions = pausesToApply(members, now, to).filter(canBeCarriedOut).flatMap(occasionsOf);
  // A deadline that has gone must not hide one that can still be met.
  const groups = groupBy(occasions, ({ key, each }) => `${key} ${periodAt(each.pause, now) === 'past'}`);
  return [...groups.values()]
    .flatMap((same) =>
      fewestApplies(
        same.map(({ each }) => each),
        same[0].stretch,
      ),
    )
    .sort((a, b) => a.applyBy - b.applyBy);
}

export function namesServedBy({ pauses }: Apply): string[] {
  return unique(pauses.map(({ member }) => member.schedule.name)).sort();
}

/** `the freeze "Year end"`, or `the skip on Sat 8 Jan 2028`. */
export function describeOccasion({ stretch, pauses: [{ pause }] }: Apply): string {
  return describeCauses(stretch ? { causes: [stretch] } : pause);
}

/** "For prod and test, apply between … and …. Not due yet." */
export function describeApplyFor(apply: Apply, now: Instant): string {
  return `For ${someInWords(namesServedBy(apply))}, ${describeApply(apply, apply.zone, now)}`;
}

/** What else to know before these applies, in whole sentences. */
export function adviceOnApplies(applies: readonly Apply[], now: Instant): string[] {
  const inCode = applies.flatMap(({ pauses }) => pauses.filter((each) => awaitsMove(each, now)));
  const names = someInWords(unique(inCode.map(({ member }) => member.schedule.name)));
  return [
    applies.some((apply) => periodAt(apply, now) === 'past') && whatALateApplyDoes,
    inCode.length > 0 &&
      `In your own code (${names}), the start date must be moved before you apply. Once that is due, patchwindow check --fix moves it.`,
  ].filter((note) => typeof note === 'string');
}
