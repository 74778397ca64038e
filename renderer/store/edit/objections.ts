import { create } from 'zustand';
import { projectFileName } from '../../../shared/project/schema';
import { UserError } from '../../../shared/support/user-error';
import type { Edited } from '../../../shared/workspace/edit/edit';
import { applyChange } from '../workspace/change';
import { useWorkingCopy } from '../workspace/working-copy';

interface HeldBack {
  readonly objections: Edited['objections'];
  /** Makes the change after all. It throws if the files have moved on. */
  readonly allow: () => void;
}

/** The change that the user is being asked about. */
export const useHeldBack = create<{ readonly held: HeldBack | null }>(() => ({ held: null }));

export const dropHeldBack = (): void => useHeldBack.setState({ held: null });

/** Makes a change at once or, if it does more than was asked, once the user has allowed that. */
export function applyOrAsk(edited: Edited, afterwards: (edited: Edited) => void): void {
  const { file } = useWorkingCopy.getState();
  const allow = (): void => {
    dropHeldBack();
    if (edited.file && useWorkingCopy.getState().file !== file)
      throw new UserError(`${projectFileName} has changed meanwhile, so nothing was done. Try again.`);
    applyChange(edited, { isAllowed: true });
    afterwards(edited);
  };
  if (edited.objections.length > 0) useHeldBack.setState({ held: { objections: edited.objections, allow } });
  else allow();
}
