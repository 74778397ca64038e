import { Unknown, type Datum } from '../../evaluate/datum';
import { isSet, masked } from '../../evaluate/datum-paths';
import { readAddress, remoteNameOf } from '../../modules/tree/address';
import type { ResourceInstance } from '../resource-instance';
import { azureIdOf } from './ids';

// What a module whose code is not at hand may hold, going by its name and its inputs.

const tellingName = /maintenance|update[-_.]?manage|software[-_]?update|(?<!dis)patch|automation.*schedule/i;
const tellingInput =
  /(recur_?every|start_?date_?time|install_?patches|monthly_?occurrences?)$|maintenance_?config(uration)?s?_?((resource_?)?(ids?|names?))?$|(^automation|update|patch\w*)_?schedules?$|update_?management_?(configuration|schedule)|software_?update_?config/i;
/** These have maintenance configurations of their own, which patch no machine. */
const ownMaintenance = /(^|[-_])aks|kubernetes|managedcluster|sql/i;

const anyWord = (...words: string[]): RegExp => new RegExp(`(^|[-_])(${words.join('|')})([-_]|$)`, 'i');

/** What Microsoft's modules for one resource hold is known. That for a VM assigns it only if an input says so. */
const verifiedResource = /(^|-)avm-(utl|res-(?!automation|maintenance|authorization|hybrid))/i;
const otherPlatform =
  /^terraform-(aws|google|gcp|oci|alicloud|ibm|digitalocean|vsphere|kubernetes|helm|github|gitlab|azuread|azuredevops|cloudflare|datadog|vault|aviatrix|null|random|local)-(?!.*azure)/i;
/** Whatever else its name says, as in `sql-vm`, `dns-server` or `network-policy`. */
const machinesOrPolicies = anyWord(
  'vms?|vmss|(virtual[-_]?)?machines?|(?<!(sql|postgres|flexible)[-_])servers?|hosts?|compute|arc|jump\\w*',
  'polic(y|ies)|governance|automation|landing[-_]?zones?|platform|baseline|ptn',
);
const otherService = anyWord(
  'naming|label|tags|tagging|regions?|locations|resource[-_]?groups?|budgets?|roles?|rbac|(managed|assigned)[-_]?identity',
  '(virtual[-_]?)?network(ing)?|vnet|subnets?|nsg|firewall|dns|gateway|peering|routes?|bastion|endpoints?|lb|load[-_]?balancer|vpn\\w*|cdn|front[-_]?door',
  'storage|key[-_]?vault|\\w*sql|postgres|cosmos(db)?|redis|database|synapse|service[-_]?bus|event[-_]?hub',
  'aks|kubernetes|container|acr|app[-_]?service|web[-_]?app|function|apim|logic[-_]?app',
  'log[-_]?analytics|diagnostics?|monitor|alerts?|action[-_]?(group|rule)s?|recovery[-_]?(services[-_]?)?vault',
);

function takesNoPart(source: string): boolean {
  const name = nameOf(source);
  if (
    verifiedResource.test(name) ||
    otherPlatform.test(name) ||
    /[-_](azuread|aviatrix)(\.git)?\/\//.test(source)
  )
    return true;
  // In `modules.git//vm/storage`, each folder has a say.
  const path = source.replace(/\?.*/, '').split(/(?<![:/])\/\//)[1] ?? '';
  const parts = [name, ...path.split('/')];
  return (
    parts.some((part) => otherService.test(part)) && !parts.some((part) => machinesOrPolicies.test(part))
  );
}

const hasOwnMaintenance = (source: string): boolean =>
  ownMaintenance.test(nameOf(source)) && !machinesOrPolicies.test(nameOf(source));

function nameOf(source: string): string {
  const [, inBicep] = /^(?:br|ts)[:/](.*):[^:]*$/.exec(source) ?? [];
  if (inBicep) return /\bavm\/.*/.exec(inBicep)?.[0].replaceAll('/', '-') ?? inBicep.replace(/.*[/:]/, '');
  const address = source.replace(/^tfr:\/\/[^/]*\/([^?]*).*/, '$1');
  return remoteNameOf(readAddress(address, null, '.'));
}

/** How likely it is that a call makes a schedule or an assignment. */
export type Chance = 'likely' | 'possible' | 'none';

function chanceFor(source: string, inputs: readonly string[], hasTelling: boolean): Chance {
  const hasSchedules = /automation/i.test(source) && inputs.some((name) => /^(job_?)?schedules$/i.test(name));
  if (tellingName.test(source) || hasSchedules || (hasTelling && !hasOwnMaintenance(source))) return 'likely';
  return takesNoPart(source) ? 'none' : 'possible';
}

/** Where only the names of its inputs are at hand. */
export function chanceByNames(source: string, inputs: readonly string[]): Chance {
  return chanceFor(
    source,
    inputs,
    inputs.some((name) => tellingInput.test(name)),
  );
}

/** It is named for something other than machines, their patching or their policies, and no input says otherwise. */
export const isHarmless = (source: string, inputs: Iterable<string>): boolean =>
  chanceByNames(source, [...inputs]) === 'none';

export function namesASchedule(datum: Datum): boolean {
  return /Microsoft\.Maintenance\/maintenanceConfigurations\//i.test(masked(azureIdOf(datum)));
}

/** Whether a string in it, or a known or unknown part of one, passes the test. */
export function someTextIn(datum: Datum, test: (text: Datum) => boolean): boolean {
  const inner =
    datum instanceof Unknown ? datum.parts : typeof datum === 'object' && datum && Object.values(datum);
  const isText = datum instanceof Unknown || typeof datum === 'string';
  return (isText && test(datum)) || (inner || []).some((each) => someTextIn(each, test));
}

function hasTellingKey(datum: Datum): boolean {
  if (typeof datum !== 'object' || datum === null || datum instanceof Unknown) return false;
  return Object.entries(datum).some(
    ([key, value]) => (isSet(value) && tellingInput.test(key)) || hasTellingKey(value),
  );
}

export function chanceOfPatching({ type, body }: ResourceInstance): Chance {
  return chanceFor(type, Object.keys(body), hasTellingKey(body) || someTextIn(body, namesASchedule));
}
