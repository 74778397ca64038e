import { lastPartOf } from '../../../support/paths';
import { attributeOf, blocksOf, plainText } from '../../../syntax/hcl/query';
import type { Module } from '../../tree/module';
import { fileNames, isCommonVariable, toSnakeCase, type CommonVariableName } from '../../tree/principles';
import { moveFix, renameFixes } from '../fixes';
import { headOf, moduleRoles, type LintRule, type LintReport } from '../rule';
import { scopeOf } from '../scope';

const otherNames: readonly (readonly [CommonVariableName, RegExp])[] = [
  ['subscription_id', /^(az(ure)?_)?(subscription|sub)_?(id)?$/],
  ['resource_group_object', /^(resource_?group|rg)(_?name|_id|_obj(ect)?)?$/],
  ['tags', /^((common|custom|extra|additional|resource)_)?tags$/],
];

/** The common variable that this one stands in for, where the module lacks it. */
export function commonNameFor(module: Module, name: string): CommonVariableName | undefined {
  const snake = toSnakeCase(name);
  const bare = snake === `${module.purpose}_tags` ? 'tags' : snake;
  const [common] = otherNames.find(([, pattern]) => pattern.test(bare)) ?? [];
  if (!common || !module.isComplete || scopeOf(module).variables.has(`var.${common}`)) return undefined;
  const makesGroup = module.resources.some(({ type }) => type === 'azurerm_resource_group');
  return common === 'resource_group_object' && makesGroup ? undefined : common;
}

function* fixedGroups(module: Module): Generator<LintReport> {
  for (const { file, block, address } of module.resources) {
    const group = attributeOf(block, 'resource_group_name');
    if (group && plainText(scopeOf(module).resolved(group.value)) !== undefined)
      yield {
        file,
        range: group,
        message: `${address} has a hard-coded resource group name. Use var.resource_group_object.name.`,
      };
  }
}

export const commonVariables: LintRule = {
  code: 'common-variables',
  severity: 'warning',
  summary:
    'subscription_id, resource_group_object and tags have these names, and sit in variables-common.tf.',
  roles: moduleRoles,
  *check({ module }) {
    for (const variable of module.variables) {
      const { name, file, block } = variable;
      const common = commonNameFor(module, name);
      if (common === 'resource_group_object')
        yield {
          ...headOf(variable),
          message: `Replace ${name} with a variable resource_group_object, so that every module takes its resource group in the same way.`,
        };
      else if (common)
        yield {
          ...headOf(variable),
          message: `Rename ${name} to ${common}, so that it has the same name in every module.`,
          fixes: renameFixes(module, name, common),
        };
      if (isCommonVariable(name) && lastPartOf(file.path) !== fileNames.common)
        yield {
          ...headOf(variable),
          message: `${name} is one of the variables that all modules share, so it belongs in ${fileNames.common}.`,
          fixes: [moveFix(module, variable, fileNames.common)],
        };
      const checksForm = blocksOf(block, 'validation').some(({ start, end }) =>
        /regex|\b36\b|uuid/.test(file.text.slice(start, end)),
      );
      if (name === 'subscription_id' && !checksForm && file.problems.length === 0)
        yield { ...headOf(variable), message: 'Add a validation that subscription_id is a GUID.' };
    }
    yield* fixedGroups(module);
  },
};
