import type { TextEdit } from '../../syntax/hcl/edit';
import { quote } from '../../syntax/hcl/print';
import { argumentOf, attributeOf, blocksOf, codeOf } from '../../syntax/hcl/query';
import { dottedNameOf, type Step } from '../../syntax/hcl/references';
import type { Container, HclFile } from '../../syntax/hcl/syntax';
import type { Draft, Operation } from '../tree/draft';
import { isRepeated, named } from '../tree/module';
import { isCommonVariable } from '../tree/principles';
import { declared } from './blocks';
import { callsIn, forEachCaller } from './callers';
import { namesOf, requireName } from './code';
import { companionFilesOf, testedVariables } from './companions';
import { renamedReads } from './parts';
import { mentionsIn, requireComplete } from './uses';
import { eachItem } from './validation';
import { requireVariableName } from './variables';

/** A step is `.name` or `["name"]`. */
function renamedStep(file: HclFile, step: Step | undefined, to: string): TextEdit[] {
  return step
    ? [{ start: step.start, end: step.end, text: codeOf(file, step).startsWith('"') ? quote(to) : to }]
    : [];
}

function renamedMentions(file: HclFile, address: string, to: string): TextEdit[] {
  return mentionsIn([file], address).flatMap(({ traversal }) => renamedStep(file, traversal.steps[1], to));
}

function renamedArgument(container: Container, from: string, to: string): TextEdit[] {
  const attribute = attributeOf(container, from);
  return attribute ? [{ start: attribute.start, end: attribute.start + from.length, text: to }] : [];
}

function renamedLabels(file: HclFile, type: string, from: string, to: string): TextEdit[] {
  const labels = blocksOf(file, type).flatMap((block) => block.labels.slice(0, 1));
  return labels
    .filter(({ value }) => value === from)
    .map(({ start, end }) => ({ start, end, text: quote(to) }));
}

function renameInCallers(draft: Draft, folder: string, from: string, to: string): void {
  forEachCaller(draft, folder, (caller, calls) => {
    const takesItOver = caller.files
      .flatMap((file) => callsIn(file, calls))
      .some((block) => dottedNameOf(argumentOf(block, from)) === `var.${from}`);
    for (const file of caller.files)
      draft.edit(
        file,
        callsIn(file, calls).flatMap((block) => renamedArgument(block, from, to)),
      );
    // A Wrapper keeps a Brick's variables under the Brick's own names. A common one is its own too.
    const follows = takesItOver && !isCommonVariable(from) && draft.tree.roleOf(caller) === 'wrapper';
    if (follows && named(caller.variables, from) && !named(caller.variables, to))
      renameVariable(caller.folder, from, to)(draft);
  });
}

/** Also in the module's tests and `.tfvars` files, in its callers, and in the Wrappers that took it over. */
export function renameVariable(folder: string, from: string, to: string): Operation {
  return (draft) => {
    if (from === to) return;
    const module = draft.module(folder);
    declared(module.variables, from);
    requireVariableName(module, to);
    requireComplete(module);
    for (const file of module.files)
      draft.edit(file, [
        ...renamedLabels(file, 'variable', from, to),
        ...renamedMentions(file, `var.${from}`, to),
      ]);
    for (const file of companionFilesOf(draft, folder, '.tfvars'))
      draft.edit(file, renamedArgument(file, from, to));
    for (const file of companionFilesOf(draft, folder, '.tftest.hcl')) {
      const given = testedVariables(file).flatMap((block) => renamedArgument(block, from, to));
      draft.edit(file, [...given, ...renamedMentions(file, `var.${from}`, to)]);
    }
    renameInCallers(draft, folder, from, to);
  };
}

export function renameLocal(folder: string, from: string, to: string): Operation {
  return (draft) => {
    const module = draft.module(folder);
    requireName(to, namesOf(module.locals));
    requireComplete(module);
    const tests = companionFilesOf(draft, folder, '.tftest.hcl');
    for (const file of [...module.files, ...tests]) {
      const declarations = blocksOf(file, 'locals').flatMap((block) => renamedArgument(block, from, to));
      draft.edit(file, [...declarations, ...renamedMentions(file, `local.${from}`, to)]);
    }
  };
}

/** Also in its tests and its local callers. */
export function renameOutput(folder: string, from: string, to: string): Operation {
  return (draft) => {
    if (from === to) return;
    const module = draft.module(folder);
    requireName(to, namesOf(module.outputs));
    declared(module.outputs, from);
    const tests = companionFilesOf(draft, folder, '.tftest.hcl');
    for (const file of module.files) draft.edit(file, renamedLabels(file, 'output', from, to));
    for (const file of tests) draft.edit(file, renamedMentions(file, `output.${from}`, to));
    forEachCaller(draft, folder, (caller, calls) => {
      const patterns = calls.map((name) => [
        'module',
        name,
        ...(isRepeated(declared(caller.calls, name)) ? [eachItem] : []),
        from,
      ]);
      for (const file of caller.files)
        draft.edit(
          file,
          patterns.flatMap((pattern) => renamedReads(caller, file, pattern, to)),
        );
    });
  };
}
