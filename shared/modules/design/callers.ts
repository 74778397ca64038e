import { groupBy } from '../../support/collections';
import { blocksOf } from '../../syntax/hcl/query';
import type { Block, HclFile } from '../../syntax/hcl/syntax';
import type { TreeEditor } from '../tree/editor';
import type { Module } from '../tree/module';
import { isExternal } from '../tree/tree';

/** Each caller is read afresh, with the labels of its calls of the module. */
export function forEachCaller(
  editor: TreeEditor,
  folder: string,
  change: (caller: Module, labels: readonly string[]) => void,
): void {
  const uses = editor.tree.usesOf(editor.module(folder)).filter(({ caller }) => !isExternal(caller.folder));
  for (const [callerFolder, own] of groupBy(uses, ({ caller }) => caller.folder)) {
    const labels = own.map(({ call }) => call.name);
    change(editor.module(callerFolder), labels);
  }
}

/** Unlike a module's `calls`, this finds those in an override file too. */
export function callsIn(file: HclFile, labels: readonly string[]): Block[] {
  return blocksOf(file, 'module').filter((call) => labels.includes(call.labels[0]?.value ?? ''));
}
