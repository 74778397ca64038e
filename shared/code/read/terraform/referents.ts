import type { Referent, StateLocation } from '../../../evaluate/datum';
import { flatText, gapMark } from '../../../evaluate/terraform/text';
import type { Value } from '../../../evaluate/terraform/value-model';
import type { JsonPath } from '../../../support/json';
import { joinPath } from '../../../support/paths';
import { plainText } from '../../../syntax/hcl/query';
import { schedulingPolicy } from '../../dialects/policy';
import { firstLabelOf, type Configuration } from './configuration';
import type { BlockInstance } from './instance';
import { providerOf } from './providers';
import type { Section } from './section';

// What can be told of a resource or a data source before Terraform has asked Azure.

const textOf = (value: Value | undefined): string => (value?.kind === 'string' ? value.value : gapMark);

function idOf(instance: BlockInstance): string | undefined {
  const { body } = instance;
  const argument = (name: string): string => textOf(body.value(name));
  const subscription = (): string => `/subscriptions/${providerOf(instance).subscriptionId ?? gapMark}`;
  switch (firstLabelOf(body.section)) {
    case 'azurerm_subscription':
      return body.value('subscription_id') ? `/subscriptions/${argument('subscription_id')}` : subscription();
    case 'azurerm_resource_group':
      return `${subscription()}/resourceGroups/${argument('name')}`;
    case 'azurerm_maintenance_configuration':
      return `${subscription()}/resourceGroups/${argument('resource_group_name')}/providers/Microsoft.Maintenance/maintenanceConfigurations/${argument('name')}`;
    case 'azurerm_policy_definition':
    case 'azurerm_policy_definition_built_in': {
      const title = body.value('display_name');
      const isBuiltIn = body.section.block.type === 'data' && schedulingPolicy.title.test(textOf(title));
      return `/providers/Microsoft.Authorization/policyDefinitions/${isBuiltIn ? schedulingPolicy.name : textOf(body.value('name') ?? title)}`;
    }
    default:
      return undefined;
  }
}

/** The settings that say where a state is kept, and not how to reach it. */
const locating = [
  'storage_account_name',
  'container_name',
  'key',
  'bucket',
  'prefix',
  'path',
  'organization',
  'name',
  'address',
];

function locationOf(
  backend: string,
  settings: Iterable<readonly [string, string | undefined]>,
  folder: string,
): StateLocation {
  const known = new Map(
    [...settings].flatMap(([key, text]) =>
      locating.includes(key) && text && !text.includes(gapMark) ? [[key, text] as const] : [],
    ),
  );
  if (backend === 'local') known.set('path', joinPath(folder, known.get('path') ?? 'terraform.tfstate'));
  return { ...Object.fromEntries(known), backend: backend === 'cloud' ? 'remote' : backend };
}

function settingsIn(value: Value | undefined): [string, string][] {
  if (!value || !('entries' in value)) return [];
  return [...value.entries].flatMap(([key, part]): [string, string][] =>
    'entries' in part ? settingsIn(part) : [[key, flatText(part)]],
  );
}

export function referentOf(instance: BlockInstance, path: JsonPath): Referent {
  const { body, module } = instance;
  const [attribute, ...output] = path;
  const id = attribute === 'id' && output.length === 0 ? idOf(instance) : undefined;
  if (id !== undefined) return { id };
  if (attribute !== 'outputs' || firstLabelOf(body.section) !== 'terraform_remote_state') return {};
  const settings = settingsIn(body.mapping('config'));
  const isPlaced = settings.every(([key, text]) => key !== 'path' || !text.includes(gapMark));
  return isPlaced
    ? {
        remote: {
          state: locationOf(textOf(body.value('backend')), settings, module.evaluation.root),
          output,
        },
      }
    : {};
}

const writtenIn = ({ arguments: own, nested }: Section): [string, string | undefined][] => [
  ...Array.from(own, ([key, { attribute }]): [string, string | undefined] => [
    key,
    plainText(attribute.value),
  ]),
  ...nested.flatMap(writtenIn),
];

/** Where a root keeps its state, as far as its code says. */
export function stateOf({ backend, folder }: Configuration): StateLocation {
  return backend
    ? locationOf(firstLabelOf(backend) || 'cloud', writtenIn(backend), folder)
    : locationOf('local', [], folder);
}

/** Something that names the state must agree, and nothing may differ. */
export function isSameState(one: StateLocation, other: StateLocation): boolean {
  const shared = Object.keys(one).filter((key) => key in other);
  return (
    shared.every((key) => one[key] === other[key]) &&
    shared.some((key) => ['key', 'path', 'name', 'prefix', 'address'].includes(key))
  );
}
