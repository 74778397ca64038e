import { folderOf } from '../../support/paths';
import { blocksOf } from '../../syntax/hcl/query';
import type { Block, HclFile } from '../../syntax/hcl/syntax';
import type { TreeEditor } from '../tree/editor';
import type { Module } from '../tree/module';
import { isExternal, type ModuleTree } from '../tree/tree';

// A module's companions are its tests and its files of values.

/** The module that a companion is for: the nearest one at or above it. */
export function companionOwnerOf(tree: ModuleTree, path: string): Module | undefined {
  const folder = folderOf(path);
  return tree.at(folder) ?? (folder === '.' ? undefined : companionOwnerOf(tree, folder));
}

export function companionsOf(tree: ModuleTree, module: Module, ending: string): string[] {
  return [...tree.source.files.keys()]
    .filter(
      (path) =>
        path.replace('.tofutest.', '.tftest.').endsWith(ending) &&
        !isExternal(path) &&
        companionOwnerOf(tree, path) === module,
    )
    .sort();
}

export function companionFilesOf(editor: TreeEditor, folder: string, ending: string): HclFile[] {
  return companionsOf(editor.tree, editor.module(folder), ending).map((path) => editor.file(path));
}

/** A run that names another module tests that one. */
export function testedVariables(file: HclFile): Block[] {
  const runs = blocksOf(file, 'run').filter((run) => blocksOf(run, 'module').length === 0);
  return [file, ...runs].flatMap((container) => blocksOf(container, 'variables'));
}
