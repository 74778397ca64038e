import { isList, valueAt, type JsonPath } from '../../support/json';
import { UserError } from '../../support/user-error';
import type { Deployment } from '../deployment';
import { expiryOf, type OldExport, type OldSchedule } from './old-export';

const configurationType = 'Microsoft.Maintenance/maintenanceConfigurations';
const assignmentType = 'Microsoft.Maintenance/configurationAssignments';
const topicType = 'Microsoft.EventGrid/systemTopics';
const accountType = 'Microsoft.Automation/automationAccounts';

function textAt(value: unknown, ...path: JsonPath): string | undefined {
  const found = valueAt(value, path);
  return typeof found === 'string' ? found : undefined;
}

function resourcesAt(value: unknown, ...path: JsonPath): readonly unknown[] {
  const found = valueAt(value, [...path, 'resources']);
  return isList(found) ? found : [];
}

const isExpression = (text: string): boolean => /^\[(?!\[).*\]$/s.test(text);

/** Undefined for an expression, whose value only the deployment had. */
function literalAt(value: unknown, ...path: JsonPath): string | undefined {
  const text = textAt(value, ...path);
  if (text === undefined || isExpression(text)) return undefined;
  return text.endsWith(']') ? text.replace(/^\[\[/, '[') : text;
}

/** In this form no shell and no URL takes a name for anything else. */
const inUrl = (name: string | undefined): string => encodeURIComponent(name ?? '').replaceAll("'", '%27');

/** az fills in {subscriptionId}. The words in capitals are for the user to fill in. */
const subscriptionId = (id: string | null | undefined): string =>
  `/subscriptions/${id ? inUrl(id) : '{subscriptionId}'}`;

const deleting = (resource: unknown, parent: string, type: string, name: string | undefined): string =>
  `az rest --method delete --url '${parent}/providers/${type}/${inUrl(name)}?api-version=${inUrl(textAt(resource, 'apiVersion'))}'`;

/** A nested deployment holds the assignments of one schedule in one subscription or group. */
function deletingAssignments(nested: unknown, ownSubscription: string | null): string[] {
  const subscription = subscriptionId(literalAt(nested, 'subscriptionId') ?? ownSubscription);
  return resourcesAt(nested, 'properties', 'template').map((assignment) => {
    const machine = literalAt(assignment, 'properties', 'resourceId')?.split('/').map(inUrl).join('/');
    const parent = textAt(assignment, 'scope') ? (machine ?? 'MACHINE_ID') : subscription;
    return deleting(assignment, parent, assignmentType, literalAt(assignment, 'name'));
  });
}

function readConfiguration(
  resource: unknown,
  all: readonly unknown[],
  group: string,
  ownSubscription: string | null,
): OldSchedule {
  const name = literalAt(resource, 'name') ?? '';
  const id = `[resourceId('${configurationType}', '${name.replaceAll("'", "''")}')]`;
  const attached = all.filter((each) => textAt(each, 'dependsOn', 0) === id);
  const topics = attached.filter((each) => textAt(each, 'type') === topicType);
  const window = valueAt(resource, ['properties', 'maintenanceWindow']);
  return {
    name,
    kind: 'update-manager',
    expires: expiryOf(textAt(window, 'expirationDateTime'), textAt(window, 'timeZone')),
    deletes: [
      ...attached.flatMap((each) => deletingAssignments(each, ownSubscription)),
      ...topics.map((topic) => deleting(topic, group, topicType, literalAt(topic, 'name'))),
      deleting(resource, group, configurationType, name),
    ],
  };
}

function readAutomation(resource: unknown, template: unknown, group: string, type: string): OldSchedule {
  const [account, plainName] = literalAt(resource, 'name')?.split('/') ?? [];
  const name =
    plainName ?? /, '\/(.*)'\)\]$/.exec(textAt(resource, 'name') ?? '')?.[1]?.replaceAll("''", "'") ?? '';
  const timing = valueAt(resource, type === 'schedules' ? ['properties'] : ['properties', 'scheduleInfo']);
  const start = /'(\w+)'/.exec(textAt(timing, 'startTime') ?? '')?.[1] ?? '';
  const isOnce = textAt(timing, 'frequency') === 'OneTime';
  return {
    name,
    kind: type === 'schedules' ? 'automation' : 'automation-update',
    expires: expiryOf(
      isOnce ? textAt(template, 'parameters', start, 'defaultValue') : textAt(timing, 'expiryTime'),
    ),
    deletes: [
      deleting(resource, group, `${accountType}/${inUrl(account ?? 'AUTOMATION_ACCOUNT')}/${type}`, name),
    ],
  };
}

function parseTemplate(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new UserError(
      'azuredeploy.json in the export folder is not valid JSON, so what it deploys is unknown. Restore it from Git.',
    );
  }
}

export function readOldTemplate(
  text: string,
  azure: Pick<Deployment['azure'], 'subscriptionId' | 'resourceGroup'>,
): OldExport {
  const template = parseTemplate(text);
  const all = resourcesAt(template);
  const group = `${subscriptionId(azure.subscriptionId)}/resourceGroups/${inUrl(azure.resourceGroup ?? 'RESOURCE_GROUP')}`;
  const schedules = all.flatMap((resource) => {
    const type = textAt(resource, 'type');
    if (type === configurationType) return readConfiguration(resource, all, group, azure.subscriptionId);
    const inAccount = ['schedules', 'softwareUpdateConfigurations'].find(
      (each) => type === `${accountType}/${each}`,
    );
    return inAccount ? readAutomation(resource, template, group, inAccount) : [];
  });
  const assignments = all
    .flatMap((nested) => resourcesAt(nested, 'properties', 'template'))
    .flatMap((assignment) => literalAt(assignment, 'name') ?? []);
  return { schedules, assignments, holdings: [], subscriptions: [] };
}
