import { argumentOf, codeOf } from '../../../syntax/hcl/query';
import { asTraversal, keysOf, traversalsBelow } from '../../../syntax/hcl/references';
import { inputsOf, isRepeated, type Declaration, type Module } from '../../tree/module';
import { isCommonVariable } from '../../tree/principles';
import type { ModuleTree } from '../../tree/tree';
import { headOf, type LintRule } from '../rule';
import { addressOf, scopeOf } from '../scope';
import { commonNameFor } from './common-variables';

/** By input, a resource that some caller hands over whole. */
function wholeInputsOf(tree: ModuleTree, module: Module): Map<string, string> {
  return new Map(
    tree.usesOf(module).flatMap(({ caller, call }) =>
      inputsOf(call).flatMap(({ name, value }) => {
        const traversal = asTraversal(value);
        const resource = traversal && scopeOf(caller).resources.get(addressOf(traversal));
        if (!resource) return [];
        const steps = traversal.steps.length - resource.address.split('.').length;
        return steps <= Number(isRepeated(resource)) ? [[name, resource.address] as const] : [];
      }),
    ),
  );
}

function typeOf({ file, block }: Declaration): string {
  const type = argumentOf(block, 'type');
  return type ? codeOf(file, type) : 'any';
}

export const brickObjectInput: LintRule = {
  code: 'brick-object-input',
  severity: 'warning',
  summary: 'A Brick takes the properties that it needs, not whole resource objects.',
  roles: ['brick'],
  *check({ tree, module }) {
    const handedOver = wholeInputsOf(tree, module);
    const withId = new Set(
      module.files
        .flatMap(traversalsBelow)
        .map(keysOf)
        .filter((keys) => keys[0] === 'var' && keys[2] === 'id')
        .map((keys) => keys[1]),
    );
    for (const variable of module.variables) {
      const { name } = variable;
      if (isCommonVariable(name) || commonNameFor(module, name)) continue;
      const type = typeOf(variable);
      const isOpen = type === 'any' && !/(^|_)(settings|config(uration)?)$/.test(name);
      const isNamedSo = name.endsWith('_object') && /^(any|object)\b/.test(type);
      const resource = handedOver.get(name);
      if (!resource && !isNamedSo && !(isOpen && withId.has(name))) continue;
      yield {
        ...headOf(variable),
        message: `${name} takes a whole resource object${resource ? `, such as ${resource}` : ''}. Use a variable for each property that the module needs, such as the ID.`,
      };
    }
  },
};
