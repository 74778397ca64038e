import { listInWords } from '../../../shared/support/words';
import { catchUp } from '../edit/pause';
import { tell, useUi } from '../ui';
import { useModuleView } from '../views/module-view';
import { hasUnsavedProject, pendingChanges, useWorkingCopy } from '../workspace/working-copy';
import { goesWithCode, saveProject } from './save';

// The project and the modules are saved apart, because modules are written only after their diff has been seen.

export const hasUnsavedCode = (): boolean => pendingChanges(useWorkingCopy.getState()).length > 0;

export const hasUnsavedWork = (): boolean =>
  hasUnsavedProject(useWorkingCopy.getState()) ||
  hasUnsavedCode() ||
  useWorkingCopy.getState().unapplied.size > 0;

export function useUnsaved(): { readonly project: boolean; readonly modules: number } {
  return {
    project: useWorkingCopy(hasUnsavedProject),
    modules: useWorkingCopy((state) => pendingChanges(state).length),
  };
}

/** Saves the project, shows the modules' changes, and goes on once all is on disk. */
export async function saveAll(afterwards?: () => Promise<unknown>): Promise<void> {
  catchUp();
  // Otherwise the review writes the project with the code.
  if (!goesWithCode() && !(await saveProject())) return;
  const unapplied = [...useWorkingCopy.getState().unapplied.values()];
  if (hasUnsavedCode()) useModuleView.setState({ review: { afterwards } });
  else if (unapplied.length > 0)
    tell(
      'error',
      `What you typed in ${listInWords(unapplied)} is not applied, so it was not saved. The message there says why.`,
    );
  else await afterwards?.();
}

export const isInModules = (): boolean => useUi.getState().view === 'modules';
