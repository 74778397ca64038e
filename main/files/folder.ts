import { unwatchFile, watchFile } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { parseProject } from '../../shared/project/parse';
import { projectFileName } from '../../shared/project/schema';
import { UserError } from '../../shared/support/user-error';
import { resolveInside } from './confine';
import { causeOf, readText } from './files';
import { writeUnlessChanged } from './write-changes';

/** The real path of a folder, or of the folder of a project file. */
export async function findFolder(path: string): Promise<string> {
  try {
    const real = await realpath(basename(path) === projectFileName ? dirname(path) : path);
    if (!(await stat(real)).isDirectory()) throw new Error('it is not a folder');
    return real;
  } catch (error) {
    throw new UserError(`Cannot open ${path}: ${causeOf(error)}.`);
  }
}

export async function readProjectText(folder: string): Promise<string | null> {
  return readText(await resolveInside(folder, projectFileName), projectFileName);
}

/** Writes only over the text that the editor started from, so that no outside change is lost. */
export async function saveProjectText(
  folder: string,
  text: string,
  replaces: string | null,
): Promise<boolean> {
  parseProject(text);
  const stale = await writeUnlessChanged(folder, [{ path: projectFileName, before: replaces, after: text }]);
  return stale.length === 0;
}

/** Polls, because change events do not arrive on network shares or across WSL. Returns the way to stop. */
export function watchProject(folder: string, onChange: () => void): () => void {
  const path = join(folder, projectFileName);
  watchFile(path, { interval: 400, persistent: false }, onChange);
  return () => unwatchFile(path, onChange);
}
