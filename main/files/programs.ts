import { delimiter, isAbsolute, join } from 'node:path';
import which from 'which';

/**
 * An installed program, by its name or its full path. A relative entry of PATH, and the working folder that
 * Windows tries first, would find one that came with the repository.
 */
export async function locateProgram(name: string): Promise<string | null> {
  const folders = (process.env.PATH ?? '').replaceAll('"', '').split(delimiter).filter(isAbsolute);
  for (const candidate of isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name))) {
    // On Windows, a .cmd or .bat file would need a shell to start.
    const path = await which(candidate, { nothrow: true, pathExt: '.exe' });
    if (path) return path;
  }
  return null;
}
