import { remove, setTo } from '../../diagnostics/finding';
import { within, type Origin } from '../../diagnostics/origin';
import { parseMachineId } from '../../schedule/azure-names';
import { allOf, invalid, isKnown, known, mapField, type Field } from '../../schedule/field';
import type { Machine, Scope } from '../../schedule/model';
import {
  machineTypes,
  operatingSystems,
  resourceTypes,
  tagOperators,
  type MachineType,
} from '../../schedule/services';
import { unique } from '../../support/collections';
import { sameIgnoringCase } from '../../support/spelling';
import { quoted } from '../../support/words';
import { isReference } from '../../syntax/hcl/nodes';
import type { MachineEntry, ScopeEntry } from '../schema';
import { unknownKeyIn } from './scope-keys';
import {
  choiceOf,
  matching,
  readEach,
  readOptional,
  readRegion,
  readResourceGroup,
  readSubscription,
} from './values';
import type { Reader } from './values';

export const readReference: Reader<string> = (text, origin) =>
  isReference(text) && text.includes('.')
    ? known(text, origin)
    : invalid(
        text,
        origin,
        `${quoted(text)} is not a Terraform reference like module.server_1.id. Put anything more complex in a local, and name that.`,
      );

/** The type of machine that Azure calls so. */
export const machineTypeNamed = (resourceType: string): MachineType | undefined =>
  machineTypes.find((type) => sameIgnoringCase(resourceType.trim(), resourceTypes[type]));

const readMachineType: Reader<MachineType> = (text, origin) =>
  choiceOf(machineTypes, 'a type of machine')(machineTypeNamed(text) ?? text, origin);

export function readMachine(written: string | MachineEntry, origin: Origin): Field<Machine> {
  const entry = typeof written === 'string' ? { id: written } : written;
  const removal = [remove('Remove the machine', origin)];
  const region = readOptional(entry.location, within(origin, 'location'), readRegion);
  if (!isKnown(region)) return region;
  const location = region.value;

  if (entry.expression === undefined) {
    const id = parseMachineId(entry.id ?? '');
    if (id) return known({ by: 'id', ...id, location }, origin);
    const reason = `${quoted(entry.id ?? '')} is not the resource ID of an Azure VM or an Arc machine. Copy it from the machine's Properties page.`;
    return invalid(written, origin, reason, removal);
  }
  if (entry.id !== undefined) {
    return invalid(written, origin, 'A machine has an id or an expression, not both. Remove one.');
  }
  const expression = readReference(entry.expression.trim(), within(origin, 'expression'));
  if (!isKnown(expression)) return expression;
  const key = entry.key?.trim();
  if (!key) {
    const place = within(origin, 'key');
    const suggested = expression.value.replace(/\.id$/, '').replace(/\W+/g, '_');
    return invalid(entry.key, place, 'Terraform needs a key for this machine that is known before apply.', [
      setTo(`Use ${suggested}`, place, suggested),
    ]);
  }
  const likelyType = expression.value.includes('azurerm_arc_machine.') ? 'arc' : 'vm';
  const type = readMachineType(entry.type ?? likelyType, within(origin, 'type'));
  if (!isKnown(type)) return type;
  return known({ by: 'expression', key, expression: expression.value, type: type.value, location }, origin);
}

function readTagFilters(tags: ScopeEntry['tags'], origin: Origin): Field<Scope['tags']> {
  const filters = Object.entries(tags ?? {}).map(([name, values]): Field<Scope['tags'][number]> => {
    const place = within(origin, name);
    const removal = [remove('Remove the tag', place)];
    if (!name.trim()) return invalid(name, place, 'A tag filter has no name. Name it or remove it.', removal);
    if (values === null || (Array.isArray(values) && values.length === 0)) {
      return invalid(values, place, `The tag ${quoted(name)} has no value to match. Add one.`, removal);
    }
    if (Array.isArray(values)) {
      const filled = unique(values.map(String)).filter((value) => value !== '');
      if (!values.includes('')) return known({ name, values: filled }, place);
      const fixes = filled.length > 0 ? [setTo('Remove the empty value', place, filled)] : removal;
      return invalid(
        values,
        place,
        `The tag ${quoted(name)} has an empty value, which the provider cannot send.`,
        fixes,
      );
    }
    const reason = `The value of tag ${quoted(name)} must be a list. Azure would drop the filter and patch every machine.`;
    return invalid(values, place, reason, [setTo('Make it a list', place, [String(values)])]);
  });
  return allOf(filters, origin);
}

const readScopeName = matching(
  /^[^<>%&:\\?/#\p{Cc}]{1,80}$/u,
  'cannot name a scope. Use 1 to 80 characters, without < > % & : \\ ? / or #.',
);

const readAssignmentName = matching(
  /^[^<>%&:\\?/#\p{Cc}]+$/u,
  'cannot name an assignment. Leave out < > % & : \\ ? / and #.',
);

export function readScope(entry: ScopeEntry, index: number, origin: Origin): Field<Scope> {
  const list = <T>(
    key: 'subscriptions' | 'resourceGroups' | 'locations' | 'osTypes' | 'machineTypes',
    read: Reader<T>,
  ): Field<T[]> => {
    const place = within(origin, key);
    const items = readEach(entry[key], place, read);
    if (items.length > 0 || !entry[key]?.length) return mapField(allOf(items, place), unique);
    return invalid(
      entry[key],
      place,
      'This filter is blank, so it would let every machine through. Fill it in or remove it.',
      [remove('Remove the filter', place)],
    );
  };

  const stray = unknownKeyIn(entry, origin);
  if (stray) return stray;
  const name = readScopeName(entry.name?.trim() ?? `scope-${index + 1}`, within(origin, 'name'));
  if (!isKnown(name)) return name;
  const assignment = readOptional(entry.assignmentName, within(origin, 'assignmentName'), readAssignmentName);
  if (!isKnown(assignment)) return assignment;
  const subscriptions = list('subscriptions', readSubscription);
  if (!isKnown(subscriptions)) return subscriptions;
  const resourceGroups = list('resourceGroups', readResourceGroup);
  if (!isKnown(resourceGroups)) return resourceGroups;
  const locations = list('locations', readRegion);
  if (!isKnown(locations)) return locations;
  const osTypes = list('osTypes', choiceOf(operatingSystems, 'an operating system'));
  if (!isKnown(osTypes)) return osTypes;
  const types = list('machineTypes', readMachineType);
  if (!isKnown(types)) return types;
  const isByType = types.value.length === 1;
  const tags = readTagFilters(entry.tags, within(origin, 'tags'));
  if (!isKnown(tags)) return tags;
  const operator = choiceOf(tagOperators, 'a tag operator')(
    entry.tagOperator ?? 'All',
    within(origin, 'tagOperator'),
  );
  if (!isKnown(operator)) return operator;

  if (!isByType && [resourceGroups, locations, osTypes, tags].every((filter) => filter.value.length === 0)) {
    const reason = `The scope ${quoted(name.value)} has an empty filter. Add a resource group, region, operating system or tag.`;
    return invalid(entry, origin, reason, [remove('Remove the scope', origin)]);
  }
  const scope = {
    name: name.value,
    ...(assignment.value !== null && { assignmentName: assignment.value }),
    subscriptions: subscriptions.value,
    resourceGroups: resourceGroups.value,
    locations: locations.value,
    osTypes: osTypes.value,
    machineTypes: isByType ? types.value : machineTypes,
    tags: tags.value,
    tagOperator: operator.value,
  };
  return known(scope, origin);
}

/** The scope of a legacy schedule is a query, which finds only Azure VMs. */
export function readQuery(entry: ScopeEntry, index: number, origin: Origin): Field<Scope> {
  const scope = readScope(entry, index, origin);
  if (!isKnown(scope) || !scope.value.machineTypes.includes('arc')) return scope;
  if (!entry.machineTypes?.length) return known({ ...scope.value, machineTypes: ['vm'] }, origin);
  const place = within(origin, 'machineTypes');
  const reason = 'The queries of Automation Update Management take in only Azure VMs.';
  return invalid(entry.machineTypes, place, reason, [setTo('Take in Azure VMs only', place, ['vm'])]);
}
