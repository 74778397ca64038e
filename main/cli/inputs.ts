import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { RootInputs } from '../../shared/import/found';
import type { Source } from '../../shared/module/tree';
import type { ProjectFile } from '../../shared/project/schema';
import { folderOf, joinPath } from '../../shared/support/paths';
import { UserError } from '../../shared/support/user-error';
import { readText } from '../workspace/files';

/** From the working folder, as Terraform has it, or else from the source. */
export async function locateVarFile(path: string, base: string): Promise<string> {
  const place = existsSync(path) ? resolve(path) : resolve(base, path);
  if ((await readText(place, path)) === null)
    throw new UserError(`Cannot read ${path}: there is no such file.`);
  return place;
}

/** What a project file in the folder `home` remembers for each root. All paths are from the top of the source. */
export function rememberedInputs({ roots = {} }: ProjectFile, home: string): Map<string, RootInputs> {
  return new Map(
    Object.entries(roots).map(([root, { varFiles = [], values = {} }]) => [
      joinPath(home, root),
      { varFiles: varFiles.map((path) => joinPath(home, path)), values },
    ]),
  );
}

/** The flags go on top of what is remembered. */
export function inputsFrom(
  remembered: ReadonlyMap<string, RootInputs>,
  flags: RootInputs,
  { files }: Source,
  base: string,
): (root: string) => RootInputs {
  const modules = new Set([...files.keys()].filter((path) => /\.tf(\.json)?$/.test(path)).map(folderOf));
  // envs/prod/prod.tfvars must not give its dates to envs/dev.
  const ownerOf = (path: string): string | undefined => {
    const folder = folderOf(path);
    if (base !== '.' ? !folder.startsWith(`${base}/`) : folder === '.') return undefined;
    return modules.has(folder) ? folder : ownerOf(folder);
  };
  return (root) => {
    const { varFiles = [], values = {} } = remembered.get(root) ?? {};
    const own = flags.varFiles.filter((path) => !modules.has(root) || (ownerOf(path) ?? root) === root);
    return { varFiles: [...varFiles, ...own], values: { ...values, ...flags.values } };
  };
}
