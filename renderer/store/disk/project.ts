import { parseProject } from '../../../shared/project/parse';
import { writeProject } from '../../../shared/project/write';
import { messageOf } from '../../../shared/support/user-error';
import { ask, useConnection } from '../host';
import { tell, useUi } from '../ui';
import { selectWithin } from '../views/whereabouts';
import { applyChange } from '../workspace/change';
import { withoutOutdated } from '../workspace/history';
import { hasUnsavedProject, useWorkingCopy, type StoredProject } from '../workspace/working-copy';
import { inTurn } from './queue';

function layoutOf({ file, text, lastGoodText }: StoredProject): string | null {
  return file ? text : (lastGoodText ?? null);
}

/** A text that is the `known` one is not parsed again. */
export async function readProject(known?: StoredProject): Promise<StoredProject> {
  let text: string | null = null;
  try {
    text = await ask('project.read', null);
    if (known?.file && known.text === text) return known;
    return { text, file: text === null ? null : parseProject(text).file, problem: null };
  } catch (error) {
    return { text, file: null, problem: messageOf(error) };
  }
}

/** The schedule in the editor may have another position in the version on disk. */
function followingSelected({ file }: StoredProject, take: () => void): void {
  const name = useWorkingCopy.getState().file?.schedules[useUi.getState().selected]?.name;
  const position = file?.schedules.findIndex((schedule) => schedule.name === name) ?? -1;
  take();
  if (position >= 0) useUi.setState({ selected: position });
  selectWithin(file);
}

/** The user chooses the version on disk. It is a step, so that Undo brings back what was in the editor. */
export function takeStored(found: StoredProject): void {
  followingSelected(found, () => applyChange({ file: found.file, changes: [] }));
  useWorkingCopy.setState({ storedProject: found, rival: null });
}

/** Keeps the editor's version. The next save replaces the one on disk. */
export function keepEdited(found: StoredProject): void {
  useWorkingCopy.setState(({ storedProject }) => ({
    storedProject: { ...found, lastGoodText: layoutOf(storedProject) },
    rival: null,
  }));
}

/** It is no step, as the user has not made it. An Undo meant for their own last edit would take back someone else's. */
function reload(found: StoredProject): void {
  followingSelected(found, () =>
    useWorkingCopy.setState((copy) => ({
      ...withoutOutdated(copy, ({ project }) => project !== null),
      file: found.file,
      storedProject: found,
      rival: null,
      run: null,
    })),
  );
}

/** Takes in a project file that has changed on disk, or asks the user which version stays. */
export function refreshProject(): Promise<void> {
  return inTurn(async () => {
    const found = await readProject(useWorkingCopy.getState().storedProject);
    // A host that does not answer says nothing about the file.
    if (useConnection.getState().isLost) return;
    const copy = useWorkingCopy.getState();
    const { file, storedProject, rival } = copy;
    if (found.text === storedProject.text && found.problem === storedProject.problem) {
      // A question about a restored crash draft stands, though the file is as it was read.
      if (rival && rival !== storedProject) useWorkingCopy.setState({ rival: null });
    } else if (file && (hasUnsavedProject(copy) || !found.file)) {
      useWorkingCopy.setState({ rival: found });
    } else {
      reload(found);
      if (file) tell('info', 'patchwindow.json changed on disk and was reloaded.');
    }
  });
}

/** What a save would write. Empty where there is no project. */
export function editedText(): string {
  const { file, storedProject } = useWorkingCopy.getState();
  return file ? writeProject(file, layoutOf(storedProject)) : '';
}
