import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { RootInputs } from '../../shared/import/found';
import { ModuleTree, type Source } from '../../shared/module/tree';
import { folderOf } from '../../shared/support/paths';
import { UserError } from '../../shared/support/user-error';
import { readText } from '../workspace/files';

/** From the working folder, as Terraform has it, or else from the source. */
export async function locateVarFile(path: string, base: string): Promise<string> {
  const place = existsSync(path) ? resolve(path) : resolve(base, path);
  if ((await readText(place, path)) === null)
    throw new UserError(`Cannot read ${path}: there is no such file.`);
  return place;
}

/** The nearest root around a var-file that declares something which it sets, below `base`. */
function ownerOf(path: string, tree: ModuleTree, base: string): string | undefined {
  const text = tree.source.files.get(path) ?? '';
  const names = new Set(Array.from(text.matchAll(/([\w-]{1,200})"?[ \t]*[=:]/g), ([, name]) => name));
  const isBelow = (folder: string): boolean =>
    base === '.' ? folder !== '.' : folder.startsWith(`${base}/`);
  for (let folder = folderOf(path); isBelow(folder); folder = folderOf(folder)) {
    const module = tree.at(folder);
    if (module && tree.usesOf(module).length === 0 && module.variables.some(({ name }) => names.has(name)))
      return folder;
  }
  return undefined;
}

/** The flags go on top of what is remembered. `base` is the folder whose roots are all read, if there is one. */
export function inputsFrom(
  remembered: ReadonlyMap<string, RootInputs>,
  flags: RootInputs,
  source: Source,
  base: string | undefined,
): (root: string) => RootInputs {
  // envs/prod/prod.tfvars must not give its dates to envs/dev.
  const owners = new Map<string, string | undefined>();
  if (base !== undefined && flags.varFiles.length > 0) {
    const tree = new ModuleTree(source);
    for (const path of flags.varFiles) owners.set(path, ownerOf(path, tree, base));
  }
  return (root) => {
    const { varFiles = [], values = {} } = remembered.get(root) ?? {};
    const own = flags.varFiles.filter((path) => (owners.get(path) ?? root) === root);
    return { varFiles: [...varFiles, ...own], values: { ...values, ...flags.values } };
  };
}
