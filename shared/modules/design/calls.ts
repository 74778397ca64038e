import { UserError } from '../../support/user-error';
import { endOfLineAfter, indentAt, indented } from '../../syntax/hcl/layout';
import { attributes, block, comment } from '../../syntax/hcl/nodes';
import { readAddress } from '../tree/address';
import type { Operation } from '../tree/editor';
import { inputsOf, type Module, type ModuleCall } from '../tree/module';
import { fileNames } from '../tree/principles';
import { appendToFile, setIn } from './blocks';
import { namesOf, printBlocks, requireName } from './code';
import { companionOwnerOf } from './companions';
import { requireUsablePath } from './create';

export interface CallPlan {
  readonly label: string;
  readonly source: string;
  /** For a registry module. */
  readonly version?: string | undefined;
}

/** A `module` block with no inputs yet. */
export function addCall(folder: string, { label, source, version }: CallPlan): Operation {
  return (editor) => {
    requireUsablePath(folder);
    const caller = editor.tree.at(folder);
    requireName(label, namesOf(caller?.calls ?? []));
    const address = readAddress(source, version ?? null, folder);
    const callee = address.kind === 'local' ? editor.tree.at(address.folder) : undefined;
    if (caller && callee && (callee === caller || editor.tree.below(callee).includes(caller)))
      throw new UserError(`${caller.name} would call itself.`);
    appendToFile(
      editor,
      folder,
      fileNames.main,
      printBlocks(block('module', [label], attributes({ source, version }))),
    );
  };
}

/** The first input is set apart from the source. */
export function setInput(call: ModuleCall, name: string, code: string | undefined): Operation {
  const last = call.block.items.at(-1);
  const lineEnd = last && endOfLineAfter(call.file, last.end);
  if (code === undefined || lineEnd === undefined || inputsOf(call).length > 0)
    return setIn(call, name, code);
  const indent = indentAt(call.file, last?.start ?? 0);
  return (editor) =>
    editor.edit(call.file, [
      { start: lineEnd, end: lineEnd, text: `\n${indent}${name} = ${indented(code, indent)}\n` },
    ]);
}

/** A Git address as it is copied from a browser or `git clone`, or a registry address, with its tag. */
export function pinnedCall(typedAddress: string, typedTag: string): Omit<CallPlan, 'label'> {
  const [, written = '', query = ''] = /^([^?]*)\??(.*)/.exec(typedAddress.trim()) ?? [];
  const parameters = query.split('&').filter(Boolean);
  const tag =
    typedTag.trim() || parameters.find((each) => each.startsWith('ref='))?.slice('ref='.length) || '';
  if (!/^([\w./-]*[/-])?v?\d+\.\d+\.\d+(-[\w.-]+)?$/.test(tag))
    throw new UserError('Pin the Brick to a version tag, such as v1.2.0.');
  const source = /^(https?|ssh):\/\//.test(written) ? `git::${written}` : written;
  if (readAddress(source, null, '.').kind === 'registry') return { source, version: tag.replace(/^v/, '') };
  return {
    source: `${source}?${[...parameters.filter((each) => !each.startsWith('ref=')), `ref=${tag}`].join('&')}`,
  };
}

export function addValuesFile(module: Module, path: string): Operation {
  return (editor) => {
    requireUsablePath(path);
    if (companionOwnerOf(editor.tree, path) !== module)
      throw new UserError(
        `${path} is not in the folder of ${module.name}, so Terraform would not use it for that module.`,
      );
    if (editor.textOf(path) !== undefined) throw new UserError(`${path} exists already.`);
    editor.write(path, `${printBlocks(comment(`Values for ${module.name}.`))}\n`);
  };
}
