import { Unknown, type Datum } from '../../evaluate/datum';
import {
  datumAt,
  gap,
  isDatumList,
  isDatumObject,
  isSet,
  masked,
  unknownIn,
} from '../../evaluate/datum-paths';
import { regionName } from '../../schedule/azure-names';
import type { Scope } from '../../schedule/model';
import { machineTypes, operatingSystems } from '../../schedule/services';
import type { JsonPath } from '../../support/json';
import { matchSpelling } from '../../support/spelling';
import type { ResourceInstance } from '../resource-instance';
import { azureIdOf, lastSegmentOf } from './ids';
import { namesASchedule } from './unread-modules';

// Assignments of Azure's built-in policy, which gives each machine that it finds an assignment of its own.

export const schedulingPolicy = {
  name: 'ba0df93e-e4ac-479a-aac2-134bbae39a1a',
  title: /Schedule recurring updates using (Azure Update Manager|Update Management Center)$/i,
};

function partsOf({
  kind,
  body,
}: ResourceInstance): Record<
  'definition' | 'parameters' | 'level' | 'excluded' | 'enforcement' | 'narrowing',
  Datum
> {
  const first = (...paths: JsonPath[]): Datum =>
    paths.map((path) => datumAt(body, path)).find((datum) => datum !== null) ?? null;
  if (kind === 'arm')
    return {
      definition: first(['properties', 'policyDefinitionId']),
      parameters: first(['properties', 'parameters']),
      level: first(['scope'], ['parentId'], ['properties', 'scope']),
      excluded: first(['properties', 'notScopes']),
      enforcement: first(['properties', 'enforcementMode']),
      narrowing: ['resourceSelectors', 'overrides'].map((key) => first(['properties', key])),
    };
  return {
    definition: first(['policy_definition_id']),
    parameters: first(['parameters']),
    level: first(
      ['scope'],
      ['management_group_id'],
      ['subscription_id'],
      ['resource_group_id'],
      ['resource_id'],
    ),
    excluded: first(['not_scopes']),
    enforcement: first(['enforce'], ['enforcement_mode']),
    narrowing: ['resource_selectors', 'overrides'].map((key) => first([key])),
  };
}

const definitionOf = (policy: ResourceInstance): string =>
  lastSegmentOf(masked(azureIdOf(partsOf(policy).definition))).toLowerCase();

export const isOfBuiltInPolicy = (policy: ResourceInstance): boolean =>
  definitionOf(policy) === schedulingPolicy.name;

/** A copy of the policy, or an initiative that holds it, may call the parameter something else. */
export function scheduleOfPolicy(policy: ResourceInstance): Datum {
  const { parameters } = partsOf(policy);
  if (!isDatumObject(parameters)) return parameters;
  const valueOf = (key: string): Datum => datumAt(parameters, [key, 'value']);
  const names = Object.keys(parameters);
  const name =
    names.find((key) => namesASchedule(valueOf(key))) ??
    names.find((key) => /maintenance_?config/i.test(key));
  return name === undefined ? null : valueOf(name);
}

/** False for any other policy, and for one that is switched off. */
export function mayAssignMachines(policy: ResourceInstance): boolean {
  const { parameters, enforcement } = partsOf(policy);
  const isOff =
    /^(false|DoNotEnforce)$/i.test(masked(enforcement)) ||
    /^Disabled$/i.test(masked(datumAt(parameters, ['effect', 'value'])));
  const definition = definitionOf(policy);
  if (isOff) return false;
  if (parameters instanceof Unknown) return definition === schedulingPolicy.name || definition.includes(gap);
  return definition === schedulingPolicy.name || scheduleOfPolicy(policy) !== null;
}

export interface PolicyReach {
  /** The ID of what it is assigned to. Null where that is whatever its template is deployed to. */
  readonly level: Datum;
  readonly excluded: readonly Datum[];
  /** Undefined if it cannot be worked out, or the policy is not the built-in one. */
  readonly filter: Scope | undefined;
}

function filterOf(policy: ResourceInstance): Scope | undefined {
  const { parameters, enforcement, narrowing } = partsOf(policy);
  const given = (name: string): Datum => datumAt(parameters, [name, 'value']);
  const lists = ['resourceGroups', 'locations', 'operatingSystemTypes', 'tagValues'].map(
    (name) => given(name) ?? [],
  );
  const [groups = [], locations = [], systems = [], tags = []] = lists.filter(isDatumList);
  const isOpen = unknownIn([lists, given('tagOperator'), given('effect'), enforcement]);
  if (
    isOpen ||
    !isOfBuiltInPolicy(policy) ||
    (isDatumList(narrowing) && narrowing.some(isSet)) ||
    !lists.every(isDatumList) ||
    !tags.every(isDatumObject)
  )
    return undefined;
  return {
    name: policy.address,
    subscriptions: [],
    resourceGroups: groups.map(masked),
    locations: locations.map((each) => regionName(masked(each))),
    osTypes: systems.flatMap((each) => matchSpelling(masked(each), operatingSystems) ?? []),
    machineTypes,
    tags: tags.map((tag) => ({
      name: masked(datumAt(tag, ['key'])),
      values: [masked(datumAt(tag, ['value']))],
    })),
    tagOperator: /^All$/i.test(masked(given('tagOperator'))) ? 'All' : 'Any',
  };
}

export function reachOfPolicy(policy: ResourceInstance): PolicyReach {
  const { level, excluded } = partsOf(policy);
  // In a template, `subscription()` and `resourceGroup()` only repeat where it is deployed.
  const isRepeated =
    policy.kind === 'arm' &&
    !isSet(datumAt(policy.body, ['parentId'])) &&
    level instanceof Unknown &&
    /^\/subscriptions\/[^/]*(\/resourceGroups\/[^/]*)?$/i.test(masked(level));
  return {
    level: isRepeated ? null : level,
    excluded: isDatumList(excluded) ? excluded : excluded === null ? [] : [excluded],
    filter: filterOf(policy),
  };
}

export const describePolicy = ({ address }: ResourceInstance): string =>
  `The policy assignment ${address} assigns machines to it. One that existed before the policy needs a remediation task.`;
