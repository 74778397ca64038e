import { realpath, stat } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { Command } from 'commander';
import { compareModules, filesToCompare, moduleAt } from '../../../shared/modules/bump/compare';
import { nextTag, wrappersToFollow } from '../../../shared/modules/bump/follow';
import {
  lineFrom,
  otherOwnerOf,
  releaseLineOf,
  type ReleaseLine,
} from '../../../shared/modules/bump/release-line';
import type { Module } from '../../../shared/modules/tree/module';
import { ModuleTree } from '../../../shared/modules/tree/tree';
import { joinPath } from '../../../shared/support/paths';
import { messageOf, UserError } from '../../../shared/support/user-error';
import { readModuleTree } from '../../files/called-modules';
import { readDigests } from '../../files/digests';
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
async function readRepository(path: string, repository: string): Promise<Surroundings> {
  const wide = await readAround(path, repository);
  return wide.tree.at(wide.folder) ? wide : readAround(path, path);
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

/** The tag that was given, or else the module's latest. Another module's would hide changes. */
function tagToCompare(
  given: string | undefined,
  { latest, firstTag }: ReleaseLine,
  { tree }: Surroundings,
  module: Module,
): string {
  const tag = given ?? latest;
  if (tag === undefined)
    throw new UserError(
      `No Git tag was found for ${module.name}. Tag its first release as ${firstTag}, or name an earlier tag or folder before it.`,
    );
  const other = otherOwnerOf(tag, tree, module);
  if (other)
    throw new UserError(
      `${tag} is a release of ${other.name}, not of ${module.name}. ${latest ? `Compare with ${latest}.` : `The first tag of ${module.name} would be ${firstTag}.`}`,
    );
  return tag;
}

async function bump(first: string, second: string | undefined, { json, allow }: BumpOptions): Promise<void> {
  const [old, current] = second === undefined ? [undefined, first] : [first, second];
  if (!(await isFolder(current))) throw new UserError(`Cannot read ${current}: there is no such folder.`);
  const path = await realpath(current);
  const tags = await listTags(path);
  const repository = repositoryOf(path);
  const oldPath = old !== undefined && (await isFolder(old)) ? await realpath(old) : undefined;
  if (old !== undefined && !oldPath && !tags.includes(old))
    throw new UserError(`${old} is neither a folder nor a Git tag of ${current}.`);
  const around = oldPath
    ? { top: path, tree: await readModuleTree(path, allow, printError), folder: '.' }
    : await readRepository(path, repository ?? path);
  const { top, tree, folder } = around;
  const module = moduleAt(tree, folder, 'new');
  const line = releaseLineOf(tags, tree, module);
  const since = oldPath ? undefined : tagToCompare(old, line, around, module);
  const before = since
    ? new ModuleTree(await readSourceAtTag(top, since))
    : await readModuleTree(oldPath ?? path, allow, printError);
  const patterns = filesToCompare(tree, module);
  const { level, reasons } = compareModules(before, tree, folder, {
    before: await readDigests(oldPath ?? top, since ?? null, patterns),
    after: await readDigests(top, null, patterns),
  });
  const tag = nextTag(lineFrom(since, tags, line), level, line.firstTag);
  const wrappers =
    level === 'none'
      ? []
      : await findWrappers(path, repository, oldPath).catch((error: unknown) => {
          printError(`The modules that use it could not be listed. ${messageOf(error)}`);
          return [];
        });

  if (json)
    return printJson({
      level,
      reasons: reasons.map(({ message }) => message),
      details: reasons,
      comparedWith: since ?? old,
      nextTag: tag,
      wrappers,
    });
  const sections = [
    tag ? `${level}: the next tag is ${tag}` : 'none: nothing needs a release',
    old === undefined && `Compared with ${since}.`,
    table(
      reasons.map((reason) => [reason.level === 'none' ? 'note' : reason.level, reason.message]),
      '  ',
    ),
    wrappers.length > 0 &&
      `These modules use it, so they need a ${level} release too:\n${table(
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
      'bump <folder> [new]',
      'say whether a module needs a major, minor or patch release',
      'bump modules/vnet\n  patchwindow bump vnet/v1.4.0 modules/vnet',
    ),
  )
    .usage('[options] [old] <new>')
    .addHelpText(
      'after',
      "\n<new> is the module's folder. [old] is a Git tag or a folder with the earlier version.\nWithout it, the module's latest tag is used.",
    )
    .option('--json', 'print JSON')
    .action(bump);
}
