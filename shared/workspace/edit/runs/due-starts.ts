import type { CodeSchedule } from '../../../code/code-schedule';
import { isOverCopy } from '../../../code/read/copies';
import { whyStartIsStuck } from '../../../code/read/stuck-start';
import { withProject } from '../../../code/read/with-project';
import { asRefusal, type Refusal } from '../../../support/user-error';
import type { Instant } from '../../../time/calendar';
import { EditSession, type RewritePlan } from '../session';
import type { Writings } from '../writings';
import { removeCopy } from './extra-runs';
import { moveFor, moveStart, moveTogether, type StartMove } from './move-start';

export interface Refused extends Refusal {
  readonly code: CodeSchedule;
}

/** The changes leave out the schedules that were refused. */
export interface FixPlan extends RewritePlan {
  /** As they were before. */
  readonly moved: readonly CodeSchedule[];
  readonly refused: readonly Refused[];
}

type Outcome = Pick<FixPlan, 'moved' | 'refused'>;

/** A freeze holds for the environments that were not chosen too, so their starts move in the same plan. */
function inEveryEnvironment(session: EditSession): readonly CodeSchedule[] {
  const { inCode, file } = session;
  const [paths, keys] = [
    new Set(inCode.roots.map(({ path }) => path)),
    new Set(inCode.roots.map(({ key }) => key)),
  ];
  const all =
    (file?.freezes ?? file?.schedulesInCode) && inCode.roots.some((root) => root.isOneOfSeveral)
      ? session.everySchedule
      : [];
  const unchosen = all.filter(
    ({ root, start }) => paths.has(root.path) && !keys.has(root.key) && !start.isExported,
  );
  return withProject(file, { ...inCode, schedules: [...inCode.schedules, ...unchosen] }).schedules;
}

function moveDueStarts(session: EditSession): Outcome {
  const moves = inEveryEnvironment(session).flatMap((code) => moveFor(code, session.now) ?? []);
  const isStuck = ({ code }: StartMove): boolean => whyStartIsStuck(code) !== null;
  const free = moves.filter((move) => !isStuck(move));
  const isDone = free.length > 1 && !session.attempt(() => moveTogether(session, free));
  const refused = (isDone ? moves.filter(isStuck) : moves).flatMap((move): Refused[] => {
    const failure = session.attempt(() => moveStart(session, move));
    return failure ? [{ code: move.code, ...asRefusal(failure) }] : [];
  });
  const moved = moves.map(({ code }) => code).filter((code) => !refused.some((each) => each.code === code));
  for (const { root } of moved.flatMap((code) => [code, ...session.alikeWith(code)]))
    if (root.isOneOfSeveral && root.environment !== undefined)
      session.note(`Apply the environment of ${root.environment}.`);
  return { moved, refused };
}

function removeCopiesThatAreOver(session: EditSession): Refused[] {
  // An address with an index passes to the next instance, so the last goes first.
  const over = session.inCode.schedules.filter((code) => isOverCopy(code, session.now)).reverse();
  return over.flatMap((code): Refused[] => {
    // One block may have made it in several environments.
    const failure =
      session.isThere(code) &&
      session.attempt(() => session.inEach(code, (each) => removeCopy(session, each)));
    return failure ? [{ code, ...asRefusal(failure) }] : [];
  });
}

/** Moves every start in the code that a pause, or the removal of one, has made due. It writes nothing. */
export function planDueStarts(writings: Writings, now: Instant): FixPlan {
  const session = new EditSession(writings, now);
  const outcome = moveDueStarts(session);
  return { ...session.plan(), ...outcome };
}

/** The fixes that need no choice: the due starts, and the removal of extra runs that are over. */
export function planFixes(writings: Writings, now: Instant): FixPlan {
  const session = new EditSession(writings, now);
  const { moved, refused } = moveDueStarts(session);
  const left = removeCopiesThatAreOver(session);
  return { ...session.plan(), moved, refused: [...refused, ...left] };
}
