import { basename, relative, resolve } from 'node:path';
import type { UntouchedExport } from '../../shared/code/read/read-roots';
import { isCode } from '../../shared/modules/tree/file-names';
import { type Source } from '../../shared/modules/tree/tree';
import { UserError } from '../../shared/support/user-error';
import { locatorIn, reachOf, type Locate } from '../files/allowed-folders';
import { readCalledModules } from '../files/called-modules';
import { listCodeFiles } from '../files/code-files';
import { isInside, withForwardSlashes } from '../files/confine';
import { realDisk, type Disk } from '../files/disk';
import { noTexts, readInto, type Texts } from '../files/module-source';
import { foldersAround } from '../files/repository';
import { untouchedExportIn } from '../files/untouched-export';
import { listVarFilesAround } from '../files/var-files-around';
import { printError } from './terminal';

export interface SourceOnDisk {
  /** The folder that the source's paths start from. It holds all that was read. */
  readonly folder: string;
  readonly source: Source & Texts;
  readonly locate: Locate;
  readonly untouched: UntouchedExport;
}

export const pathFrom = (folder: string, path: string): string =>
  withForwardSlashes(relative(folder, path)) || '.';

/**
 * Reads `base`, the modules that it calls and the var-files beside it within `reach`, and the files that the user
 * named. The export of the project `projectName` is not parsed while it is as it was written.
 */
export async function readSource(
  base: string,
  named: readonly string[],
  disk: Disk,
  reach: readonly string[] = reachOf(base),
  projectName?: string,
): Promise<SourceOnDisk> {
  const texts = { name: '', ...noTexts() };
  const locate = locatorIn(reach, base, disk);
  const own = await listCodeFiles(base, disk);
  const isRoot = own.some((path) => isCode(path) && !path.includes('/'));
  await readInto(
    texts,
    [...own, ...(isRoot ? await listVarFilesAround(base, reach, disk) : [])],
    locate,
    disk,
  );
  // A copy, because what is derived from a source is kept, and this one is still being filled.
  const { roots, modules } =
    projectName === undefined ? { roots: [], modules: [] } : untouchedExportIn({ ...texts }, projectName);
  await readCalledModules(texts, locate, printError, disk, new Set([...roots, ...modules]));
  // A var-file that a revision lacks, such as one that a pipeline writes, is read as it is today.
  for (const path of named)
    await readInto(texts, [pathFrom(base, path)], () => path, (await disk.kindAt(path)) ? disk : realDisk);

  const folder = foldersAround(base).find((each) =>
    [...reach, ...named].every((path) => isInside(each, path)),
  );
  if (folder === undefined)
    throw new UserError('The source, its var-files and the allowed folders must be on one drive.');
  const fromFolder = (path: string): string => pathFrom(folder, resolve(base, path));
  const rebased = (map: Map<string, string>): Map<string, string> =>
    new Map(Array.from(map, ([path, text]) => [fromFolder(path), text]));
  const source = {
    name: basename(folder),
    files: rebased(texts.files),
    unreadable: rebased(texts.unreadable),
  };
  const untouched = { roots: roots.map(fromFolder), modules: modules.map(fromFolder) };
  return { folder, source, locate: locatorIn(reach, folder, disk), untouched };
}
