import { inProject } from '../../../shared/diagnostics/origin';
import { reversed, type TextChange } from '../../../shared/modules/tree/editor';
import { applyEdits } from '../../../shared/project/edit';
import { projectFileName } from '../../../shared/project/schema';
import { UserError } from '../../../shared/support/user-error';
import { ask } from '../host';
import { applyChange } from '../workspace/change';
import { hasUnsavedProject, pendingChanges, useWorkingCopy } from '../workspace/working-copy';
import { refreshCode } from './code';
import { editedText, refreshProject } from './project';
import { inTurn } from './queue';

/** The keys of the project that an edit of code changes with it: a moved start's record, and a renamed variable's value. */
const keysWithCode = ['schedulesInCode', 'roots'] as const;

/** Either half means little without the other, so the two are written or discarded as one. */
export function goesWithCode(): boolean {
  const copy = useWorkingCopy.getState();
  const [edited, stored] = [copy.file, copy.storedProject.file].map((file) =>
    JSON.stringify(keysWithCode.map((key) => file?.[key])),
  );
  return copy.file !== null && edited !== stored && pendingChanges(copy).length > 0;
}

/** False if the file changed on disk meanwhile. Then nothing is written, and the user is asked. */
export async function saveProject(): Promise<boolean> {
  const isSaved = await inTurn(async () => {
    const copy = useWorkingCopy.getState();
    const { file, storedProject, rival } = copy;
    if (!hasUnsavedProject(copy)) return rival === null;
    if (goesWithCode())
      throw new UserError(
        'Your edits change both patchwindow.json and your code. Choose Save to review and write them first.',
      );
    const text = editedText();
    if ((await ask('project.save', { text, replaces: storedProject.text })) !== 'saved') return false;
    useWorkingCopy.setState({ storedProject: { text, file, problem: null }, rival: null, run: null });
    return true;
  });
  if (!isSaved) await refreshProject();
  return isSaved;
}

/** The project's change, if it must be written with the code's. */
export function projectChange(): TextChange[] {
  const before = useWorkingCopy.getState().storedProject.text;
  return goesWithCode() ? [{ path: projectFileName, before, after: editedText() }] : [];
}

/** Writes these changes, and the project if it goes with them: all of the files, or none. */
export async function saveCode(changes: readonly TextChange[]): Promise<void> {
  const [{ file, past }, [joint]] = [useWorkingCopy.getState(), projectChange()];
  const isSaved = await inTurn(async () => {
    if (!(await ask('modules.write', joint ? [joint, ...changes] : [...changes]))) return false;
    const storedCode = new Map(useWorkingCopy.getState().storedCode);
    for (const { path, after } of changes) {
      if (after === null) storedCode.delete(path);
      else storedCode.set(path, after);
    }
    const ofProject = joint && { storedProject: { text: joint.after, file, problem: null }, rival: null };
    useWorkingCopy.setState({ ...ofProject, storedCode, storedPast: past, conflicts: [], run: null });
    return true;
  });
  if (isSaved) return;
  await Promise.all([refreshProject(), refreshCode()]);
  throw new UserError('A file changed on disk meanwhile, so nothing was written. Review the changes again.');
}

/** Puts files back as they are on disk, as one step that can be undone. */
export function discard(dropped: readonly TextChange[]): void {
  const { file, storedProject } = useWorkingCopy.getState();
  const record = keysWithCode.map((key) => ({ origin: inProject(key), value: storedProject.file?.[key] }));
  applyChange(
    {
      file: file && goesWithCode() ? applyEdits(file, record) : file,
      changes: reversed(dropped),
    },
    { settles: dropped.map(({ path }) => path) },
  );
}
