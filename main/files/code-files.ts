import { join, posix } from 'node:path';
import { isCodePath } from '../../shared/code/read/files';
import { isCode } from '../../shared/modules/tree/file-names';
import { unique } from '../../shared/support/collections';
import { folderOf } from '../../shared/support/paths';
import { realDisk, type Disk } from './disk';
import { listFiles } from './module-source';

/** The modules that `terraform init` has fetched for a root, if any. */
async function listFetched(folder: string, root: string, disk: Disk): Promise<string[]> {
  const fetched = posix.join(root, '.terraform/modules');
  const isInside = await disk.placeInside(folder, fetched).catch(() => null);
  const paths = isInside
    ? await listFiles(join(folder, fetched), (path) => path === 'modules.json' || isCode(path), disk)
    : [];
  return paths.map((path) => posix.join(fetched, path));
}

/** Every file below a folder that may hold a schedule or an input of one. */
export async function listCodeFiles(
  folder: string,
  disk: Disk = realDisk,
  isWanted = isCodePath,
): Promise<string[]> {
  const paths = await listFiles(folder, isWanted, disk);
  const modules = unique(paths.filter(isCode).map(folderOf));
  const fetched = await Promise.all(modules.map((module) => listFetched(folder, module, disk)));
  return [...paths, ...fetched.flat()];
}
