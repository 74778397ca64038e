import { dropAttempt, isUnapplied, useAttempts } from '../edit/code-edits';
import { redoInModules, undoInModules, useModules } from '../edit/modules';
import { catchUp } from '../edit/pause';
import { inOneStep } from '../edit/stamp';
import { useUi } from '../ui';
import { keyAfter, selectedCode, useSelectedCode } from './code-schedules';
import { redo, undo, useDocument } from './working-copy';

type Side = 'past' | 'future';

/**
 * What Undo or Redo would do. The project and the code each have their own history. The list of schedules
 * shows both, so there the later step is meant, and the editor turns to the schedule that it was made in.
 */
function travelTo(side: Side): (() => void) | undefined {
  const { view } = useUi.getState();
  const [ofProject, ofCode] = [useDocument.getState()[side].at(-1), useModules.getState()[side].at(-1)];
  const [inProject, inCode] = side === 'past' ? [undo, undoInModules] : [redo, redoInModules];
  const isJoint = ofCode !== undefined && ofCode.order === ofProject?.order;
  const inBoth = (): void =>
    inOneStep(() => {
      inProject();
      inCode();
    });
  const withCode = isJoint ? inBoth : inCode;
  if (view === 'modules') return ofCode && withCode;
  const key = selectedCode()?.key;
  if (side === 'past' && key !== undefined && isUnapplied(useAttempts.getState().get(key)))
    return () => dropAttempt(key);
  const codeKey = view === 'schedules' ? (ofCode?.codeKey ?? key) : undefined;
  if (ofCode && ofCode.order >= (ofProject?.order ?? 0)) {
    if (codeKey !== undefined) return () => useUi.setState({ codeKey: keyAfter(codeKey, withCode) });
    // The calendar and the freezes change schedules in code too.
    if (isJoint || !ofCode.isAmongModules) return withCode;
  }
  if (!ofProject) return undefined;
  return () => {
    inProject();
    useUi.setState({ codeKey: ofProject.codeKey });
  };
}

export function travel(side: Side): void {
  catchUp();
  travelTo(side)?.();
}

export function useCanTravel(side: Side): boolean {
  useUi(({ view }) => view);
  useDocument((state) => state[side]);
  useModules((state) => state[side]);
  useAttempts();
  useSelectedCode();
  return travelTo(side) !== undefined;
}
