import { UserError } from '../../support/user-error';
import { quoted } from '../../support/words';
import { removeItem } from '../../syntax/hcl/edit';
import { block, attributes } from '../../syntax/hcl/nodes';
import { argumentOf, blocksOf, descendantsOf } from '../../syntax/hcl/query';
import { asTraversal, namesUnder, traversalsBelow } from '../../syntax/hcl/references';
import type { Expression } from '../../syntax/hcl/syntax';
import { noChange, type TreeEditor, type Operation } from '../tree/editor';
import type { Placed } from '../tree/module';
import { addTo, codeIn, removeFrom, setIn } from './blocks';
import { fragmentOf, printBlocks, verbatim } from './code';
import { outputablesOf } from './outputs';
import { isWithin, mentionsIn, requireUnused } from './uses';
import { membersOf, withMember, withNewMember } from './value-code';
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

export function bindArgument(
  folder: string,
  holder: Placed,
  argument: string,
  variable: NewVariable,
): Operation {
  return (editor) => {
    requireDescription(variable.description);
    setIn(holder, argument, `var.${variable.name}`)(editor);
    addVariable(folder, variable)(editor);
  };
}

/** The paths as they are written, or `all`. */
export function ignoredChangesOf({ file, block: resource }: Placed): string[] {
  const [lifecycle] = blocksOf(resource, 'lifecycle');
  const code = lifecycle && codeIn({ file, block: lifecycle }, 'ignore_changes');
  return code === undefined ? [] : (membersOf(code, 'tuple')?.map((member) => member.code) ?? [code]);
}

/** A new path takes the place of one that has gone, so that editing a path keeps its comments. */
function withPaths(list: string, wanted: readonly string[]): string {
  const listed = membersOf(list, 'tuple')?.map(({ code }) => code) ?? [];
  const added = wanted.filter((path) => !listed.includes(path));
  const gone = [...listed.keys()].filter((index) => !wanted.includes(listed[index] ?? ''));
  const replaced = gone.reduceRight((code, index, turn) => withMember(code, index, added[turn]), list);
  return added
    .slice(gone.length)
    .reduce((code, path) => withNewMember(code, { key: null, code: path }), replaced);
}

export function setIgnoredChanges(resource: Placed, paths: readonly string[]): Operation {
  const before = ignoredChangesOf(resource);
  const wanted = paths.length > 1 ? paths.filter((path) => path !== 'all') : paths;
  const lifecycle = blocksOf(resource.block, 'lifecycle').at(0);
  for (const path of wanted) {
    if (!before.includes(path) && !asTraversal(fragmentOf(path)?.expression))
      throw new UserError(
        `${quoted(path)} is not an argument's path. Write it like tags or identity[0].type.`,
      );
  }
  const written = lifecycle && codeIn({ file: resource.file, block: lifecycle }, 'ignore_changes');
  const code =
    wanted[0] === 'all' ? 'all' : withPaths(written && membersOf(written, 'tuple') ? written : '[]', wanted);
  if (!lifecycle)
    return wanted.length === 0
      ? noChange
      : addTo(resource, printBlocks(block('lifecycle', [], attributes({ ignore_changes: verbatim(code) }))));
  const isEmptied = wanted.length === 0 && lifecycle.items.length === 1 && written !== undefined;
  if (isEmptied) return removeFrom(resource.file, lifecycle);
  return setIn(
    { file: resource.file, block: lifecycle },
    'ignore_changes',
    wanted.length > 0 ? code : undefined,
  );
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
