import type { CodeSchedule } from '../../../code/code-schedule';
import { isOverCopy } from '../../../code/read/copies';
import { whyStartIsStuck } from '../../../code/read/stuck-start';
import { withProject } from '../../../code/read/with-project';
import type { EditSession } from '../session';
import { verdictOn, type Verdict } from '../verdict';
import { removeCopy } from './extra-runs';
import { moveFor, moveStart, moveTogether, type StartMove } from './move-start';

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

/** Moves every start in the code that a pause, or the removal of one, has made due. */
export function moveDueStarts(session: EditSession): Verdict[] {
  const moves = inEveryEnvironment(session).flatMap((code) => moveFor(code, session.now) ?? []);
  const isStuck = ({ code }: StartMove): boolean => whyStartIsStuck(code) !== null;
  const free = moves.filter((move) => !isStuck(move));
  const isDone = free.length > 1 && !session.attempt(() => moveTogether(session, free));
  const verdicts = moves.map((move) =>
    verdictOn(
      { schedule: move.code.schedule, code: move.code },
      isDone && !isStuck(move) ? undefined : session.attempt(() => moveStart(session, move)),
    ),
  );
  const moved = verdicts.flatMap(({ state, member }) => (state === 'changed' && member.code) || []);
  for (const { root } of moved.flatMap((code) => [code, ...session.alikeWith(code)]))
    if (root.isOneOfSeveral && root.environment !== undefined)
      session.note(`Apply the environment of ${root.environment}.`);
  return verdicts;
}

/** Gives only the refusals. */
export function removeCopiesThatAreOver(session: EditSession): Verdict[] {
  // An address with an index passes to the next instance, so the last goes first.
  const over = session.inCode.schedules.filter((code) => isOverCopy(code, session.now)).reverse();
  return over.flatMap((code) => {
    // One block may have made it in several environments.
    const failure =
      session.isThere(code) &&
      session.attempt(() => session.inEach(code, (each) => removeCopy(session, each)));
    return failure ? verdictOn({ schedule: code.schedule, code }, failure) : [];
  });
}
