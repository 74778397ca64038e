import { delimiter, isAbsolute, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import which from 'which';
import { unique } from '../../shared/support/collections';

/** A shell profile that waits for input must not keep every program from being found. */
const mostWaitMs = 5000;
let pathIsWhole: Promise<unknown> = Promise.resolve();

/** Adds folders to the end of PATH, for this process and the programs that it starts. */
export function extendPath(more: Promise<string>): void {
  const extended = more.then((path) => {
    const folders = `${process.env.PATH ?? ''}${delimiter}${path}`.split(delimiter);
    process.env.PATH = unique(folders.filter(Boolean)).join(delimiter);
  });
  pathIsWhole = Promise.race([extended, setTimeout(mostWaitMs, undefined, { ref: false })]);
}

export async function foldersOnPath(): Promise<string[]> {
  await pathIsWhole;
  return (process.env.PATH ?? '').replaceAll('"', '').split(delimiter).filter(isAbsolute);
}

/**
 * An installed program, by its name or its full path. A relative entry of PATH, and the working folder that
 * Windows tries first, would find one that came with the repository.
 */
export async function locateProgram(name: string): Promise<string | null> {
  const folders = await foldersOnPath();
  for (const candidate of isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name))) {
    // On Windows, a .cmd or .bat file would need a shell to start.
    const path = await which(candidate, { nothrow: true, pathExt: '.exe' });
    if (path) return path;
  }
  return null;
}
