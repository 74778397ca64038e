import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, readdir, realpath, rm, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join, posix, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { z } from 'zod';
import type { TextChange } from '../../shared/modules/tree/editor';
import { unique } from '../../shared/support/collections';
import { textIn } from '../../shared/support/text';
import { isInside, resolveInside } from './confine';
import { readBytes, rename, writeText } from './files';
import { isInUse, ownMark } from './owner';
import { foldersAround, repositoryOf } from './repository';

// A stage is a hidden folder where new files wait, named by their position in its journal, until renames put them
// in place. It is also the lock: a writer makes its own, then looks for others, and steps back if there is one.
// So no lock is ever broken. The stage of a writer that died is finished by whoever has the turn.

const stageName = /^\.patchwindow-([\da-f]{8}-\d+)-\w{6}$/;
const longestWaitMs = 10_000;

const journalName = 'journal';
const hash = z.string().nullable();
const journalSchema = z.array(z.object({ path: z.string(), before: hash, after: hash }));

const hashOf = (text: string | null): string | null =>
  text === null ? null : createHash('sha256').update(text).digest('hex');

const remove = (stage: string): Promise<void> => rm(stage, { recursive: true, force: true, maxRetries: 5 });

export const stagedFile = (stage: string, index: number): string => join(stage, String(index));

/** Unlike `readText`, it takes any bytes, as an export may replace a file that is not text. */
export async function contentOf(folder: string, path: string): Promise<string | null> {
  const bytes = await readBytes(await resolveInside(folder, path), path);
  return bytes && (textIn(bytes, path) ?? bytes.toString());
}

export async function removeEmptyFolders(folder: string, path: string): Promise<void> {
  for (let parent = posix.dirname(path); parent !== posix.dirname(parent); parent = posix.dirname(parent)) {
    // A folder that holds anything else refuses, and stays.
    await rmdir(join(folder, parent)).catch(() => undefined);
  }
}

/** From here on, another run can finish the changes. Their files must be staged. */
export function writeJournal(stage: string, changes: readonly TextChange[]): Promise<void> {
  const entries = changes.map(({ path, before, after }) => ({
    path,
    before: hashOf(before),
    after: hashOf(after),
  }));
  return writeText(join(stage, journalName), JSON.stringify(entries), 'the list of changes');
}

/** Changes that never began, or that the user has taken back, are dropped. A file edited since is left alone. */
async function finish(folder: string, stage: string): Promise<void> {
  const entries = journalSchema.parse(JSON.parse((await contentOf(stage, journalName)) ?? '[]'));
  const found: (string | null)[] = [];
  for (const { path } of entries) found.push(hashOf(await contentOf(folder, path)));
  if (!entries.some(({ after }, index) => after === found[index])) return;
  for (const [index, { path, before, after }] of entries.entries()) {
    if (found[index] !== before) continue;
    const target = await resolveInside(folder, path);
    if (after === null) {
      await rm(target);
      await removeEmptyFolders(folder, path);
    } else if (hashOf(await contentOf(stage, String(index))) === after) {
      await mkdir(dirname(target), { recursive: true });
      await rename(stagedFile(stage, index), target);
    }
  }
}

async function stagesIn(folder: string, own = ''): Promise<{ busy: string[]; abandoned: string[] }> {
  const [busy, abandoned]: [string[], string[]] = [[], []];
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const stage = join(folder, entry.name);
    const mark = stageName.exec(entry.name)?.[1];
    if (!mark || !entry.isDirectory() || stage === own) continue;
    ((await isInUse(stage, mark)) ? busy : abandoned).push(stage);
  }
  return { busy, abandoned };
}

/** A window on a repository and a command on one of its modules have their stages in different folders. */
function foldersAbove(folder: string, paths: readonly string[]): string[] {
  const top = repositoryOf(folder) ?? folder;
  const around = paths.flatMap((path) => foldersAround(dirname(resolve(folder, path))));
  return unique([folder, ...around]).filter((each) => isInside(top, each));
}

/** Does the work while no other window or command writes in the folder, or may write one of these paths. */
export async function withStage<T>(
  place: string,
  paths: readonly string[],
  work: (stage: string) => Promise<T>,
): Promise<T> {
  const folder = await realpath(place);
  const watched = foldersAbove(folder, paths);
  for (const until = Date.now() + longestWaitMs; Date.now() < until; await pause(Math.random() * 100)) {
    const stage = await mkdtemp(join(folder, `.patchwindow-${ownMark}-`));
    try {
      const others = await Promise.all(watched.map((each) => stagesIn(each, stage)));
      if (others.some(({ busy }) => busy.length > 0)) continue;
      for (const other of (await stagesIn(folder, stage)).abandoned) {
        await finish(folder, other).catch((error: unknown) => {
          throw new Error(`an interrupted write cannot be finished. Delete ${other}`, { cause: error });
        });
        await remove(other);
      }
      await writeFile(join(stage, '.gitignore'), '*\n');
      return await work(stage);
    } finally {
      await remove(stage);
    }
  }
  throw new Error('another window or command is writing there. Try again in a minute');
}

/** For before the files are read. True if there was something to finish. What stops it, the next write reports. */
export async function finishInterrupted(folder: string): Promise<boolean> {
  if ((await stagesIn(folder)).abandoned.length === 0) return false;
  return withStage(folder, [], () => Promise.resolve(true)).catch(() => false);
}
