import { constants, existsSync } from 'node:fs';
import { access, copyFile, mkdir, open, readFile, rm, rmdir, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { TextChange } from '../../shared/modules/tree/editor';
import { groupBy, unique } from '../../shared/support/collections';
import { encodingOf } from '../../shared/support/text';
import { UserError } from '../../shared/support/user-error';
import { listInWords } from '../../shared/support/words';
import { resolveInside } from './confine';
import { causeOf, rename } from './files';
import { foldersAround } from './repository';
import { contentOf, removeEmptyFolders, stagedFile, withStage, writeJournal } from './stage';

type Undo = () => Promise<unknown>;

/** Modules often share a file through links. One change to it is made once; two different ones would lose one. */
async function onceForEachFile(folder: string, changes: readonly TextChange[]): Promise<TextChange[]> {
  const byTarget = new Map<string, TextChange>();
  for (const change of changes) {
    const target = await resolveInside(folder, change.path);
    const other = byTarget.get(target);
    if (other && other.after !== change.after)
      throw new Error(
        `${other.path} and ${change.path} are one file, through a link, and would get different texts`,
      );
    byTarget.set(target, other ?? change);
  }
  return [...byTarget.values()];
}

/** Refused on Linux too, because the repository would then not check out elsewhere. */
function requireDistinctNames(changes: readonly TextChange[]): void {
  const kept = changes.filter(({ after }) => after !== null);
  for (const same of groupBy(kept, ({ path }) => path.toLowerCase()).values()) {
    const paths = unique(same.map(({ path }) => path));
    if (paths.length > 1 && same.some(({ before }) => before === null))
      throw new Error(
        `${listInWords(paths)} differ only in letter case, and would be one file on Windows and macOS. Rename one`,
      );
  }
}

/** The topmost folder that had to be made, if any. */
function makeFolder(path: string): Promise<string | undefined> {
  return mkdir(path, { recursive: true }).catch(async (error: unknown) => {
    // On a read-only disk, Node says that there is no such folder. This gives the real cause.
    await access(foldersAround(resolve(path)).find(existsSync) ?? path, constants.W_OK);
    throw error;
  });
}

/** An edit keeps the file's byte order mark, and with it the encoding. A text without a mark is new, and UTF-8. */
function encodedLike(old: Uint8Array, text: string): Buffer {
  const encoding = text.startsWith('\ufeff') ? encodingOf(old) : 'utf-8';
  return encoding === 'utf-16be' ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text, encoding);
}

/** Does all that needs space, so that a full disk stops the write before any file has changed. */
async function prepare(target: string, { before, after }: TextChange, staged: string): Promise<void> {
  if (before !== null) await copyFile(target, `${staged}.old`);
  if (after === null) return;
  const file = await open(staged, 'wx');
  try {
    await file.writeFile(before === null ? after : encodedLike(await readFile(target), after));
    if (before !== null) {
      const { mode, uid, gid } = await stat(target);
      // Only root may give a file away, and some shares have no modes.
      await file.chown(uid, gid).catch(() => undefined);
      await file.chmod(mode).catch(() => undefined);
    }
    await file.sync();
  } finally {
    await file.close();
  }
}

/** One rename, so that the file is whole at every moment. Returns the way back. */
async function swapIn(target: string, { before, after }: TextChange, staged: string): Promise<Undo> {
  const created = await makeFolder(dirname(target));
  await (after === null ? rm(target) : rename(staged, target));
  return () =>
    before === null ? rm(created ?? target, { recursive: true }) : rename(`${staged}.old`, target);
}

/** The paths whose files are no longer as the changes found them. */
async function changedOnDisk(folder: string, changes: readonly TextChange[]): Promise<string[]> {
  const stale: string[] = [];
  for (const { path, before } of changes) if ((await contentOf(folder, path)) !== before) stale.push(path);
  return stale;
}

function failure(what: string, cause: unknown, outcome = 'Nothing was changed.'): UserError {
  const reason = causeOf(cause).replace(/\.$/, '');
  return new UserError(`Cannot write ${what}: ${reason}. ${outcome}`);
}

async function swapAll(folder: string, changes: readonly TextChange[], stage: string): Promise<void> {
  const undos: Undo[] = [];
  for (const [index, change] of changes.entries()) {
    try {
      undos.unshift(await swapIn(await resolveInside(folder, change.path), change, stagedFile(stage, index)));
    } catch (error) {
      const stuck: unknown[] = [];
      for (const undo of undos) await undo().catch((cause: unknown) => stuck.push(cause));
      throw stuck.length > 0
        ? failure(change.path, error, 'Some other files were changed, and could not be put back.')
        : failure(change.path, error);
    }
  }
  for (const { path, after } of changes) if (after === null) await removeEmptyFolders(folder, path);
}

/**
 * Makes every change or none. If files are no longer as the changes found them, writing would lose someone's
 * edit: then nothing is written, and their paths are returned.
 */
export async function writeUnlessChanged(folder: string, changes: readonly TextChange[]): Promise<string[]> {
  const [first] = changes;
  if (!first) return [];
  let created: string | undefined;
  let isSwapping = false;
  try {
    requireDistinctNames(changes);
    const pending = await onceForEachFile(folder, changes);
    created = await makeFolder(folder);
    const paths = pending.map(({ path }) => path);
    return await withStage(folder, paths, async (stage) => {
      const stale = await changedOnDisk(folder, pending);
      if (stale.length > 0) return stale;
      for (const [index, change] of pending.entries())
        await prepare(await resolveInside(folder, change.path), change, stagedFile(stage, index));
      if (pending.length > 1) await writeJournal(stage, pending);
      // An editor takes no turn, and may have saved while the files were staged.
      const late = await changedOnDisk(folder, pending);
      if (late.length > 0) return late;
      isSwapping = true;
      await swapAll(folder, pending, stage);
      return [];
    });
  } catch (error) {
    throw isSwapping ? error : failure(changes.length > 1 ? `in ${folder}` : first.path, error);
  } finally {
    // It refuses once it holds anything.
    if (created) await rmdir(folder).catch(() => undefined);
  }
}

/** The same, for a caller that has nothing to do about a changed file but to say so. */
export async function writeChanges(folder: string, changes: readonly TextChange[]): Promise<void> {
  const stale = await writeUnlessChanged(folder, changes);
  if (stale.length > 0)
    throw new UserError(`${listInWords(stale)} changed meanwhile. Nothing was written, so run it again.`);
}
