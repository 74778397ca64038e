import type { CodeSchedule } from '../import/code-schedule';
import { isOverCopy } from '../import/copies';
import { withProject } from '../import/with-project';
import type { Instant } from '../time/calendar';
import { removeCopy } from './extra-runs';
import { moveFor, moveStart, moveTogether } from './move-start';
import { Steps, type RewritePlan } from './steps';
import type { Writings } from './writings';

export interface Refused {
  readonly code: CodeSchedule;
  readonly reason: string;
}

/** The changes leave out the schedules that were refused. */
export interface FixPlan extends RewritePlan {
  /** As they were before. */
  readonly moved: readonly CodeSchedule[];
  readonly refused: readonly Refused[];
}

function moveDueStarts(steps: Steps): Pick<FixPlan, 'moved' | 'refused'> {
  const { schedules } = withProject(steps.file, steps.estate);
  const moves = schedules.flatMap((code) => moveFor(code, steps.now) ?? []);
  const movedAtOnce = moves.length < 2 || steps.attempt(() => moveTogether(steps, moves)) ? [] : moves;
  const refused = moves
    .filter((move) => !movedAtOnce.includes(move))
    .flatMap((move): Refused[] => {
      const failure = steps.attempt(() => moveStart(steps, move));
      return failure ? [{ code: move.code, reason: failure.message }] : [];
    });
  const moved = moves.map(({ code }) => code).filter((code) => !refused.some((each) => each.code === code));
  return { moved, refused };
}

/** Moves every start in the code that a pause, or the removal of one, has made due. It writes nothing. */
export function planDueStarts(writings: Writings, now: Instant): FixPlan {
  const steps = new Steps(writings, now);
  const outcome = moveDueStarts(steps);
  return { ...steps.plan(), ...outcome };
}

/** The fixes that need no choice: the due starts, and the removal of extra runs that are over. */
export function planFixes(writings: Writings, now: Instant): FixPlan {
  const steps = new Steps(writings, now);
  const { moved, refused } = moveDueStarts(steps);
  // An address with an index passes to the next instance, so the last goes first.
  const over = writings.estate.schedules.filter((code) => isOverCopy(code, now)).reverse();
  const kept = over.flatMap((code): Refused[] => {
    const failure = steps.attempt(() => removeCopy(steps, code));
    return failure ? [{ code, reason: failure.message }] : [];
  });
  return { ...steps.plan(), moved, refused: [...refused, ...kept] };
}
