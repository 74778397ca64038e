import { groupBy } from '../../support/collections';
import { lastPartOf } from '../../support/paths';
import { UserError } from '../../support/user-error';
import { attributes, block, type Item } from '../../syntax/hcl/nodes';
import { blocksOf } from '../../syntax/hcl/query';
import type { Operation } from '../tree/editor';
import { isOverrideFile } from '../tree/file-names';
import { metaArguments, named, type Module } from '../tree/module';
import { fileNames, hasPrefix, isCommonVariable } from '../tree/principles';
import { appendToFile, declared, moveToFile, removeFrom } from './blocks';
import { namesOf, printBlocks, requireName, verbatim } from './code';
import { isWithin, mentionsIn, requireUnused } from './uses';

/** `type` and `default` are code. */
export interface NewVariable {
  readonly name: string;
  readonly description: string;
  readonly type: string;
  readonly default?: string;
  readonly sensitive?: boolean;
  readonly validations?: readonly Item[];
}

export function requireVariableName(module: Module, name: string): void {
  requireName(name, namesOf(module.variables));
  if (metaArguments.has(name) || name === 'lifecycle' || name === 'locals')
    throw new UserError(`The name ${name} is reserved by Terraform. Choose another.`);
}

export function requireDescription(description: string): void {
  if (description.trim() === '')
    throw new UserError('Describe the variable. The README is made from the descriptions.');
}

export const prefixed = ({ purpose }: Module, name: string): string =>
  hasPrefix(name, purpose) ? name : `${purpose}_${name}`;

/** Where the module keeps most of its own variables already, or else where the principles put them. */
function fileForVariable(module: Module, name: string): string {
  if (isCommonVariable(name)) return fileNames.common;
  const files = module.variables
    .map(({ file }) => lastPartOf(file.path))
    .filter((file) => file !== fileNames.common && !file.startsWith('variable_'));
  const [fullest] = [...groupBy(files, String).values()].sort((a, b) => b.length - a.length);
  return fullest?.[0] ?? fileNames.variables(module.purpose);
}

export function addVariable(folder: string, variable: NewVariable): Operation {
  return (editor) => {
    const module = editor.module(folder);
    requireVariableName(module, variable.name);
    const head = attributes({
      description: variable.description,
      type: verbatim(variable.type),
      default: variable.default === undefined ? undefined : verbatim(variable.default),
      sensitive: variable.sensitive || undefined,
    });
    const code = printBlocks(block('variable', [variable.name], head, ...(variable.validations ?? [])));
    appendToFile(editor, folder, fileForVariable(module, variable.name), code);
  };
}

function isOverridden({ files }: Module, name: string): boolean {
  return files.some(
    (file) =>
      isOverrideFile(file.path) && blocksOf(file, 'variable').some(({ labels }) => labels[0]?.value === name),
  );
}

export function removeVariable(folder: string, name: string): Operation {
  return (editor) => {
    const module = editor.module(folder);
    const variable = declared(module.variables, name);
    requireUnused(module, `var.${name}`, variable);
    if (isOverridden(module, name))
      throw new UserError(`An override file declares ${name} too. Remove it there first.`);
    removeFrom(variable.file, variable.block)(editor);
  };
}

export function moveVariable(folder: string, name: string, fileName: string): Operation {
  return (editor) => {
    const variable = declared(editor.module(folder).variables, name);
    if (lastPartOf(variable.file.path) !== fileName) moveToFile(editor, folder, fileName, variable);
  };
}

export function removeUnusedVariables(folder: string, names: readonly string[]): Operation {
  return (editor) => {
    for (const name of names) {
      const module = editor.module(folder);
      const variable = named(module.variables, name);
      const isUnused =
        variable &&
        module.isComplete &&
        !isOverridden(module, name) &&
        mentionsIn(module.files, `var.${name}`).every((mention) => isWithin(mention, variable));
      if (isUnused) removeFrom(variable.file, variable.block)(editor);
    }
  };
}
