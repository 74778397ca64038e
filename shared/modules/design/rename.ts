import type { TextEdit } from '../../syntax/hcl/edit';
import { quote } from '../../syntax/hcl/print';
import { attributeOf, blocksOf, codeOf } from '../../syntax/hcl/query';
import type { TraversalStep } from '../../syntax/hcl/references';
import type { Container, HclFile } from '../../syntax/hcl/syntax';
import type { TreeEditor, Operation } from '../tree/editor';
import { isRepeated, named, type Module } from '../tree/module';
import { isCommonVariable } from '../tree/principles';
import { declared } from './blocks';
import { callsIn, forEachCaller } from './callers';
import { namesOf, requireName } from './code';
import { companionFilesOf, testedVariables } from './companions';
import { copyPassedBy, labelledName } from './copies';
import { renamedReads } from './parts';
import { mentionsIn, requireComplete } from './uses';
import { eachItem } from './validation';
import { requireVariableName } from './variables';

/** A step is `.name` or `["name"]`. */
function renamedStep(file: HclFile, step: TraversalStep | undefined, to: string): TextEdit[] {
  return step
    ? [{ start: step.start, end: step.end, text: codeOf(file, step).startsWith('"') ? quote(to) : to }]
    : [];
}

function renamedMentions(file: HclFile, address: string, to: string): TextEdit[] {
  return mentionsIn([file], address).flatMap(({ traversal }) => renamedStep(file, traversal.steps[1], to));
}

export function renamedArgument(container: Container, from: string, to: string): TextEdit[] {
  const attribute = attributeOf(container, from);
  return attribute ? [{ start: attribute.start, end: attribute.start + from.length, text: to }] : [];
}

function renamedLabels(file: HclFile, type: string, from: string, to: string): TextEdit[] {
  const labels = blocksOf(file, type).flatMap((block) => block.labels.slice(0, 1));
  return labels
    .filter(({ value }) => value === from)
    .map(({ start, end }) => ({ start, end, text: quote(to) }));
}

/** Its declaration and its uses. */
export function renamedVariableIn(file: HclFile, from: string, to: string): TextEdit[] {
  if (from === to) return [];
  return [...renamedLabels(file, 'variable', from, to), ...renamedMentions(file, `var.${from}`, to)];
}

function renameInCallers(editor: TreeEditor, brick: Module, from: string, to: string): void {
  forEachCaller(editor, brick.folder, (caller, calls) => {
    const copies = caller.files
      .flatMap((file) => callsIn(file, calls))
      .flatMap((block) => {
        const copy = copyPassedBy(block, brick, from);
        return copy
          ? { copy, next: copy === from ? to : labelledName(block.labels[0]?.value ?? '', brick, to) }
          : [];
      });
    for (const file of caller.files)
      editor.edit(
        file,
        callsIn(file, calls).flatMap((block) => renamedArgument(block, from, to)),
      );
    // A Wrapper keeps a Brick's variables under the Brick's own names. A common one is its own too.
    if (isCommonVariable(from) || editor.tree.roleOf(caller) !== 'wrapper') return;
    for (const { copy, next } of copies) {
      const { variables } = editor.module(caller.folder);
      if (named(variables, copy) && !named(variables, next))
        renameVariable(caller.folder, copy, next)(editor);
    }
  });
}

/** Also in the module's tests and `.tfvars` files, in its callers, and in the Wrappers that took it over. */
export function renameVariable(folder: string, from: string, to: string): Operation {
  return (editor) => {
    if (from === to) return;
    const module = editor.module(folder);
    declared(module.variables, from);
    requireVariableName(module, to);
    requireComplete(module);
    for (const file of module.files) editor.edit(file, renamedVariableIn(file, from, to));
    for (const file of companionFilesOf(editor, folder, '.tfvars'))
      editor.edit(file, renamedArgument(file, from, to));
    for (const file of companionFilesOf(editor, folder, '.tftest.hcl')) {
      const given = testedVariables(file).flatMap((block) => renamedArgument(block, from, to));
      editor.edit(file, [...given, ...renamedMentions(file, `var.${from}`, to)]);
    }
    editor.renamed.push({ folder, path: [from], to });
    renameInCallers(editor, module, from, to);
  };
}

export function renameLocal(folder: string, from: string, to: string): Operation {
  return (editor) => {
    const module = editor.module(folder);
    requireName(to, namesOf(module.locals));
    requireComplete(module);
    const tests = companionFilesOf(editor, folder, '.tftest.hcl');
    for (const file of [...module.files, ...tests]) {
      const declarations = blocksOf(file, 'locals').flatMap((block) => renamedArgument(block, from, to));
      editor.edit(file, [...declarations, ...renamedMentions(file, `local.${from}`, to)]);
    }
  };
}

/** Also in its tests and its local callers. */
export function renameOutput(folder: string, from: string, to: string): Operation {
  return (editor) => {
    if (from === to) return;
    const module = editor.module(folder);
    requireName(to, namesOf(module.outputs));
    declared(module.outputs, from);
    const tests = companionFilesOf(editor, folder, '.tftest.hcl');
    for (const file of module.files) editor.edit(file, renamedLabels(file, 'output', from, to));
    for (const file of tests) editor.edit(file, renamedMentions(file, `output.${from}`, to));
    forEachCaller(editor, folder, (caller, calls) => {
      const patterns = calls.map((name) => [
        'module',
        name,
        ...(isRepeated(declared(caller.calls, name)) ? [eachItem] : []),
        from,
      ]);
      for (const file of caller.files)
        editor.edit(
          file,
          patterns.flatMap((pattern) => renamedReads(caller, file, pattern, to)),
        );
    });
  };
}
