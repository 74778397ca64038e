import type { Datum } from '../../evaluate/datum';
import { datumAt, gap, masked } from '../../evaluate/datum-paths';
import { regionName } from '../../schedule/azure-names';
import type { JsonPath } from '../../support/json';
import type { CodeSchedule } from '../code-schedule';
import { idPart } from '../dialects/ids';
import type { ResourceInstance } from '../resource-instance';

const idPaths = [['id'], ['parentId'], ['automation_account_id'], ['resource_group_object', 'id']];
const groupPaths = [['resource_group_name'], ['resourceGroup'], ['resource_group_object', 'name']];
const accountPaths = [
  ['automation_account_name'],
  ['azurerm_automation_account', 'name'],
  ['schedule_account_name'],
  ['update_account_name'],
];

const whole = (text: string | undefined): string | undefined =>
  text && !text.includes(gap) ? text : undefined;

/** Where a resource is deployed, as far as it or the deployment around it says. */
export function whereaboutsOf(resource: ResourceInstance): CodeSchedule['azure'] {
  const first = (
    paths: readonly JsonPath[],
    read: (datum: Datum) => string | undefined,
  ): string | undefined => paths.map((path) => whole(read(datumAt(resource.body, path)))).find(Boolean);
  const inId = (segment: string): string | undefined => first(idPaths, (id) => idPart(id, segment));
  const around = resource.parent && resource.parent.kind !== 'module' ? whereaboutsOf(resource.parent) : {};
  const location = first([['location']], masked);
  const names = resource.kind === 'arm' ? masked(datumAt(resource.body, ['name'])).split('/') : [];
  return {
    subscriptionId:
      inId('subscriptions') ??
      first([['subscription_id'], ['subscriptionId']], masked) ??
      around.subscriptionId,
    resourceGroup: first(groupPaths, masked) ?? inId('resourceGroups') ?? around.resourceGroup,
    location: location && regionName(location),
    automationAccount: first(accountPaths, masked) ?? inId('automationAccounts') ?? whole(names.at(-2)),
  };
}
