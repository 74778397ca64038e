import { emptyProject } from '../../../shared/project/templates';
import { useUi } from '../ui';
import { selectWithin, turnTo } from '../views/whereabouts';
import { withTexts } from '../workspace/change';
import { keyAfter, selectedCode, useSelectedCode } from '../workspace/code-schedules';
import type { HistoryStep, UndoHistory } from '../workspace/history';
import { workspaceNow } from '../workspace/loaded';
import { useWorkingCopy } from '../workspace/working-copy';
import { dropAttempt, isUnapplied, useAttempts } from './code-edits';
import { catchUp } from './pause';

function restore(step: HistoryStep, side: 'before' | 'after', history: UndoHistory): void {
  const { file, tree, conflicts, storedProject } = useWorkingCopy.getState();
  const others = conflicts.filter((path) => !step.settled.includes(path));
  // A project file that was started and then saved is still on disk, so going back empties it.
  const emptied = storedProject.file && emptyProject(storedProject.file.name);
  useWorkingCopy.setState({
    ...history,
    file: step.project ? (step.project[side] ?? emptied) : file,
    tree: withTexts(tree, step.changes, side),
    conflicts: side === 'before' ? [...others, ...step.settled] : others,
    run: null,
  });
}

/** An edit that the files have not taken is later than any step, so Undo takes it back first. */
export function undo(): void {
  catchUp();
  const key = selectedCode()?.key;
  if (key !== undefined && isUnapplied(useAttempts.getState().get(key))) return dropAttempt(key);
  const { past, future } = useWorkingCopy.getState();
  const step = past.at(-1);
  if (!step) return;
  // The modules come into view first, because that spares reading the schedules in code.
  if (step.madeAt.view === 'modules') useUi.setState({ view: 'modules' });
  restore(step, 'before', { past: past.slice(0, -1), future: [...future, step] });
  turnTo(step.madeAt);
  selectWithin(useWorkingCopy.getState().file);
}

export function redo(): void {
  catchUp();
  const { past, future } = useWorkingCopy.getState();
  const step = future.at(-1);
  if (!step) return;
  // The step's positions and keys are those of the files before it, so the window turns there first.
  turnTo(step.madeAt);
  const code = selectedCode();
  const earlier = code && workspaceNow().inCode;
  restore(step, 'after', { past: [...past, step], future: future.slice(0, -1) });
  if (earlier) useUi.setState({ codeKey: keyAfter(code.key, earlier) });
  if (step.select !== undefined) useUi.setState({ selected: step.select, codeKey: null });
  selectWithin(useWorkingCopy.getState().file);
}

export function useCanUndo(): boolean {
  const key = useSelectedCode()?.key;
  const hasAttempt = useAttempts((attempts) => isUnapplied(attempts.get(key ?? '')));
  return useWorkingCopy(({ past }) => past.length > 0) || hasAttempt;
}

export const useCanRedo = (): boolean => useWorkingCopy(({ future }) => future.length > 0);
