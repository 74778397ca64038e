import { varFileAt } from '../code/read/environments/var-files';
import { snapshotOf } from '../code/read/files';
import type { RootChoices } from '../code/resource-instance';
import { ModuleTree, type Source } from '../modules/tree/tree';
import { folderOf } from '../support/paths';
import type { ChosenInputs } from './contents';

const variablesIn = (path: string, source: Source): ReadonlyMap<string, unknown> =>
  varFileAt(snapshotOf(source), path).values;

/** The nearest root around a var-file that declares something which it sets, below `base`. */
function ownerOf(path: string, tree: ModuleTree, base: string): string | undefined {
  const names = variablesIn(path, tree.source);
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
  remembered: ReadonlyMap<string, RootChoices>,
  flags: ChosenInputs,
  source: Source,
  base: string | undefined,
): (root: string) => RootChoices {
  // envs/prod/prod.tfvars must not give its dates to envs/dev.
  const owners = new Map<string, string | undefined>();
  if (base !== undefined && flags.varFiles.length > 0) {
    const tree = new ModuleTree(source);
    for (const path of flags.varFiles) owners.set(path, ownerOf(path, tree, base));
  }
  const names = flags.varFiles.map((path) => variablesIn(path, source));
  return (root) => {
    const { varFiles = [], values = {}, environments } = remembered.get(root) ?? {};
    const isOwn = (path: string): boolean => (owners.get(path) ?? root) === root;
    const isTemplate = source.files.has(root);
    // In Terraform the last flag wins, of whichever kind.
    const isSetLater = (name: string): boolean =>
      flags.varFiles.some(
        (path, index) =>
          index >= (flags.filesBefore?.get(name) ?? 0) && isOwn(path) && names[index]?.has(name),
      );
    const given = Object.entries({ ...values, ...flags.values });
    return {
      environments,
      varFiles: [...varFiles, ...flags.varFiles.filter(isOwn)],
      values: Object.fromEntries(given.filter(([name]) => isTemplate || !isSetLater(name))),
    };
  };
}
