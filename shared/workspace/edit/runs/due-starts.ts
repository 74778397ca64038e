import type { CodeSchedule } from '../../../code/code-schedule';
import { withoutExportOf } from '../../../code/code-schedules';
import { isOverCopy } from '../../../code/read/copies';
import { wholeEnvironments } from '../../../code/read/environments';
import { readEstate } from '../../../code/read/read-code';
import { whyStartIsStuck } from '../../../code/read/stuck-start';
import { withProject } from '../../../code/read/with-project';
import type { Root, RootInputs } from '../../../code/resource-instance';
import { changesBetween } from '../../../modules/tree/draft';
import { unique } from '../../../support/collections';
import type { Instant } from '../../../time/calendar';
import { Steps, type RewritePlan } from '../steps';
import type { Writings } from '../writings';
import { removeCopy } from './extra-runs';
import { moveFor, moveStart, moveTogether, type Move } from './move-start';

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

type Outcome = Pick<FixPlan, 'moved' | 'refused'>;

/** A schedule whose name waits for a var-file stands for several, and each is moved in its own environment. */
function isStandIn(steps: Steps, code: CodeSchedule): boolean {
  return code.unknowns.has('name') && steps.elsewhere(code).some(({ varFile }) => varFile !== undefined);
}

function moveDueStarts(steps: Steps): Outcome {
  const { schedules } = withProject(steps.file, steps.estate);
  const moves = schedules
    .flatMap((code) => moveFor(code, steps.now) ?? [])
    .filter(({ code }) => !isStandIn(steps, code));
  const isStuck = ({ code }: Move): boolean => whyStartIsStuck(code) !== null;
  const free = moves.filter((move) => !isStuck(move));
  const isDone = free.length > 1 && !steps.attempt(() => moveTogether(steps, free));
  const refused = (isDone ? moves.filter(isStuck) : moves).flatMap((move): Refused[] => {
    const failure = steps.attempt(() => moveStart(steps, move));
    return failure ? [{ code: move.code, reason: failure.message }] : [];
  });
  const moved = moves.map(({ code }) => code).filter((code) => !refused.some((each) => each.code === code));
  return { moved, refused };
}

function removeCopiesThatAreOver(steps: Steps): Refused[] {
  // An address with an index passes to the next instance, so the last goes first.
  const over = steps.estate.schedules.filter((code) => isOverCopy(code, steps.now)).reverse();
  return over.flatMap((code): Refused[] => {
    const failure = steps.attempt(() => removeCopy(steps, code));
    return failure ? [{ code, reason: failure.message }] : [];
  });
}

/** The same files, with one root read as another of its environments. */
function writingsWith(writings: Writings, { file, source }: Steps, root: Root, inputs: RootInputs): Writings {
  const inputsOf = (path: string): RootInputs => (path === root.path ? inputs : writings.inputsOf(path));
  const read = readEstate(source, inputsOf, root.path);
  const { schedules } = file ? withoutExportOf(file, read, source) : read;
  // Where no var-file was chosen, a schedule's entry stands for its namesakes too, and that has been seen to.
  const settled = writings.inputsOf(root.path).varFiles.length > 0 ? [] : writings.estate.schedules;
  const isOwn = ({ schedule }: CodeSchedule): boolean =>
    !settled.some((code) => code.root.path === root.path && code.schedule.name === schedule.name);
  const estate = { ...read, schedules: schedules.filter(isOwn), home: writings.estate.home };
  return { file, source, inputsOf, estate, isPartial: true };
}

/** A freeze holds for the environments that were not chosen too, so their starts move in the same plan. */
function inEveryEnvironment(writings: Writings, first: Steps, outcome: Outcome): FixPlan {
  const { source, inputsOf, estate, file } = writings;
  const plan = first.plan();
  const [moved, refused, notes] = [[...outcome.moved], [...outcome.refused], [...plan.notes]];
  const roots =
    (file?.freezes ?? file?.schedulesInCode) ? unique(estate.schedules.map(({ root }) => root)) : [];
  let last = first;
  for (const root of roots)
    for (const { varFile, inputs } of wholeEnvironments(root, inputsOf(root.path), source)) {
      last = new Steps(writingsWith(writings, last, root, inputs), first.now);
      const own = moveDueStarts(last);
      moved.push(...own.moved);
      refused.push(...own.refused.filter(({ reason }) => refused.every((each) => each.reason !== reason)));
      notes.push(...last.plan().notes);
      if (own.moved.length > 0) notes.push(`Apply the environment of ${varFile}.`);
    }
  const changes = changesBetween(source.files, last.source.files);
  return { ...plan, changes, file: last.file, notes: unique(notes), moved, refused };
}

/** Moves every start in the code that a pause, or the removal of one, has made due. It writes nothing. */
export function planDueStarts(writings: Writings, now: Instant): FixPlan {
  const steps = new Steps(writings, now);
  return inEveryEnvironment(writings, steps, moveDueStarts(steps));
}

/** The fixes that need no choice: the due starts, and the removal of extra runs that are over. */
export function planFixes(writings: Writings, now: Instant): FixPlan {
  const steps = new Steps(writings, now);
  const { moved, refused } = moveDueStarts(steps);
  return inEveryEnvironment(writings, steps, {
    moved,
    refused: [...refused, ...removeCopiesThatAreOver(steps)],
  });
}
