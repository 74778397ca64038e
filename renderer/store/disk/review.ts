import { askedOfProject, type AskedEdit } from '../../../shared/workspace/effect/asked';
import type { ToReview } from '../../worker/review-save';
import type { HistoryStep } from '../workspace/history';
import { pendingChanges, type WorkingCopy } from '../workspace/working-copy';

const askedByUndoing = ({ asked }: HistoryStep): AskedEdit[] =>
  asked.map((each) => (each.action ? { ...each, action: 'anything' } : each));

/** What a save would write, and what the steps since the last one have asked for. The module designer asks for nothing. */
export function toReview(copy: WorkingCopy): ToReview {
  const { past, storedPast } = copy;
  const [made, saved] = [new Set(past), new Set(storedPast)];
  return {
    changes: pendingChanges(copy),
    asked: [
      askedOfProject,
      ...past.filter((step) => !saved.has(step)).flatMap(({ asked }) => asked),
      ...storedPast.filter((step) => !made.has(step)).flatMap(askedByUndoing),
    ],
  };
}
