import { Unknown, type Datum } from '../../evaluate/datum';
import { isSet, masked } from '../../evaluate/datum-paths';
import { readAddress, remoteNameOf } from '../../modules/tree/address';
import type { ResourceInstance } from '../resource-instance';

// What a module whose code is not at hand may hold, going by its name and its inputs.

const tellingName =
  /maintenance|update[-_]?manage|patch(ing|[-_/]|$)(?<!dispatch.*)|automation[-_]?schedule/i;
const tellingInput =
  /(recur_?every|start_?date_?time|install_?patches|monthly_?occurrences?)$|maintenance_?config(uration)?s?(_(resource_)?(ids?|names?))?$|^(automation|update|patch\w*)_schedules?$|update_management_(configuration|schedule)/i;
/** These have maintenance configurations of their own, which patch no machine. */
const hasOwnMaintenance = /aks|kubernetes|managedcluster|sql/i;

const takesNoPart = new RegExp(
  `^terraform-(?!azure|azapi)\\w+-(?!.*azure)|(^|[-_])(${[
    'avm-utl|avm-res-(?!automation|maintenance|authorization|hybrid)',
    'naming|label|tags|tagging|regions?|resource[-_]?groups?|budgets?|roles?|rbac|identity',
    '(virtual[-_]?)?network(ing)?|vnet|subnets?|nsg|firewall|dns|gateway|peering|routes?|bastion|endpoints?|lb|loadbalancer|vpn|cdn|front[-_]?door',
    'storage|key[-_]?vault|\\w*sql|postgres|cosmos(db)?|redis|database|service[-_]?bus|event[-_]?hub',
    'aks|kubernetes|container|acr|app[-_]?service|web[-_]?app|function|apim|log[-_]?analytics|diagnostics?',
  ].join('|')})((?<=-)|[-_]|$)`,
  'i',
);

function nameOf(source: string): string {
  const address = source.replace(/^tfr:\/\/[^/]*\/([^?]*).*/, '$1');
  return remoteNameOf(readAddress(address, null, '.'));
}

/** It is named for something other than machines, their patching or their policies, and no input says otherwise. */
export function isHarmless(source: string, inputs: Iterable<string>): boolean {
  return (
    takesNoPart.test(nameOf(source)) &&
    !tellingName.test(source) &&
    ![...inputs].some((name) => tellingInput.test(name))
  );
}

function namesASchedule(datum: Datum): boolean {
  const cause = datum instanceof Unknown ? datum.cause : undefined;
  return /Microsoft\.Maintenance\/maintenanceConfigurations/i.test(
    (cause?.kind === 'reference' && cause.id) || masked(datum),
  );
}

function hasTellingInput(datum: Datum): boolean {
  if (typeof datum !== 'object' || datum === null || datum instanceof Unknown) return namesASchedule(datum);
  return Object.entries(datum).some(
    ([key, value]) => (isSet(value) && tellingInput.test(key)) || hasTellingInput(value),
  );
}

/** How likely it is that a call makes a schedule or an assignment. */
export function chanceOfPatching({ type, body }: ResourceInstance): 'likely' | 'possible' | 'none' {
  if (tellingName.test(type) || (/automation/i.test(type) && 'schedules' in body)) return 'likely';
  if (hasTellingInput(body) && !hasOwnMaintenance.test(nameOf(type))) return 'likely';
  return takesNoPart.test(nameOf(type)) ? 'none' : 'possible';
}
