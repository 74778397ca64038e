import { joinPath } from '../../support/paths';
import { UserError } from '../../support/user-error';
import { addItem, removeItem, setArgument } from '../../syntax/hcl/edit';
import { endOfLineAfter, liftedCode, startWithComments } from '../../syntax/hcl/layout';
import { argumentOf, attributeOf } from '../../syntax/hcl/query';
import type { Attribute, Block, HclFile } from '../../syntax/hcl/syntax';
import type { TreeEditor, Operation } from '../tree/editor';
import { named, type Declaration, type Module, type Placed, type Resource } from '../tree/module';

/** A block, or a whole file of values. */
export interface BlockHolder {
  readonly file: HclFile;
  readonly block: Block | HclFile;
}

/** The code of an argument, as it would stand at the margin. */
export function codeIn({ file, block }: BlockHolder, name: string): string | undefined {
  const value = argumentOf(block, name);
  return value && liftedCode(file, value);
}

/** Undefined removes the argument. A new one goes ahead of the first of `later` that is there. */
export function setIn(
  { file, block }: BlockHolder,
  name: string,
  code: string | undefined,
  later: readonly string[] = [],
): Operation {
  const next = block.items.find((item) => later.includes(item.kind === 'block' ? item.type : item.name));
  const edits =
    code !== undefined && next && !attributeOf(block, name)
      ? addItem(file, block, `${name} = ${code}`, next)
      : setArgument(file, block, name, code);
  return (editor) => editor.edit(file, edits);
}

/** `lifecycle` stays the last block. */
export function addTo({ file, block }: Placed, code: string): Operation {
  const lifecycle = block.items.find((item) => item.kind === 'block' && item.type === 'lifecycle');
  return (editor) => editor.edit(file, addItem(file, block, code, lifecycle));
}

export function removeFrom(file: HclFile, item: Attribute | Block): Operation {
  return (editor) => editor.edit(file, removeItem(file, item));
}

/** A file that is new takes the line ends of its neighbours. */
export function appendToFile(editor: TreeEditor, folder: string, fileName: string, code: string): void {
  const path = joinPath(folder, fileName);
  if (editor.textOf(path) !== undefined) {
    const file = editor.file(path);
    return editor.edit(file, addItem(file, file, code));
  }
  const lineEnd = editor.tree.at(folder)?.files[0]?.text.match(/\r?\n/)?.[0] ?? '\n';
  editor.write(path, `${code.trimEnd()}\n`.replaceAll('\n', lineEnd));
}

/** The comments directly above it, and after its closing brace, go with it. */
export function moveToFile(
  editor: TreeEditor,
  folder: string,
  fileName: string,
  { file, block }: Placed,
): void {
  const range = { start: startWithComments(file, block), end: endOfLineAfter(file, block.end) ?? block.end };
  appendToFile(editor, folder, fileName, liftedCode(file, range).trimStart());
  editor.edit(file, removeItem(file, block, true));
}

export function declared<T extends Declaration>(declarations: readonly T[], name: string): T {
  const found = named(declarations, name);
  if (!found) throw new UserError(`${name} is no longer in the module.`);
  return found;
}

export function resourceAt(module: Module, address: string): Resource {
  const found = module.resources.find((resource) => resource.address === address);
  if (!found) throw new UserError(`${address} is no longer in the module.`);
  return found;
}
