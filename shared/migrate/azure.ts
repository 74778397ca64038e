import { isReference } from '../hcl/nodes';
import type { CodeSchedule } from '../import/code-schedule';
import { Unknown } from '../import/datum';
import type { AzureEntry } from '../project/schema';
import { regionName } from '../schedule/azure-names';
import { groupBy, unique } from '../support/collections';

const labels = {
  subscriptionId: 'subscription',
  resourceGroup: 'resource group',
  location: 'region',
  automationAccount: 'Automation account',
} as const;
type Key = keyof typeof labels;
const keys: readonly Key[] = ['subscriptionId', 'resourceGroup', 'location', 'automationAccount'];

function valueOf({ azure, schedule }: CodeSchedule, key: Key): string | undefined {
  if (key !== 'location') return azure[key];
  // An Automation schedule is wherever its account is.
  return schedule.kind === 'update-manager' && azure.location ? regionName(azure.location) : undefined;
}

function commonest(values: readonly string[]): string | undefined {
  const groups = [...groupBy(values, (value) => value.toLowerCase()).values()];
  return groups.sort((a, b) => b.length - a.length)[0]?.[0];
}

/** A group that the root module itself makes or looks up, under a name that the files do not give. */
function groupExpressionOf({ found }: CodeSchedule): string | undefined {
  const name = found.body['resource_group_name'];
  if (!(name instanceof Unknown) || name.parts || name.cause.kind !== 'reference') return undefined;
  const { address } = name.cause;
  return /^(data\.)?azurerm_resource_group\./.test(address) && isReference(address) ? address : undefined;
}

/** A project deploys to one place. This is the one that `given` names, else that of the most schedules. */
export function sharedAzure(codes: readonly CodeSchedule[], given: AzureEntry = {}): AzureEntry {
  const azure = { ...given };
  for (const key of keys) azure[key] ??= commonest(codes.flatMap((code) => valueOf(code, key) ?? []));
  const [expression, other] = unique(codes.map(groupExpressionOf));
  if (!azure.resourceGroup && other === undefined) azure.resourceGroupExpression ??= expression;
  return azure;
}

/** Where the project would deploy a schedule to another place than its code does, or may. */
export function* differencesFrom(azure: AzureEntry, code: CodeSchedule): Generator<string> {
  const { kind } = code.schedule;
  const needed: readonly Key[] = [
    'resourceGroup',
    kind === 'update-manager' ? 'location' : 'automationAccount',
  ];
  for (const key of keys) {
    const [own, shared] = [valueOf(code, key), azure[key]];
    if (own && shared && own.toLowerCase() !== shared.toLowerCase())
      yield `Its ${labels[key]} is ${own}, and a project has only one: ${shared}. Give it a project of its own to keep it there.`;
    const isByExpression =
      key === 'resourceGroup' &&
      azure.resourceGroupExpression &&
      azure.resourceGroupExpression === groupExpressionOf(code);
    if (own || !needed.includes(key) || isByExpression) continue;
    yield `Its ${labels[key]} is not known${shared ? `, so ${shared} is used` : `. Set azure.${key}`}.`;
  }
}
