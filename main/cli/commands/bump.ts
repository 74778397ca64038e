import { realpath, stat } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { Command } from 'commander';
import { compareModules, type VersionComparison } from '../../../shared/modules/bump/compare';
import { nextTag, wrappersToFollow } from '../../../shared/modules/bump/follow';
import { releaseOf } from '../../../shared/modules/bump/tags';
import { ModuleTree } from '../../../shared/modules/tree/tree';
import { joinPath } from '../../../shared/support/paths';
import { messageOf, UserError } from '../../../shared/support/user-error';
import { readModuleTree } from '../../files/called-modules';
import { listTags, readSourceAtTag } from '../../files/git';
import { readModuleSource } from '../../files/module-source';
import { repositoryOf } from '../../files/repository';
import { addCommand, addReachOption, type ReachOptions } from '../options';
import { print, printError, printJson, table } from '../terminal';

const isFolder = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => null))?.isDirectory() ?? false;

interface BumpOptions extends ReachOptions {
  readonly json?: boolean;
}

/** A folder that holds the module and its neighbours. */
interface Surroundings {
  readonly top: string;
  readonly tree: ModuleTree;
  /** The module's, from the top. */
  readonly folder: string;
}

async function readAround(path: string, top: string): Promise<Surroundings> {
  return { top, tree: new ModuleTree(await readModuleSource(top)), folder: joinPath(relative(top, path)) };
}

/** The whole repository is read, because the module may call others as `../brick`. */
async function compareWithTag(tag: string, path: string, repository: string): Promise<VersionComparison> {
  const wide = await readAround(path, repository);
  const { top, tree, folder } = wide.tree.at(wide.folder) ? wide : await readAround(path, path);
  return compareModules(new ModuleTree(await readSourceAtTag(top, tag)), tree, folder);
}

/** A module that is a repository of its own has its Wrappers beside it. */
async function findWrappers(
  path: string,
  repository: string | undefined,
  oldPath: string | undefined,
): Promise<{ folder: string; why: string }[]> {
  const { top, tree, folder } = await readAround(
    path,
    repository && relative(repository, path) ? repository : dirname(path),
  );
  const module = tree.at(folder);
  return (module ? wrappersToFollow(tree, module) : [])
    .filter((wrapper) => join(top, wrapper.folder) !== oldPath)
    .map((wrapper) => ({ ...wrapper, folder: joinPath(relative('.', join(top, wrapper.folder))) }));
}

async function bump(old: string, current: string, { json, allow }: BumpOptions): Promise<void> {
  if (!(await isFolder(current))) throw new UserError(`Cannot read ${current}: there is no such folder.`);
  const path = await realpath(current);
  const tags = await listTags(path);
  const repository = repositoryOf(path);
  const oldPath = (await isFolder(old)) ? await realpath(old) : undefined;
  if (!oldPath && !tags.includes(old))
    throw new UserError(`${old} is neither a folder nor a Git tag of ${current}.`);
  const { level, reasons } = oldPath
    ? compareModules(
        await readModuleTree(oldPath, allow, printError),
        await readModuleTree(path, allow, printError),
      )
    : await compareWithTag(old, path, repository ?? path);

  // A repository of many modules has a line of tags for each.
  const prefix = oldPath ? undefined : releaseOf(old)?.prefix;
  const tag = nextTag(
    tags.filter((each) => prefix === undefined || releaseOf(each)?.prefix === prefix),
    level,
  );
  const wrappers =
    level === 'none'
      ? []
      : await findWrappers(path, repository, oldPath).catch((error: unknown) => {
          printError(`No Wrappers were looked for. ${messageOf(error)}`);
          return [];
        });

  if (json)
    return printJson({
      level,
      reasons: reasons.map(({ message }) => message),
      details: reasons,
      nextTag: tag,
      wrappers,
    });
  const sections = [
    tag ? `${level}: the next tag is ${tag}` : 'none: nothing needs a release',
    table(
      reasons.map((reason) => [reason.level === 'none' ? 'note' : reason.level, reason.message]),
      '  ',
    ),
    wrappers.length > 0 &&
      `These follow with a ${level} release:\n${table(
        wrappers.map(({ folder, why }) => [folder, why]),
        '  ',
      )}`,
  ];
  print(sections.filter(Boolean).join('\n\n'));
}

export function addBump(program: Command): void {
  addReachOption(
    addCommand(
      program,
      'bump <old> <new>',
      "say how far a module's version must move since a folder or Git tag",
      'bump v1.4.0 .',
    ),
  )
    .option('--json', 'print JSON')
    .action(bump);
}
