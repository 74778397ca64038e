import { basename, relative, resolve } from 'node:path';
import type { Source } from '../../shared/modules/tree/tree';
import { UserError } from '../../shared/support/user-error';
import { locatorIn, reachOf, type Locate } from '../files/allowed-folders';
import { readCalledModules } from '../files/called-modules';
import { listCodeFiles } from '../files/code-files';
import { isInside, withForwardSlashes } from '../files/confine';
import { realDisk, type Disk } from '../files/disk';
import { noTexts, readInto, type Texts } from '../files/module-source';
import { foldersAround } from '../files/repository';
import { printError } from './terminal';

export interface SourceOnDisk {
  /** The folder that the source's paths start from. It holds all that was read. */
  readonly folder: string;
  readonly source: Source & Texts;
  readonly locate: Locate;
}

export const pathFrom = (folder: string, path: string): string =>
  withForwardSlashes(relative(folder, path)) || '.';

/** Reads `base`, the modules that it calls within `reach`, and the files that the user named. */
export async function readSource(
  base: string,
  named: readonly string[],
  disk: Disk,
  reach: readonly string[] = reachOf(base),
): Promise<SourceOnDisk> {
  const texts = { name: '', ...noTexts() };
  const locate = locatorIn(reach, base, disk);
  await readInto(texts, await listCodeFiles(base, disk), locate, disk);
  await readCalledModules(texts, locate, printError, disk);
  // A var-file that a revision lacks, such as one that a pipeline writes, is read as it is today.
  for (const path of named)
    await readInto(texts, [pathFrom(base, path)], () => path, (await disk.kindAt(path)) ? disk : realDisk);

  const folder = foldersAround(base).find((each) =>
    [...reach, ...named].every((path) => isInside(each, path)),
  );
  if (folder === undefined)
    throw new UserError('The source, its var-files and the allowed folders must be on one drive.');
  const rebased = (map: Map<string, string>): Map<string, string> =>
    new Map(Array.from(map, ([path, text]) => [pathFrom(folder, resolve(base, path)), text]));
  const source = {
    name: basename(folder),
    files: rebased(texts.files),
    unreadable: rebased(texts.unreadable),
  };
  return { folder, source, locate: locatorIn(reach, folder, disk) };
}
