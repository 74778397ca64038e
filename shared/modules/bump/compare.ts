import { unique } from '../../support/collections';
import { folderOf, joinPath } from '../../support/paths';
import { UserError } from '../../support/user-error';
import type { Module } from '../tree/module';
import type { ModuleTree } from '../tree/tree';
import { levels, major, minor, type Level, type Reason } from './level';
import { differencesOf } from './module';
import { compareReadFiles, filePatternsOf, type FilePattern, type ReadFiles } from './read-files';
import { withNewNames } from './renames';

export interface VersionComparison {
  readonly level: Level;
  /** Highest level first. */
  readonly reasons: readonly Reason[];
}

export function moduleAt(tree: ModuleTree, folder: string, which: string): Module {
  const module = tree.at(folder);
  if (!module)
    throw new UserError(`The ${which} version has no .tf file in ${folder === '.' ? 'its folder' : folder}.`);
  return module;
}

/** Those under `modules/` that it does not call. They are released under the same tag, for callers to use. */
function offeredBy(tree: ModuleTree, module: Module): Module[] {
  const called = new Set(tree.below(module));
  return tree.modules.filter(
    (each) => folderOf(each.folder) === joinPath(module.folder, 'modules') && !called.has(each),
  );
}

/** The module, and the local ones that are released with it. */
const releasedWith = (tree: ModuleTree, module: Module): Module[] =>
  unique([module, ...offeredBy(tree, module)].flatMap((each) => [each, ...tree.below(each)]));

/** The templates and other files whose digests `compareModules` needs. */
export const filesToCompare = (tree: ModuleTree, module: Module): FilePattern[] =>
  releasedWith(tree, module).flatMap(filePatternsOf);

const noFiles: ReadFiles = { before: new Map(), after: new Map() };

/** The level by which a module's version must move, with the local modules that it calls or offers. */
export function compareModules(
  old: ModuleTree,
  after: ModuleTree,
  folder = '.',
  files = noFiles,
): VersionComparison {
  const { tree: before, reasons: renames } = withNewNames(
    old,
    after,
    releasedWith(old, moduleAt(old, folder, 'old')),
  );
  const [oldTop, top] = [moduleAt(before, folder, 'old'), moduleAt(after, folder, 'new')];
  const pairs = new Map<string, readonly [Module, Module]>();
  const add = (pair: readonly [Module, Module]): unknown =>
    pairs.set(JSON.stringify(pair.map((each) => each.folder)), pair);
  const found: Reason[][] = [];
  add([oldTop, top]);
  for (const was of offeredBy(before, oldTop)) {
    const now = after.at(was.folder);
    if (now) add([was, now]);
    else found.push([major(`The module in ${was.folder} is removed.`)]);
  }
  found.push(
    offeredBy(after, top).flatMap((now) =>
      before.at(now.folder) ? [] : minor(`The module in ${now.folder} is new.`),
    ),
  );
  for (const [was, now] of pairs.values()) {
    const { reasons, callees } = differencesOf({ tree: before, module: was }, { tree: after, module: now });
    found.push(
      [...(renames.get(was.folder) ?? []), ...reasons, ...compareReadFiles(now, files)].map(
        ({ level, message }) => ({
          level,
          message: now === top ? message : `In ${now.name}: ${message}`,
        }),
      ),
    );
    callees.forEach(add);
  }
  const distinct = [...new Map(found.flat().map((reason) => [reason.message, reason])).values()];
  const reasons = levels.flatMap((level) => distinct.filter((reason) => reason.level === level));
  return { level: reasons[0]?.level ?? 'none', reasons };
}
