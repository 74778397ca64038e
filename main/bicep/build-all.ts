import { folderOf, joinPath } from '../../shared/support/paths';
import { messageOf, UserError } from '../../shared/support/user-error';
import type { Texts } from '../files/module-source';
import { buildBicep, locateBicep } from './build';

/** Puts its template in the place of each Bicep file, or only of that one. A module is read through its caller. */
export async function buildBicepFiles(
  folder: string,
  { files, unreadable }: Texts,
  only?: string,
): Promise<void> {
  const bicep = [...files].filter(
    ([path]) => /\.bicep$/i.test(path) && (only === undefined || path === only),
  );
  if (bicep.length === 0) return;
  const tool = await locateBicep();
  if (!tool) throw new UserError('Bicep is not installed, or not on PATH.');
  const modules = new Set(
    bicep.flatMap(([path, text]) =>
      Array.from(text.matchAll(/^[ \t]*module\s+\w+\s+'([^':]+)'/gm), ([, route = '']) =>
        joinPath(folderOf(path), route),
      ),
    ),
  );
  for (const path of modules) files.delete(path);
  for (const [path] of bicep.filter(([each]) => !modules.has(each))) {
    try {
      files.set(path, await buildBicep(tool, folder, path));
    } catch (error) {
      files.delete(path);
      unreadable.set(path, messageOf(error));
    }
  }
}
