import type { CodeSchedule } from '../code/code-schedule';
import { inProject } from '../diagnostics/origin';
import { Unknown } from '../evaluate/datum';
import { readPlace } from '../project/read/project';
import type { AzureEntry, PlaceEntry } from '../project/schema';
import { regionName } from '../schedule/azure-names';
import { isKnown } from '../schedule/field';
import { groupBy, unique } from '../support/collections';
import { quoted } from '../support/words';
import { isReference } from '../syntax/hcl/nodes';
import type { Note } from './targets';

const labels = {
  resourceGroup: 'resource group',
  location: 'region',
  automationAccount: 'Automation account',
} as const;
type Key = keyof typeof labels;
const keys: readonly Key[] = ['resourceGroup', 'location', 'automationAccount'];

function writtenIn({ azure, schedule }: CodeSchedule, key: Key): string | undefined {
  if (key !== 'location') return azure[key];
  // An Automation schedule is wherever its account is.
  return schedule.kind === 'update-manager' && azure.location ? regionName(azure.location) : undefined;
}

/** Code that is not deployed yet can have a placeholder, which a project would refuse. */
function valueOf(code: CodeSchedule, key: Key): string | undefined {
  const written = writtenIn(code, key);
  return isKnown(readPlace({ [key]: written }, inProject())[key]) ? written : undefined;
}

function commonest(values: readonly string[]): string | undefined {
  const groups = [...groupBy(values, (value) => value.toLowerCase()).values()];
  return groups.sort((a, b) => b.length - a.length)[0]?.[0];
}

/** A group that the root module itself makes or looks up, under a name that the files do not give. */
function groupExpressionOf({ resource }: CodeSchedule): string | undefined {
  const name = resource.body['resource_group_name'];
  if (!(name instanceof Unknown) || name.parts || name.cause.kind !== 'reference') return undefined;
  const { address } = name.cause;
  return /^(data\.)?azurerm_resource_group\./.test(address) && isReference(address) ? address : undefined;
}

/** The project's place: the one that `given` names, else that of the most schedules. */
export function sharedAzure(codes: readonly CodeSchedule[], given: AzureEntry = {}): AzureEntry {
  const azure = { ...given };
  for (const key of keys) azure[key] ??= commonest(codes.flatMap((code) => valueOf(code, key) ?? []));
  const [expression, other] = unique(codes.map(groupExpressionOf));
  if (!azure.resourceGroup && other === undefined) azure.resourceGroupExpression ??= expression;
  return azure;
}

/** What a schedule must set for itself to stay where its code has it. Each difference and doubt is noted. */
export function ownPlace(azure: AzureEntry, code: CodeSchedule, note: Note): PlaceEntry | undefined {
  const needed: readonly Key[] = [
    'resourceGroup',
    code.schedule.kind === 'update-manager' ? 'location' : 'automationAccount',
  ];
  const hasOwnGroup =
    azure.resourceGroupExpression !== undefined && azure.resourceGroupExpression === groupExpressionOf(code);
  const place: PlaceEntry = {};
  for (const key of keys) {
    const [own, shared] = [valueOf(code, key), azure[key]];
    const difference = `Its ${labels[key]} is ${own}, and the project's is ${shared}.`;
    if (!own) {
      if (!needed.includes(key) || (key === 'resourceGroup' && hasOwnGroup)) continue;
      const written = writtenIn(code, key);
      const fault = written ? `, ${quoted(written)}, is not a name that Azure takes` : ' is not known';
      note(`Its ${labels[key]}${fault}${shared ? `, so ${shared} is used` : `. Set azure.${key}`}.`);
    } else if (own !== shared) {
      place[key] = own;
      note(`${difference} It keeps its own, under its "azure" key.`);
    }
  }
  return Object.keys(place).length > 0 ? place : undefined;
}
