import { basename, posix } from 'node:path';
import { isCode } from '../../shared/modules/tree/file-names';
import { ModuleTree, type Source } from '../../shared/modules/tree/tree';
import { unique } from '../../shared/support/collections';
import { limits, pastLimit } from '../../shared/support/limits';
import { folderOf } from '../../shared/support/paths';
import { messageOf, UserError } from '../../shared/support/user-error';
import { locatorIn, reachOf, type Locate } from './allowed-folders';
import { realDisk, type Disk } from './disk';
import { listModuleFiles, noTexts, readInto, type Texts } from './module-source';

/** The Terraform files of a folder that no walk has listed. Through links, one folder can have endless names. */
async function listCalled(folder: string, locate: Locate, disk: Disk): Promise<string[]> {
  const place = await locate(folder);
  for (let outer = folder; !['.', '..'].includes(basename(outer));) {
    outer = folderOf(outer);
    if ((await Promise.resolve(locate(outer)).catch(() => null)) === place)
      throw new UserError(`${folder} is a link to a folder around it, which is a loop, so it is not read.`);
  }
  const names = (await disk.entriesOf(place)).map(({ name }) => name);
  return names.filter(isCode).map((name) => posix.join(folder, name));
}

/** Tells only who calls whom. A file that can hold no call is not parsed. */
function treeOfCalls(source: Source, passedOver: ReadonlySet<string>, previous?: ModuleTree): ModuleTree {
  const texts = Array.from(
    source.files,
    ([path, text]) => [path, !passedOver.has(folderOf(path)) && text.includes('module') ? text : ''] as const,
  );
  return new ModuleTree({ ...source, files: new Map(texts) }, previous);
}

/** Adds the local modules that are called and not read yet, and gives their calls. `warn` hears why one is refused. */
export async function readCalledModules(
  source: Source & Texts,
  locate: Locate,
  warn: (message: string) => void,
  disk: Disk = realDisk,
  /** Folders that are known to call nothing which is not read. */
  passedOver: ReadonlySet<string> = new Set(),
): Promise<ModuleTree> {
  let tree = treeOfCalls(source, passedOver);
  const seen = new Set(tree.modules.map(({ folder }) => folder));
  const listedCount = seen.size;
  for (let callers = [...seen]; callers.length > 0;) {
    const called = callers
      .flatMap((folder) => tree.at(folder)?.calls ?? [])
      .flatMap(({ address }) => (address.kind === 'local' ? address.folder : []));
    callers = unique(called).filter((folder) => !seen.has(folder));
    const paths: string[] = [];
    for (const folder of callers) {
      if (seen.add(folder).size - listedCount > limits.listed)
        throw new UserError(pastLimit(limits.listed, 'modules that are called from elsewhere'));
      try {
        if (!tree.at(folder)) paths.push(...(await listCalled(folder, locate, disk)));
      } catch (error) {
        warn(messageOf(error));
      }
    }
    await readInto(source, paths, locate, disk);
    if (paths.length > 0) tree = treeOfCalls(source, passedOver, tree);
  }
  return tree;
}

/** For the command line, which also reads the modules that are called from beside the folder. */
export async function readModuleTree(
  folder: string,
  allowed: readonly string[] = [],
  warn: (message: string) => void = () => undefined,
): Promise<ModuleTree> {
  const source = { name: basename(folder), ...noTexts() };
  const locate = locatorIn(reachOf(folder, allowed), folder);
  await readInto(source, await listModuleFiles(folder), locate);
  return new ModuleTree(source, await readCalledModules(source, locate, warn));
}
