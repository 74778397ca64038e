import type { TextEdit } from '../../syntax/hcl/edit';
import { argumentOf, entryOf, plainText } from '../../syntax/hcl/query';
import { asTraversal, keysOf } from '../../syntax/hcl/references';
import type { Block, Expression } from '../../syntax/hcl/syntax';
import type { TreeEditor, Operation } from '../tree/editor';
import { named } from '../tree/module';
import { declared } from './blocks';
import { callsIn, forEachCaller } from './callers';
import { requireName } from './code';
import { companionFilesOf, testedVariables } from './companions';
import { renamedKeys, renamedReads } from './parts';
import { requireComplete } from './uses';
import { eachItem } from './validation';

/** In a type, and in the `optional()` defaults on the way. */
function renamedInType(type: Expression | undefined, path: readonly string[], to: string): TextEdit[] {
  const [step = '', ...rest] = path;
  if (type?.kind !== 'call') return [];
  const [inner, fallback] = type.args;
  if (type.name === 'optional')
    return [...renamedInType(inner, path, to), ...renamedKeys(fallback, path, to)];
  if (step === eachItem) return renamedInType(inner, rest, to);
  if (rest.length > 0) return renamedInType(entryOf(inner, step)?.value, rest, to);
  requireName(to, inner?.kind === 'object' ? inner.entries.flatMap(({ key }) => plainText(key) ?? []) : []);
  return renamedKeys(inner, path, to);
}

function rename(
  editor: TreeEditor,
  folder: string,
  name: string,
  path: readonly string[],
  to: string,
  seen: readonly string[],
): void {
  const module = editor.module(folder);
  requireComplete(module);
  const variable = declared(module.variables, name);
  const own = [
    ...renamedInType(argumentOf(variable.block, 'type'), path, to),
    ...renamedKeys(argumentOf(variable.block, 'default'), path, to),
  ];
  const { tree } = editor;
  const keepsOldName = ({ labels }: Block): boolean => {
    const call = named(module.calls, labels[0]?.value ?? '');
    const callee = call && tree.calleeOf(call);
    if (!callee) return true;
    return !seen.includes(callee.folder) && callee.files.some(({ text }) => text.includes(path.at(-1) ?? ''));
  };
  for (const file of module.files)
    editor.edit(file, [
      ...(file === variable.file ? own : []),
      ...renamedReads(module, file, ['var', name, ...path], to, keepsOldName),
    ]);
  for (const file of ['.tfvars', '.tftest.hcl'].flatMap((ending) => companionFilesOf(editor, folder, ending)))
    editor.edit(
      file,
      [file, ...testedVariables(file)].flatMap((holder) => renamedKeys(argumentOf(holder, name), path, to)),
    );
  editor.renamed.push({ folder, path: [name, ...path], to });
  forEachCaller(editor, folder, (caller, calls) => {
    const passed = new Set<string>();
    for (const file of caller.files) {
      const values = callsIn(file, calls).flatMap((call) => argumentOf(call, name) ?? []);
      for (const [root, theirs, more] of values.map((value) => keysOf(asTraversal(value))))
        if (root === 'var' && more === undefined) passed.add(String(theirs));
      editor.edit(
        file,
        values.flatMap((value) => renamedKeys(value, path, to)),
      );
    }
    // A variable that is passed on whole must have the new shape too.
    for (const theirs of passed)
      if (named(caller.variables, theirs) && !seen.includes(caller.folder))
        rename(editor, caller.folder, theirs, path, to, [...seen, folder]);
  });
}

/** Renames an attribute of a variable's type, with its uses and the values that are written out for it. */
export function renameAttribute(
  folder: string,
  name: string,
  path: readonly string[],
  to: string,
): Operation {
  return (editor) => rename(editor, folder, name, path, to, [folder]);
}
