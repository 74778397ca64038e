import { basename, dirname, join, posix } from 'node:path';
import { isVarFile } from '../../shared/code/read/files';
import { isCode } from '../../shared/modules/tree/file-names';
import { isSkipped } from '../../shared/modules/tree/tree';
import { isInside } from './confine';
import type { Disk } from './disk';

/** Enough for `config/prod/eu/terraform.tfvars`. */
const deepest = 3;

async function listBelow(
  base: string,
  folder: string,
  depth: number,
  except: string,
  disk: Disk,
): Promise<string[]> {
  const entries = await disk.entriesOf(join(base, folder));
  const files = entries.filter(({ isFolder }) => !isFolder).map(({ name }) => name);
  // The var-files in and below another root are its own.
  if (files.some(isCode)) return [];
  const folders = entries.filter(({ isFolder, name }) => isFolder && name !== except && !isSkipped(name));
  const inner = await Promise.all(
    (depth < deepest ? folders : []).map(({ name }) =>
      listBelow(base, posix.join(folder, name), depth + 1, '', disk),
    ),
  );
  return [...files.filter(isVarFile).map((name) => posix.join(folder, name)), ...inner.flat()];
}

/** The var-files in the folders without code beside a root, such as `../config/prod.tfvars`, within `reach`. */
export async function listVarFilesAround(
  root: string,
  reach: readonly string[],
  disk: Disk,
): Promise<string[]> {
  const parent = dirname(root);
  if (parent === root || !reach.some((folder) => isInside(folder, parent))) return [];
  return (await listBelow(root, '..', 0, basename(root), disk)).sort();
}
