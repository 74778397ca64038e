import type { CodeSchedule } from '../../../code/code-schedule';
import { withoutExportOf } from '../../../code/code-schedules';
import { isOverCopy } from '../../../code/read/copies';
import { wholeEnvironments } from '../../../code/read/environments';
import { readCode } from '../../../code/read/read-code';
import { whyStartIsStuck } from '../../../code/read/stuck-start';
import { withProject } from '../../../code/read/with-project';
import type { Root, RootInputs } from '../../../code/resource-instance';
import { changesBetween } from '../../../modules/tree/editor';
import { unique } from '../../../support/collections';
import { asRefusal, describeRefusal, type Refusal } from '../../../support/user-error';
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

/** A schedule whose name waits for a var-file stands for several, and each is moved in its own environment. */
function isStandIn(session: EditSession, code: CodeSchedule): boolean {
  return code.unknowns.has('name') && session.elsewhere(code).some(({ varFile }) => varFile !== undefined);
}

function moveDueStarts(session: EditSession): Outcome {
  const { schedules } = withProject(session.file, session.inCode);
  const moves = schedules
    .flatMap((code) => moveFor(code, session.now) ?? [])
    .filter(({ code }) => !isStandIn(session, code));
  const isStuck = ({ code }: StartMove): boolean => whyStartIsStuck(code) !== null;
  const free = moves.filter((move) => !isStuck(move));
  const isDone = free.length > 1 && !session.attempt(() => moveTogether(session, free));
  const refused = (isDone ? moves.filter(isStuck) : moves).flatMap((move): Refused[] => {
    const failure = session.attempt(() => moveStart(session, move));
    return failure ? [{ code: move.code, ...asRefusal(failure) }] : [];
  });
  const moved = moves.map(({ code }) => code).filter((code) => !refused.some((each) => each.code === code));
  return { moved, refused };
}

function removeCopiesThatAreOver(session: EditSession): Refused[] {
  // An address with an index passes to the next instance, so the last goes first.
  const over = session.inCode.schedules.filter((code) => isOverCopy(code, session.now)).reverse();
  return over.flatMap((code): Refused[] => {
    const failure = session.attempt(() => removeCopy(session, code));
    return failure ? [{ code, ...asRefusal(failure) }] : [];
  });
}

/** The same files, with one root read as another of its environments. */
function writingsWith(
  writings: Writings,
  { file, source }: EditSession,
  root: Root,
  inputs: RootInputs,
): Writings {
  const inputsOf = (path: string): RootInputs => (path === root.path ? inputs : writings.inputsOf(path));
  const read = readCode(source, inputsOf, root.path);
  const { schedules } = file ? withoutExportOf(file, read, source) : read;
  // Where no var-file was chosen, a schedule's entry stands for its namesakes too, and that has been seen to.
  const settled = writings.inputsOf(root.path).varFiles.length > 0 ? [] : writings.inCode.schedules;
  const isOwn = ({ schedule }: CodeSchedule): boolean =>
    !settled.some((code) => code.root.path === root.path && code.schedule.name === schedule.name);
  const inCode = { ...read, schedules: schedules.filter(isOwn), home: writings.inCode.home };
  return { file, source, inputsOf, inCode, isPartial: true };
}

/** A freeze holds for the environments that were not chosen too, so their starts move in the same plan. */
function inEveryEnvironment(writings: Writings, first: EditSession, outcome: Outcome): FixPlan {
  const { source, inputsOf, inCode, file } = writings;
  const plan = first.plan();
  const [moved, refused, notes] = [[...outcome.moved], [...outcome.refused], [...plan.notes]];
  const roots =
    (file?.freezes ?? file?.schedulesInCode) ? unique(inCode.schedules.map(({ root }) => root)) : [];
  let last = first;
  for (const root of roots)
    for (const { varFile, inputs } of wholeEnvironments(root, inputsOf(root.path), source)) {
      last = new EditSession(writingsWith(writings, last, root, inputs), first.now);
      const own = moveDueStarts(last);
      moved.push(...own.moved);
      const said = new Set(refused.map(describeRefusal));
      refused.push(...own.refused.filter((each) => !said.has(describeRefusal(each))));
      notes.push(...last.plan().notes);
      if (own.moved.length > 0) notes.push(`Apply the environment of ${varFile}.`);
    }
  const changes = changesBetween(source.files, last.source.files);
  return { ...plan, changes, file: last.file, notes: unique(notes), moved, refused };
}

/** Moves every start in the code that a pause, or the removal of one, has made due. It writes nothing. */
export function planDueStarts(writings: Writings, now: Instant): FixPlan {
  const session = new EditSession(writings, now);
  return inEveryEnvironment(writings, session, moveDueStarts(session));
}

/** The fixes that need no choice: the due starts, and the removal of extra runs that are over. */
export function planFixes(writings: Writings, now: Instant): FixPlan {
  const session = new EditSession(writings, now);
  const { moved, refused } = moveDueStarts(session);
  return inEveryEnvironment(writings, session, {
    moved,
    refused: [...refused, ...removeCopiesThatAreOver(session)],
  });
}
