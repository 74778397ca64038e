import { groupBy, reachableFrom } from '../../support/collections';
import { UserError } from '../../support/user-error';
import { applyTextEdits, removeItem, setArgument } from '../../syntax/hcl/edit';
import { formatHcl } from '../../syntax/hcl/format';
import { liftedCode } from '../../syntax/hcl/layout';
import { parseHcl } from '../../syntax/hcl/parse';
import { argumentOf, blocksOf, isTrue } from '../../syntax/hcl/query';
import { keysOf, traversalsBelow } from '../../syntax/hcl/references';
import { remoteNameOf } from '../tree/address';
import type { TreeEditor, Operation } from '../tree/editor';
import { descriptionOf, named, type Declaration, type Module, type ModuleCall } from '../tree/module';
import { fileNames, isCommonVariable, purposeOf, toSnakeCase } from '../tree/principles';
import type { ModuleTree } from '../tree/tree';
import { appendToFile, codeIn, declared, setIn } from './blocks';
import { addCall, setInput, type CallPlan } from './calls';
import { isSameCode, namesOf, unusedName } from './code';
import { ensureTagsLocal } from './common';
import { copyNameFor, copyPassedBy } from './copies';
import { appendOutput } from './outputs';
import { renamedVariableIn } from './rename';
import { shapeOf, withNewAttribute } from './type-code';
import { removeUnusedVariables } from './variables';
import { wiresOf } from './wires';

/** The variable's code, less the validations that look at other things in its Brick. The Brick still makes those. */
export function portableCode({ name, file, block: variable }: Declaration, copyName: string): string {
  const copy = parseHcl(formatHcl(`${liftedCode(file, variable)}\n`));
  const tied = blocksOf(blocksOf(copy)[0], 'validation').filter((validation) =>
    traversalsBelow(validation).some(
      (traversal) => keysOf(traversal).slice(0, 2).join('.') !== `var.${name}`,
    ),
  );
  const untied = applyTextEdits(
    copy,
    tied.flatMap((validation) => removeItem(copy, validation, true)),
  );
  return applyTextEdits(untied, renamedVariableIn(untied, name, copyName)).text;
}

/** Terraform drops the attributes that a type does not name, so a shared object must name those of every Brick. */
function widenFor(editor: TreeEditor, own: Declaration, theirs: Declaration): void {
  const [type = 'any', wanted = 'any'] = [codeIn(own, 'type'), codeIn(theirs, 'type')];
  const [mine, other] = [shapeOf(type), shapeOf(wanted)];
  if (mine.kind !== 'object' || isSameCode(type, wanted)) return;
  const widened =
    other.kind === 'object'
      ? other.attributes
          .filter(({ name }) => !named(mine.attributes, name))
          .reduce((code, each) => withNewAttribute(code, each), type)
      : 'any';
  setIn(own, 'type', widened)(editor);
}

function brickOf(tree: ModuleTree, call: ModuleCall): { brick: Module; purpose: string } {
  const brick = tree.calleeOf(call);
  if (!brick)
    throw new UserError(`The code of module.${call.name} has not been read, so its variables are not known.`);
  const name = call.address.kind === 'local' ? brick.name : remoteNameOf(call.address);
  return { brick, purpose: purposeOf(name, namesOf(brick.variables)) };
}

/** Declares a Brick's variables in the Wrapper, and passes them on. Only the common ones are shared between calls. */
export function takeOver(folder: string, label: string, names: readonly string[]): Operation {
  return (editor) => {
    const call = (): ModuleCall => declared(editor.module(folder).calls, label);
    const { brick, purpose } = brickOf(editor.tree, call());
    const wanted = brick.variables
      .filter(({ name }) => names.includes(name))
      .map((theirs) => ({ theirs, name: copyNameFor(editor.module(folder), call(), brick, theirs.name) }));
    const copies: typeof wanted = [];
    for (const { theirs, name } of wanted) {
      const { variables, calls } = editor.module(folder);
      const own = named(variables, name);
      if (name === 'tags') ensureTagsLocal(folder)(editor);
      else if (!own) copies.push({ theirs, name });
      else if (isCommonVariable(name)) widenFor(editor, own, theirs);
      else if (
        calls.some((other) => other.name !== label && codeIn(other, name) === `var.${name}`) &&
        !copyPassedBy(call().block, brick, theirs.name)
      )
        throw new UserError(
          `module.${label} needs a variable ${name}, which another Brick here uses. Choose another label.`,
        );
    }
    for (const [file, variables] of groupBy(copies, ({ theirs, name }) =>
      isCommonVariable(name)
        ? fileNames.common
        : fileNames.takenOver(name === theirs.name ? purpose : toSnakeCase(label)),
    ))
      appendToFile(
        editor,
        folder,
        file,
        variables.map(({ theirs, name }) => portableCode(theirs, name)).join('\n'),
      );
    const inputs = wanted.map(
      ({ theirs, name }) => [theirs.name, name === 'tags' ? 'local.tags' : `var.${name}`] as const,
    );
    // The first sets the inputs apart from the source, and the rest follow it in one edit.
    for (const [name, code] of inputs.slice(0, 1)) setInput(call(), name, code)(editor);
    const { file, block } = call();
    editor.edit(
      file,
      inputs.slice(1).flatMap(([name, code]) => setArgument(file, block, name, code)),
    );
  };
}

/** Calls a Brick, takes over all its variables, and passes on its outputs. */
export function addBrick(
  folder: string,
  plan: CallPlan,
  holdsSecret: (brick: Module, output: Declaration) => boolean = () => false,
): Operation {
  return (editor) => {
    addCall(folder, plan)(editor);
    const { brick } = brickOf(editor.tree, declared(editor.module(folder).calls, plan.label));
    takeOver(folder, plan.label, namesOf(brick.variables))(editor);
    for (const output of brick.outputs) {
      const taken = namesOf(editor.module(folder).outputs);
      appendOutput(editor, folder, {
        name: unusedName(taken.includes(output.name) ? `${plan.label}_${output.name}` : output.name, taken),
        description: descriptionOf(output).trim() || `The ${output.name} of ${brick.name}.`,
        value: `module.${plan.label}.${output.name}`,
        isSensitive: isTrue(argumentOf(output.block, 'sensitive')) || holdsSecret(brick, output),
      });
    }
  };
}

/** Fills a Brick's input from other code, such as another Brick's output. A variable that only fed it goes. */
export function wire(folder: string, call: ModuleCall, input: string, code: string | undefined): Operation {
  return (editor) => {
    const brick = editor.tree.calleeOf(call);
    const copy = brick && copyPassedBy(call.block, brick, input);
    setInput(call, input, code)(editor);
    const wires = wiresOf(editor.module(folder));
    const fed = reachableFrom([call.name], (name) =>
      wires.filter(({ from }) => from === name).map(({ to }) => to),
    );
    const back = wires.find(
      ({ from, to, input: name }) => to === call.name && name === input && fed.has(from),
    );
    if (back) throw new UserError(`That makes a loop: module.${back.from} depends on module.${call.name}.`);
    if (copy) removeUnusedVariables(folder, [copy])(editor);
  };
}
