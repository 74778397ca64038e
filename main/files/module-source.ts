import { basename, join, posix } from 'node:path';
import { asFolder, betweenNames, isDownloaded } from '../../shared/code/read/files';
import { isModulePath, isSkipped, type Source } from '../../shared/modules/tree/tree';
import { inFigures, inMegabytes, limits, pastLimit } from '../../shared/support/limits';
import { rememberingEach } from '../../shared/support/remember';
import { messageOf, UserError } from '../../shared/support/user-error';
import type { Locate } from './allowed-folders';
import { resolveInside } from './confine';
import { realDisk, type Disk } from './disk';
import { SourceTally } from './tally';

const openAtOnce = 16;

/** From the folder's top. A link to a folder is not followed, so the walk stays inside and cannot loop. */
export async function listFiles(
  folder: string,
  isWanted: (path: string) => boolean,
  disk: Disk = realDisk,
): Promise<string[]> {
  const paths: string[] = [];
  const pending = ['.'];
  for (const next of pending) {
    for (const entry of await disk.entriesOf(join(folder, next))) {
      const path = posix.join(next, entry.name);
      if (entry.isFolder && !isSkipped(entry.name)) pending.push(path);
      else if (!entry.isFolder && isWanted(path)) paths.push(path);
    }
    if (paths.length + pending.length > limits.entries)
      throw new UserError(
        `${folder} holds more than ${inFigures(limits.entries)} folders and files of code, which is the limit. Choose a folder further in.`,
      );
  }
  return paths.sort();
}

export function listModuleFiles(folder: string): Promise<string[]> {
  return listFiles(folder, isModulePath);
}

export interface Texts {
  readonly files: Map<string, string>;
  readonly unreadable: Map<string, string>;
}

export const noTexts = (): Texts => ({ files: new Map(), unreadable: new Map() });

/** Each root has its own copy of the modules that it fetches. Those must not shut the user's own code out. */
type Tallies = Readonly<Record<'own' | 'fetched', SourceTally>>;

const kindOf = (path: string): keyof Tallies => (isDownloaded(path) ? 'fetched' : 'own');

/** A source is read in several goes, and each file is counted once. */
const talliesOf = rememberingEach((files: Texts['files']): Tallies => {
  const tallies = {
    own: new SourceTally(2 * limits.items),
    fetched: new SourceTally(2 * limits.items),
  };
  for (const [path, text] of files) tallies[kindOf(path)].add(path, text);
  return tallies;
});

async function namesIn(folder: string, disk: Disk): Promise<string> {
  const names = (await disk.entriesOf(folder)).map(async ({ name, isFolder }) =>
    // Terraform follows a link to a folder.
    isFolder || (await disk.kindAt(join(folder, name))) === 'folder' ? asFolder(name) : name,
  );
  return (await Promise.all(names)).sort().join(betweenNames);
}

const refusal = (cause: string): UserError => new UserError(`${cause} Choose a folder further in.`);

export async function readInto(
  { files, unreadable }: Texts,
  paths: readonly string[],
  locate: Locate,
  disk: Disk = realDisk,
): Promise<void> {
  if (paths.length === 0) return;
  const tallies = talliesOf(files);
  const read = async (path: string): Promise<string | null> => {
    try {
      const place = await locate(path);
      return await (path.endsWith('/') ? namesIn(place, disk) : disk.readText(place, path));
    } catch (error) {
      unreadable.set(path, messageOf(error));
      return null;
    }
  };
  const keep = (path: string, text: string): void => {
    if (files.get(path) === text || tallies[kindOf(path)].add(path, text)) return void files.set(path, text);
    const cause = pastLimit(2 * limits.items, 'tokens in all files of code');
    if (kindOf(path) === 'own') throw refusal(cause);
    unreadable.set(path, cause);
  };
  for (let first = 0; first < paths.length; first += openAtOnce) {
    const some = paths.slice(first, first + openAtOnce);
    const texts = await Promise.all(some.map(read));
    for (const [index, path] of some.entries()) {
      const text = texts[index];
      if (typeof text === 'string') keep(path, text);
    }
    if (tallies.own.characters + tallies.fetched.characters > limits.sourceBytes)
      throw refusal(pastLimit(inMegabytes(limits.sourceBytes), 'MB of files'));
  }
}

/** The Terraform files in and below a folder. One that cannot be read, or is a link out of it, does not hide the others. */
export async function readModuleSource(folder: string, paths?: readonly string[]): Promise<Source & Texts> {
  const texts = noTexts();
  await readInto(texts, paths ?? (await listModuleFiles(folder)), (path) =>
    resolveInside(folder, path, 'open a folder that holds both'),
  );
  return { name: basename(folder), ...texts };
}
