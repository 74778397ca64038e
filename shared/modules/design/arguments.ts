import { UserError } from '../../support/user-error';
import { quoted } from '../../support/words';
import { removeItem } from '../../syntax/hcl/edit';
import { liftedCode } from '../../syntax/hcl/layout';
import { argumentOf, blocksOf, descendantsOf, plainText } from '../../syntax/hcl/query';
import { asTraversal, namesUnder, traversalsBelow } from '../../syntax/hcl/references';
import type { Block, Expression } from '../../syntax/hcl/syntax';
import type { TreeEditor, Operation } from '../tree/editor';
import { changeLifecycleList, lifecycleItems } from '../tree/lifecycle';
import type { Placed } from '../tree/module';
import { codeIn, removeFrom, setIn } from './blocks';
import { fragmentOf } from './code';
import { addKnownLimits } from './known-limits';
import { outputablesOf } from './outputs';
import { isWithin, mentionsIn, requireUnused } from './uses';
import { addVariable, removeUnusedVariables, requireDescription, type NewVariable } from './variables';

const isWrittenOut = (expression: Expression): boolean =>
  descendantsOf(expression).every(({ kind }) => kind !== 'variable' && kind !== 'call');

function typeOfLiteral(expression: Expression | undefined): string {
  if (expression?.kind === 'number') return 'number';
  if (expression?.kind === 'literal' && expression.value !== null) return 'bool';
  if (expression?.kind !== 'tuple' && expression?.kind !== 'object') return 'string';
  const inner = new Set(
    (expression.kind === 'tuple' ? expression.items : expression.entries.map(({ value }) => value)).map(
      typeOfLiteral,
    ),
  );
  const [element = 'string'] = inner;
  return inner.size > 1 ? 'any' : `${expression.kind === 'tuple' ? 'list' : 'map'}(${element})`;
}

/** A variable for an argument. What is written there becomes its default, so that no caller's plan changes. */
export function variableFor(holder: Placed, argument: string): Pick<NewVariable, 'type' | 'default'> {
  const value = argumentOf(holder.block, argument);
  if (value && !isWrittenOut(value)) return { type: 'any' };
  return { type: typeOfLiteral(value), default: codeIn(holder, argument) };
}

/** Terraform reads these before any variable has a value. */
export function canBind({ block: { type } }: Placed, argument: string): boolean {
  if (type === 'dynamic') return argument !== 'iterator' && argument !== 'labels';
  if (type === 'resource' || type === 'data') return argument !== 'provider' && argument !== 'depends_on';
  return type !== 'lifecycle';
}

const holds = (outer: Block, inner: Block): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** The names of the nested blocks that lead to this one, as a provider's schema has them. */
function wayTo(wanted: Block, from: Block): string[] {
  const next = blocksOf(from).find((each) => holds(each, wanted));
  if (!next) return [];
  return [...(from.type === 'dynamic' ? [] : [next.labels[0]?.value ?? next.type]), ...wayTo(wanted, next)];
}

export function bindArgument(
  folder: string,
  holder: Placed,
  argument: string,
  variable: NewVariable,
): Operation {
  return (editor) => {
    requireDescription(variable.description);
    const resource = editor
      .module(folder)
      .resources.find(({ file, block }) => file.path === holder.file.path && holds(block, holder.block));
    setIn(holder, argument, `var.${variable.name}`)(editor);
    addVariable(folder, variable)(editor);
    if (!resource) return;
    addKnownLimits(folder, {
      type: resource.type,
      installsPatches: plainText(argumentOf(resource.block, 'scope')) === 'InGuestPatch',
      argument: [...wayTo(holder.block, resource.block), argument],
      variable: variable.name,
      part: [],
    })(editor);
  };
}

/** The paths as they are written, or `all`. */
export function ignoredChangesOf(resource: Placed): string[] {
  return lifecycleItems(resource, 'ignore_changes').map((item) => liftedCode(resource.file, item));
}

export function setIgnoredChanges(resource: Placed, paths: readonly string[]): Operation {
  const { file } = resource;
  const before = ignoredChangesOf(resource);
  const wanted = paths.length > 1 ? paths.filter((path) => path !== 'all') : paths;
  const add = wanted.filter((path) => !before.includes(path));
  const wrong = add.find((path) => !asTraversal(fragmentOf(path)?.expression));
  if (wrong !== undefined)
    throw new UserError(
      `${quoted(wrong)} is not an argument's path. Write it like tags or identity[0].type.`,
    );
  const remove = lifecycleItems(resource, 'ignore_changes').filter(
    (item) => !wanted.includes(liftedCode(file, item)),
  );
  return (editor) => editor.edit(file, changeLifecycleList(resource, 'ignore_changes', { add, remove }));
}

function removeOutputsOf(editor: TreeEditor, folder: string, address: string): void {
  const module = editor.module(folder);
  const { files, outputs } = module;
  const mentions = mentionsIn(files, address);
  // An output that also holds something else is the user's to change.
  const others = outputablesOf(module)
    .filter((each) => each.address !== address)
    .flatMap((each) => mentionsIn(files, each.address));
  const doomed = outputs.filter(
    (output) =>
      mentions.some((each) => isWithin(each, output)) && !others.some((each) => isWithin(each, output)),
  );
  for (const file of files)
    editor.edit(
      file,
      doomed.flatMap((output) => (output.file === file ? removeItem(file, output.block) : [])),
    );
}

/** Removes a resource or a module call, with its outputs and the variables that only it used. */
export function removeWithDependants(folder: string, address: string): Operation {
  return (editor) => {
    removeOutputsOf(editor, folder, address);
    const module = editor.module(folder);
    const doomed = outputablesOf(module).find((each) => each.address === address);
    if (!doomed) return;
    requireUnused(module, address, doomed);
    removeFrom(doomed.file, doomed.block)(editor);
    const used = namesUnder('var', traversalsBelow(doomed.block));
    if (editor.tree.at(folder)) removeUnusedVariables(folder, used)(editor);
  };
}
