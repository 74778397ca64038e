import { createHash } from 'node:crypto';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { parseProject } from '../../shared/project/parse';
import { projectFileName } from '../../shared/project/schema';
import { joinPath } from '../../shared/support/paths';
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

/** A text that changes whenever one of these files is written, made or removed. */
export async function stampOf(folder: string, paths: readonly string[]): Promise<string> {
  const stats = await Promise.all(paths.map((path) => stat(join(folder, path)).catch(() => null)));
  const facts = stats.map((each, index) => [paths[index], each?.size, each?.mtimeMs, each?.ctimeMs]);
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex');
}

/** A path that leaves the folder always has the empty stamp. Reading it says why it is not used. */
export function stampInside(folder: string, path: string): Promise<string> {
  return resolveInside(folder, joinPath(path)).then(
    (place) => stampOf(dirname(place), [basename(place)]),
    () => '',
  );
}
