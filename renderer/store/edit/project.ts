import type { Edit } from '../../../shared/diagnostics/finding';
import { applyEdits } from '../../../shared/project/edit';
import { tell } from '../ui';
import { applyChange } from '../workspace/change';
import { projectToEdit, useWorkingCopy } from '../workspace/working-copy';

/** Where there is no project file yet, this starts one. */
export function editProject(edits: readonly Edit[], typedIn?: string): void {
  const file = projectToEdit(useWorkingCopy.getState());
  if (file) applyChange({ file: applyEdits(file, edits), changes: [] }, { typedIn });
  else tell('error', 'This setting is saved in patchwindow.json, which has an error. Fix the file first.');
}
