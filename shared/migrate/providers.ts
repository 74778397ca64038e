import type { CodeSchedule } from '../code/code-schedule';
import type { ResourceInstance } from '../code/resource-instance';
import { named, type Module } from '../modules/tree/module';
import type { ModuleTree } from '../modules/tree/tree';
import { blockOf } from '../project/terraform-address';
import { guidPattern } from '../schedule/azure-names';
import { argumentOf } from '../syntax/hcl/query';

const asSubscription = (id: string | undefined): string | undefined =>
  id !== undefined && guidPattern.test(id) ? id.toLowerCase() : undefined;

/** The subscription that holds a schedule, if its code says. */
export const subscriptionOf = ({ azure, resource }: CodeSchedule): string | undefined =>
  asSubscription(azure.subscriptionId ?? resource.provider?.subscriptionId);

export const subscriptionOfProvider = ({ provider }: ResourceInstance): string | undefined =>
  asSubscription(provider?.subscriptionId);

export const defaultProvider = 'azurerm';

/** The azurerm provider that deploys a resource, as its root module names it. */
export const providerNameOf = ({ provider }: ResourceInstance): string =>
  provider?.alias?.startsWith(`${defaultProvider}.`) ? provider.alias : defaultProvider;

function passesProviders(
  module: Module | undefined,
  [first, label = '', ...rest]: readonly string[],
  tree: ModuleTree,
): boolean {
  const call = module && first === 'module' ? named(module.calls, label) : undefined;
  return (
    !!call &&
    (argumentOf(call.block, 'providers') !== undefined || passesProviders(tree.calleeOf(call), rest, tree))
  );
}

/** Whether a schedule is deployed through a provider other than the default, or may be. */
export function usesOtherProvider({ root, resource }: CodeSchedule, tree: ModuleTree | undefined): boolean {
  if (resource.provider) return !resource.provider.isDefault;
  return !!tree && passesProviders(tree.at(root.path), blockOf(resource.address).split('.'), tree);
}
