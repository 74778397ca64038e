import { create } from 'zustand';
import type { LeftCrashDraft, CrashDraft } from '../../../shared/api/crash-drafts';
import { changesBetween, type TextChange } from '../../../shared/modules/tree/editor';
import { mergeFromDisk } from '../../../shared/modules/tree/merge';
import { parseProject } from '../../../shared/project/parse';
import { unique } from '../../../shared/support/collections';
import { rememberingLast } from '../../../shared/support/remember';
import { messageOf, UserError } from '../../../shared/support/user-error';
import { listInWords } from '../../../shared/support/words';
import { ask, useConnection } from '../host';
import { tell, useUi } from '../ui';
import { applyChange } from '../workspace/change';
import { loadCodeTools } from '../workspace/code-tools';
import { hasUnsavedProject, pendingChanges, useWorkingCopy } from '../workspace/working-copy';
import { alsoRead, refreshCode } from './code';

const pauseMs = 400;
const longestDelayMs = 5000;

const page = crypto.randomUUID();
let ownName: string | null = null;
let writing: Promise<unknown> = Promise.resolve();
let waiting: { readonly since: number; readonly timer: ReturnType<typeof setTimeout> } | null = null;
let isWriting = false;
let hasWarned = false;

/** The draft that a window left in this folder, until the user has said what becomes of it. */
export const useLeftCrashDraft = create<{ readonly left: LeftCrashDraft | null }>(() => ({ left: null }));

const hashOf = rememberingLast(async (text: string | null): Promise<string | null> => {
  if (text === null) return null;
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return btoa(String.fromCharCode(...new Uint8Array(digest)));
});

/** In order, and without holding up a save. It takes the place of a write that was waiting for a pause. */
function next(work: () => Promise<void>): Promise<void> {
  clearTimeout(waiting?.timer);
  waiting = null;
  const result = writing.then(() => {
    isWriting = true;
    return work().finally(() => (isWriting = false));
  });
  writing = result.catch(() => undefined);
  return result;
}

async function removeOwn(): Promise<void> {
  if (ownName) await ask('crashDrafts.remove', ownName);
  ownName = null;
}

async function writeOwn(): Promise<void> {
  const folder = useUi.getState().session?.folder?.path;
  const copy = useWorkingCopy.getState();
  // Restored work that clashes with the file did not start from it, and must ask again until the user has chosen.
  const base = copy.rival === copy.storedProject ? '' : await hashOf(copy.storedProject.text);
  const project = hasUnsavedProject(copy) ? { json: JSON.stringify(copy.file), base } : null;
  const code = [...pendingChanges(copy)];
  if (!folder || (!project && code.length === 0)) return removeOwn();
  const draft = { project, code, conflicts: [...copy.conflicts] };
  ownName = await ask('crashDrafts.write', { folder, page, draft });
  hasWarned = false;
}

function writeNow(): void {
  next(writeOwn).catch((error: unknown) => {
    if (hasWarned || useConnection.getState().isLost) return;
    hasWarned = true;
    tell(
      'warning',
      `Patchwindow cannot back up your unsaved work, so it would not survive a crash. Save often. ${messageOf(error)}`,
    );
  });
}

/** A keystroke only moves a timer. */
function writeSoon(): void {
  clearTimeout(waiting?.timer);
  const since = waiting?.since ?? performance.now();
  waiting = { since, timer: setTimeout(writeNow, performance.now() - since < longestDelayMs ? pauseMs : 0) };
}

/** For when the user has chosen to leave the work behind. A draft that stays is only offered once too often. */
export const dropCrashDraft = (): Promise<void> => next(removeOwn).catch(() => undefined);

export function keepCrashDrafts(): void {
  // A save clears the draft at once, as the page may be closed next.
  const mayHaveCrashDraft = (): boolean => ownName !== null || isWriting;
  // The browser lets go of it when the page ends in any way, which tells other tabs that this draft is left over.
  void navigator.locks.request(page, () => new Promise(() => undefined));
  useWorkingCopy.subscribe((now, before) => {
    const hasDiskChanged = now.storedProject !== before.storedProject || now.storedCode !== before.storedCode;
    if (hasDiskChanged && mayHaveCrashDraft()) writeNow();
    else if (hasDiskChanged || now.file !== before.file || now.tree !== before.tree) writeSoon();
  });
}

export async function offerLeftCrashDraft(): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  const openPages = held.flatMap(({ name }) => name ?? []);
  useLeftCrashDraft.setState({ left: await ask('crashDrafts.findLeft', openPages) });
}

/** What the draft's changes come to on the files as they are now. */
async function replay({
  code,
  conflicts,
}: CrashDraft): Promise<{ changes: TextChange[]; clashes: string[] }> {
  if (code.length > 0) await loadCodeTools();
  alsoRead(code.map(({ path }) => path));
  await refreshCode();
  const { tree, codeStatus: status } = useWorkingCopy.getState();
  if (code.length > 0 && typeof status === 'object') throw new UserError(status.problem);
  if (code.length > 0 && status === 'unread')
    throw new UserError('The code has not been read. Choose Resume in the bottom bar first.');
  const texts = (textOf: (change: TextChange) => string | null): Map<string, string> =>
    new Map(
      code.flatMap((change) => {
        const text = textOf(change);
        return text === null ? [] : [[change.path, text] as const];
      }),
    );
  const disk = texts(({ path }) => tree.source.files.get(path) ?? null);
  const merged = mergeFromDisk(
    texts(({ after }) => after),
    texts(({ before }) => before),
    disk,
  );
  return {
    changes: [...changesBetween(disk, merged.files)],
    clashes: unique([...conflicts, ...merged.conflicts]),
  };
}

/** Puts the work in the editor, as one step that can be undone. The files stay as they are. */
export async function restoreCrashDraft({ name, draft }: LeftCrashDraft): Promise<void> {
  const file = draft.project && parseProject(draft.project.json, 'The crash draft').file;
  const { storedProject } = useWorkingCopy.getState();
  const base = await hashOf(storedProject.text);
  const { changes, clashes } = await replay(draft);
  applyChange({ file: file ?? undefined, changes });
  const copy = useWorkingCopy.getState();
  const isOutdated =
    draft.project !== null && (draft.project.base !== base || copy.storedProject !== storedProject);
  const rival = isOutdated && hasUnsavedProject(copy) ? copy.storedProject : copy.rival;
  useWorkingCopy.setState({ conflicts: clashes, rival });
  if (clashes.length > 0)
    tell('error', `${listInWords(clashes)} changed on disk too. Choose Save to compare the two versions.`);
  useLeftCrashDraft.setState({ left: null });
  // The old draft goes only once the new one is safe.
  await next(writeOwn);
  await ask('crashDrafts.remove', name);
}

export async function discardCrashDraft({ name }: LeftCrashDraft): Promise<void> {
  await ask('crashDrafts.remove', name);
  await offerLeftCrashDraft();
}
