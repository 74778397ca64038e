import { groupBy } from '../../../support/collections';
import { folderOf, lastPartOf } from '../../../support/paths';
import { plainText } from '../../../syntax/hcl/query';
import { FileMemo } from '../file-memo';
import type { Snapshot } from '../files';
import type { Configuration } from '../terraform/configuration';
import { Documents } from '../terraform/documents';
import { argumentsIn } from '../terraform/section';
import { automaticAmong } from '../terraform/variables';
import { stagesIn } from './names';

// Which var-files are meant for which Terraform root.

export interface VarFile {
  readonly path: string;
  /** The variables that it sets, each with its text if that is a plain string. */
  readonly values: ReadonlyMap<string, string | undefined>;
  /** It may set more than could be read. */
  readonly isBroken: boolean;
}

const varFiles = new FileMemo<VarFile>();

export function varFileAt(snapshot: Snapshot, path: string): VarFile {
  return varFiles.get(snapshot, path, (files) => {
    const file = new Documents(files).at(path);
    const set = file ? argumentsIn(file, file) : [];
    const values = new Map(Array.from(set, ([name, { attribute }]) => [name, plainText(attribute.value)]));
    return { path, values, isBroken: !file || file.problems.length > 0 };
  });
}

export const declares = ({ declared }: Configuration, name: string): boolean => declared.has(`var.${name}`);

const isBelow = (path: string, folder: string): boolean => folder === '.' || path.startsWith(`${folder}/`);

/** `envs/dev.tfvars` is for the root `envs/dev`, and not for `envs/prod` beside it. */
function meantAmong(roots: readonly Configuration[], path: string, above: string): Configuration[] {
  const route = above === '.' ? path : path.slice(above.length + 1);
  const parts = route.replace(/\.tfvars(\.json)?$/, '').split(/[/.]/);
  const named = roots.filter(({ folder }) => parts.includes(lastPartOf(folder)));
  if (named.length > 0) return named;
  const stages = stagesIn(route);
  return roots.filter(({ folder }) => {
    const own = stagesIn(above === '.' ? folder : folder.slice(above.length));
    return own.length === 0 || stages.length === 0 || own.some((each) => stages.includes(each));
  });
}

/**
 * By root. A file belongs to the root that it lies in. From a folder without code, it is also for the roots
 * beside that folder which take some of its variables, or else for the nearest which take them all.
 */
export function varFilesByRoot(snapshot: Snapshot, roots: readonly Configuration[]): Map<string, VarFile[]> {
  const { code, varFiles: byFolder } = snapshot.listing;
  const byPath = new Map(roots.map((root) => [root.folder, root]));
  const byParent = groupBy(byFolder.size > 0 ? roots : [], ({ folder }) => folderOf(folder));

  const ownersOf = ({ path, values, isBroken }: VarFile): Configuration[] => {
    const names = [...values.keys()];
    const takesSome = (root: Configuration): boolean =>
      isBroken || names.some((name) => declares(root, name));
    const takesAll = (root: Configuration): boolean =>
      names.length > 0 && names.every((name) => declares(root, name));
    let near: Configuration[] = [];
    for (let folder = folderOf(path); ; folder = folderOf(folder)) {
      if (code.has(folder)) return [...near, byPath.get(folder) ?? []].flat();
      if (near.length === 0) near = meantAmong((byParent.get(folder) ?? []).filter(takesSome), path, folder);
      if (near.length === 0)
        near = meantAmong(
          roots.filter((root) => isBelow(root.folder, folder) && takesAll(root)),
          path,
          folder,
        );
      if (folder === folderOf(folder)) return near;
    }
  };

  const found = new Map<string, VarFile[]>(roots.map(({ folder }) => [folder, []]));
  for (const [folder, paths] of byFolder) {
    const automatic = code.has(folder) ? automaticAmong(paths) : [];
    for (const path of paths.filter((each) => !automatic.includes(each))) {
      const file = varFileAt(snapshot, path);
      for (const root of ownersOf(file)) found.get(root.folder)?.push(file);
    }
  }
  return found;
}
