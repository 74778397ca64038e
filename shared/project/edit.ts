import type { Edit } from '../diagnostics/finding';
import { isList, isRecord, withValueAt } from '../support/json';
import { isProjectFile } from './parse';
import type { ProjectFile } from './schema';

/** The schedules that the edits have not touched need no second look. */
function isStillProjectFile(edited: unknown, before: ProjectFile): edited is ProjectFile {
  if (!isRecord(edited) || !isList(edited.schedules)) return false;
  const untouched = new Set<unknown>(before.schedules);
  return isProjectFile({
    ...edited,
    schedules: [...edited.schedules].filter((each) => !untouched.has(each)),
  });
}

/** Applies edits in order. It refuses a result that could not be opened again after a save. */
export function applyEdits(file: ProjectFile, edits: readonly Edit[]): ProjectFile {
  const edited = edits.reduce<unknown>(
    (value, edit) =>
      edit.origin.kind === 'project' ? withValueAt(value, edit.origin.path, edit.value) : value,
    file,
  );
  if (!isStillProjectFile(edited, file))
    throw new Error('The edit would break the shape of the project file');
  return edited;
}
