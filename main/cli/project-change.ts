import type { TextChange } from '../../shared/modules/tree/editor';
import type { ProjectFile } from '../../shared/project/schema';
import { writeProject } from '../../shared/project/write';

/** What a command must write to give the project file this value. `before` is null for a new file. */
export function changesTo(path: string, before: string | null, file: ProjectFile): TextChange[] {
  const after = writeProject(file, before);
  return after === before ? [] : [{ path, before, after }];
}
