import { UserError } from '../../support/user-error';
import { removeItem, replaceCode } from '../../syntax/hcl/edit';
import { formatHcl } from '../../syntax/hcl/format';
import { liftedCode } from '../../syntax/hcl/layout';
import { argumentOf, attributeOf, codeOf, pathAndLineOf } from '../../syntax/hcl/query';
import { dottedNameOf } from '../../syntax/hcl/references';
import type { TreeEditor, Operation } from '../tree/editor';
import {
  isRepeated,
  isRequired,
  named,
  type Declaration,
  type Module,
  type ModuleCall,
} from '../tree/module';
import { isCommonVariable } from '../tree/principles';
import type { ModuleTree } from '../tree/tree';
import { codeIn, declared, removeFrom } from './blocks';
import { forEachCaller } from './callers';
import { namesOf } from './code';
import { copyPassedBy } from './copies';
import { updateReadme } from './readme';
import { isWithin, mentionsIn } from './uses';
import { removeUnusedVariables } from './variables';
import { portableCode, takeOver } from './wrapper';

const missingFrom = (after: readonly Declaration[], before: readonly Declaration[]): string[] =>
  namesOf(before).filter((name) => !named(after, name));

/** A caller that only handed the variable on lets go of it. One that gives a value of its own must decide. */
function dropInput(editor: TreeEditor, folder: string, call: ModuleCall, brick: Module, name: string): void {
  const input = attributeOf(call.block, name);
  if (!input) return;
  const copy = copyPassedBy(call.block, brick, name);
  if (!copy && codeIn(call, name) !== `local.${name}`)
    throw new UserError(
      `A module call still sets ${name}, at ${pathAndLineOf(call.file, input)}. Remove that line first.`,
    );
  editor.edit(call.file, removeItem(call.file, input));
  removeUnusedVariables(folder, [copy ?? name])(editor);
}

/** An output that only handed it on goes too. */
function dropOutput(editor: TreeEditor, folder: string, call: ModuleCall, name: string): void {
  const { files, outputs } = editor.module(folder);
  const passing = outputs.find(
    ({ block }) => dottedNameOf(argumentOf(block, 'value')) === `module.${call.name}.${name}`,
  );
  const use = mentionsIn(files, `module.${call.name}`).find(
    (mention) =>
      mention.traversal.steps[isRepeated(call) ? 3 : 2]?.key === name &&
      !(passing && isWithin(mention, passing)),
  );
  if (use)
    throw new UserError(
      `The output ${name} is still used, at ${pathAndLineOf(use.file, use.traversal)}. Change that first.`,
    );
  if (passing) removeFrom(passing.file, passing.block)(editor);
}

/** Otherwise the Wrapper's old default or type would go on overruling the Brick's. A copy that was changed is left alone. */
function updateCopy(
  editor: TreeEditor,
  folder: string,
  call: ModuleCall,
  brick: Module,
  before: Declaration,
  after: Declaration,
): void {
  const copy = named(editor.module(folder).variables, copyPassedBy(call.block, brick, after.name) ?? '');
  if (!copy || isCommonVariable(copy.name)) return;
  const [old, current] = [portableCode(before, copy.name), portableCode(after, copy.name)];
  const isUntouched = formatHcl(`${liftedCode(copy.file, copy.block)}\n`) === old;
  if (old !== current && isUntouched)
    editor.edit(copy.file, replaceCode(copy.file, copy.block, current.trimEnd()));
}

function updateCallers(editor: TreeEditor, before: Module, after: Module): void {
  if (!before.isComplete || !after.isComplete) return;
  const edited = after.variables.flatMap((variable) => {
    const old = named(before.variables, variable.name);
    return old && codeOf(old.file, old.block) !== codeOf(variable.file, variable.block)
      ? [{ old, variable }]
      : [];
  });
  const newlyRequired = missingFrom(before.variables.filter(isRequired), after.variables.filter(isRequired));
  forEachCaller(editor, after.folder, ({ folder }, labels) => {
    for (const label of labels) {
      const call = (): ModuleCall => declared(editor.module(folder).calls, label);
      for (const name of missingFrom(after.variables, before.variables))
        dropInput(editor, folder, call(), before, name);
      for (const name of missingFrom(after.outputs, before.outputs)) dropOutput(editor, folder, call(), name);
      // A deployment has no caller to ask, so it must be given a value. The linter says where.
      const caller = editor.module(folder);
      if (editor.tree.roleOf(caller) === 'deployment') continue;
      for (const { old, variable } of edited) updateCopy(editor, folder, call(), after, old, variable);
      const unset = newlyRequired.filter((name) => !attributeOf(call().block, name));
      if (unset.length > 0 && caller.isComplete) takeOver(folder, label, unset)(editor);
    }
  });
}

function changedSince(before: ModuleTree, after: ModuleTree): Module[] {
  return after.modules.filter((module) => before.at(module.folder) !== module);
}

/** The operation, and then what it calls for in the modules' callers and in the READMEs. */
export function withConsequences(operation: Operation): Operation {
  return (editor) => {
    const start = editor.tree;
    operation(editor);
    // Each round reaches one level of Wrappers further up.
    for (let before = start, after = editor.tree; before !== after; [before, after] = [after, editor.tree]) {
      for (const module of changedSince(before, after))
        updateCallers(editor, before.at(module.folder) ?? module, module);
    }
    for (const module of changedSince(start, editor.tree))
      updateReadme(editor, start.at(module.folder), module);
  };
}
