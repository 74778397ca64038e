import { canBeCarriedOut, pausesToApply, type MemberPause } from '../../programme/applies';
import type { Member } from '../../programme/programme';
import { describeCauses, describePause } from '../../schedule/pause-words';
import { pauseToHold, type Pause } from '../../schedule/pauses';
import { counted } from '../../support/words';
import type { Instant } from '../../time/calendar';

const mostNamed = 6;

export interface PauseChange {
  /** Those of the newer side that still need their apply. */
  readonly pauses: readonly MemberPause[];
  readonly notes: readonly string[];
  /** The two sides need other applies, even if their windows are the same. */
  readonly differs: boolean;
}

const keyOf = ({ pause }: MemberPause): string =>
  [pause.applyFrom, pause.applyBy, pause.resumes?.start].join();

/** Azure may hold the moved start already, and then only an apply brings the runs back. */
function liftedPause(before: Member | undefined, after: Member, now: Instant): Pause | undefined {
  const isKept = after.timing && pauseToHold(after.timing, now);
  return before?.timing && !isKept ? pauseToHold(before.timing, now) : undefined;
}

function describeAll(pauses: readonly MemberPause[], now: Instant): string[] {
  const describe = (each: MemberPause): string =>
    canBeCarriedOut(each)
      ? describePause(each.pause, each.zone, now)
      : `The pause for ${describeCauses(each.pause)} cannot be carried out. The check says why.`;
  const more = pauses.length - mostNamed;
  return [
    ...pauses.slice(0, mostNamed).map(describe),
    ...(more > 0 ? [`And ${counted(more, 'more pause')}, which patchwindow next lists.`] : []),
  ];
}

export function comparePauses(
  before: Member | undefined,
  after: Member,
  now: Instant,
  to: Instant,
): PauseChange {
  const [old, pauses] = [pausesToApply(before ? [before] : [], now, to), pausesToApply([after], now, to)];
  // A single run that is moved only has another start, which an export writes as it is and the windows show.
  const runsOnce = [before, after].some((member) => member?.timing?.recurrence.kind === 'once');
  const lifted = runsOnce ? undefined : liftedPause(before, after, now);
  const hasMovedStart =
    after.timing?.unmovedStart !== undefined && after.timing.start !== before?.timing?.start;
  return {
    pauses: pauses.filter(canBeCarriedOut),
    notes: [
      ...(lifted
        ? [
            `The pause for ${describeCauses(lifted)} is lifted. If it was applied, its runs come back only with an apply.`,
          ]
        : []),
      ...describeAll(pauses, now),
    ],
    differs: hasMovedStart || (!runsOnce && old.map(keyOf).join('\n') !== pauses.map(keyOf).join('\n')),
  };
}
