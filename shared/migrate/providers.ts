import type { CodeSchedule } from '../code/code-schedule';
import { named, type Module } from '../modules/tree/module';
import type { ModuleTree } from '../modules/tree/tree';
import { blockOf } from '../project/terraform-address';
import { argumentOf } from '../syntax/hcl/query';

function choosesProvider(
  module: Module | undefined,
  [first, second = '', ...rest]: readonly string[],
  tree: ModuleTree,
): boolean {
  if (!module) return false;
  if (first !== 'module') {
    const resource = module.resources.find(
      ({ type, name }) => type === first && name === second.split('/')[0],
    );
    return argumentOf(resource?.block, 'provider') !== undefined;
  }
  const call = named(module.calls, second);
  return (
    !!call &&
    (argumentOf(call.block, 'providers') !== undefined || choosesProvider(tree.calleeOf(call), rest, tree))
  );
}

/** Whether any of its resources is given a provider other than the default, and so perhaps another subscription. */
export function usesOtherProvider({ root, resource, attached }: CodeSchedule, tree: ModuleTree): boolean {
  return [resource, ...attached.map((each) => each.resource)].some(({ address }) =>
    choosesProvider(tree.at(root.path), blockOf(address).split('.'), tree),
  );
}
