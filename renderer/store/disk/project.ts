import { parseProject } from '../../../shared/project/parse';
import { writeProject } from '../../../shared/project/write';
import { sameJson } from '../../../shared/support/json';
import { messageOf, UserError } from '../../../shared/support/user-error';
import { pendingChanges, useModules } from '../edit/modules';
import { ask, useConnection } from '../host';
import { tell } from '../ui';
import { hasUnsavedChanges } from '../workspace/derived';
import { openedDocument, replaceFile, useDocument, type Stored } from '../workspace/working-copy';
import { inTurn } from './queue';

function layoutOf({ file, text, lastGoodText }: Stored): string | null {
  return file ? text : (lastGoodText ?? null);
}

async function readStored(): Promise<Stored> {
  let text: string | null = null;
  try {
    text = await ask('project.read', null);
    return { text, file: text === null ? null : parseProject(text).file, problem: null };
  } catch (error) {
    return { text, file: null, problem: messageOf(error) };
  }
}

/** Takes the version on disk. Undo brings back what was in the editor. */
export function takeStored(stored: Stored): void {
  const { file, selected } = useDocument.getState();
  const name = file?.schedules[selected]?.name;
  const position = stored.file?.schedules.findIndex((schedule) => schedule.name === name) ?? -1;
  if (file) replaceFile(stored.file, { select: position < 0 ? selected : position });
  useDocument.setState({ file: stored.file, stored, rival: null });
}

/** Keeps the editor's version. The next save replaces the one on disk. */
export function keepEdited(found: Stored): void {
  useDocument.setState(({ stored }) => ({
    stored: { ...found, lastGoodText: layoutOf(stored) },
    rival: null,
  }));
}

async function reconcile(): Promise<void> {
  const found = await readStored();
  // A host that does not answer says nothing about the file.
  if (useConnection.getState().isLost) return;
  const state = useDocument.getState();
  if (found.text === state.stored.text && found.problem === state.stored.problem) {
    // A question about a restored draft stands, though the file is as it was read.
    if (state.rival !== state.stored) useDocument.setState({ rival: null });
  } else if (state.file && (hasUnsavedChanges(state) || !found.file)) {
    useDocument.setState({ rival: found });
  } else {
    takeStored(found);
    if (state.file) tell('info', 'patchwindow.json changed on disk and was reloaded.');
  }
}

export function load(): Promise<void> {
  return inTurn(async () => useDocument.setState(openedDocument(await readStored())));
}

export function noticeOutsideChange(): Promise<void> {
  return inTurn(reconcile);
}

/** What a save would write. Empty where there is no project. */
export function editedText(): string {
  const { file, stored } = useDocument.getState();
  return file ? writeProject(file, layoutOf(stored)) : '';
}

/** Whether what the project keeps about schedules in code has changed together with that code. */
export function goesWithCode(): boolean {
  const { file, stored } = useDocument.getState();
  const isChanged = !sameJson(file?.schedulesInCode, stored.file?.schedulesInCode);
  return file !== null && isChanged && pendingChanges(useModules.getState()).length > 0;
}

/** False if the file changed on disk meanwhile. Then nothing is written, and the user is asked. */
export function save(): Promise<boolean> {
  return inTurn(async () => {
    const state = useDocument.getState();
    const { file, stored } = state;
    if (!file || !hasUnsavedChanges(state)) return state.rival === null;
    if (goesWithCode())
      throw new UserError('The project has changed together with your code. Save both first.');
    const text = editedText();
    if ((await ask('project.save', { text, replaces: stored.text })) === 'changed-outside') {
      await reconcile();
      return false;
    }
    useDocument.setState({ stored: { text, file, problem: null }, rival: null, typing: null });
    return true;
  });
}
