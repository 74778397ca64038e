import { HiddenValue } from '../../../evaluate/hidden-value';
import { plainText } from '../../../syntax/hcl/query';
import { asTraversal, keysOf } from '../../../syntax/hcl/references';
import type { Expression } from '../../../syntax/hcl/syntax';
import type { ProviderBlock } from '../../resource-instance';
import { firstLabelOf } from './configuration';
import { placeIn } from './documents';
import type { BlockInstance, ModuleInstance } from './instance';
import { datumOf } from './unknowns';

/** `azurerm` or `azurerm.hub`. JSON has it in quotes. */
function nameIn(expression: Expression | undefined): string | undefined {
  return expression && (plainText(expression) ?? keysOf(asTraversal(expression)).join('.'));
}

/** What the caller calls the provider that a module knows by this name. */
function passedAs(name: string, call: BlockInstance): string {
  const passed = call.body.section.arguments.get('providers')?.attribute.value;
  const entry =
    passed?.kind === 'object' ? passed.entries.find(({ key }) => nameIn(key) === name) : undefined;
  return nameIn(entry?.value) ?? name;
}

function providerIn(module: ModuleInstance, name: string): ProviderBlock {
  const settings = module.configuration.providers.get(name);
  // A block with an alias alone only stands for a provider that the caller passes.
  const isOwn =
    settings && (settings.nested.length > 0 || [...settings.arguments.keys()].some((key) => key !== 'alias'));
  if (!isOwn && module.call) return providerIn(module.call.module, passedAs(name, module.call));
  const argument = settings?.arguments.get('subscription_id');
  const id = argument && module.valueOf(argument);
  const datum = argument && id?.kind === 'unknown' && datumOf(id, placeIn(argument.file, argument.attribute));
  return {
    ...(datum instanceof HiddenValue && { secret: datum }),
    ...(id?.kind === 'unknown' && { isUnsettled: true }),
    isDefault: !name.includes('.'),
    alias: name.includes('.') && !module.call ? name : undefined,
    subscriptionId: id?.kind === 'string' ? id.value.trim() || undefined : undefined,
  };
}

const rootOf = (module: ModuleInstance): ModuleInstance =>
  module.call ? rootOf(module.call.module) : module;

/** The provider block that a resource is deployed through. */
export function providerOf({ module, body: { section } }: BlockInstance): ProviderBlock {
  const [implied = ''] = firstLabelOf(section).split('_');
  const own = providerIn(module, nameIn(section.arguments.get('provider')?.attribute.value) ?? implied);
  const azurermSubscriptionId = implied === 'azapi' && providerIn(rootOf(module), 'azurerm').subscriptionId;
  return azurermSubscriptionId ? { ...own, azurermSubscriptionId } : own;
}

/** The Azure provider that a call gives its module in place of the default one. */
export function providerGivenBy(call: BlockInstance): ProviderBlock | undefined {
  const given = ['azurerm', 'azapi'].map((name) => passedAs(name, call)).find((name) => name.includes('.'));
  return given === undefined ? undefined : providerIn(call.module, given);
}
