import type { TextChange } from '../../../shared/modules/tree/editor';
import type { ProjectFile } from '../../../shared/project/schema';
import type { AskedEdit } from '../../../shared/workspace/effect/asked';
import type { Whereabouts } from '../views/whereabouts';

/** What one undo takes back. It holds changed files and not whole trees, so that it leaves the others as they are by then. */
export interface HistoryStep {
  readonly project: { readonly before: ProjectFile | null; readonly after: ProjectFile | null } | null;
  readonly changes: readonly TextChange[];
  readonly asked: readonly AskedEdit[];
  /** The clashes that it settled, which are back if it is undone. */
  readonly settled: readonly string[];
  /** What the window showed when it was made. */
  readonly madeAt: Whereabouts;
  /** The schedule of the project that it turned to. */
  readonly select: number | undefined;
}

/** In both lists, the step that is next is the last. */
export interface UndoHistory {
  readonly past: readonly HistoryStep[];
  readonly future: readonly HistoryStep[];
}

const depth = 500;

export const withStep = ({ past }: UndoHistory, step: HistoryStep): UndoHistory => ({
  past: [...past.slice(-depth), step],
  future: [],
});

/**
 * Drops the steps that would now write over someone else's edit. Those beyond a dropped step build on it, so they
 * go too if they change the same half: the project, or the code.
 */
export function withoutOutdated(
  history: UndoHistory,
  isOutdated: (step: HistoryStep) => boolean,
): UndoHistory {
  const stillGood = (steps: readonly HistoryStep[]): HistoryStep[] => {
    const isCutOff = { project: false, code: false };
    const isKept = (step: HistoryStep): boolean => {
      const [inProject, inCode] = [step.project !== null, step.changes.length > 0];
      if (!isOutdated(step) && !(inProject && isCutOff.project) && !(inCode && isCutOff.code)) return true;
      isCutOff.project ||= inProject;
      isCutOff.code ||= inCode;
      return false;
    };
    return steps.toReversed().filter(isKept).toReversed();
  };
  return { past: stillGood(history.past), future: stillGood(history.future) };
}
