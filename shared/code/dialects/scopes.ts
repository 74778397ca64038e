import type { Datum } from '../../evaluate/datum';
import { datumAt, isDatumList, isDatumObject, isSet, masked, unknownIn } from '../../evaluate/datum-paths';
import { machineTypeNamed, readScope } from '../../project/read/targets';
import type { ScopeEntry } from '../../project/schema';
import { listOrNothing } from '../../project/spell';
import type { Field } from '../../schedule/field';
import type { Scope } from '../../schedule/model';
import { machineTypes, operatingSystems } from '../../schedule/services';
import { groupBy, unique } from '../../support/collections';
import type { JsonPath } from '../../support/json';
import { matchSpelling } from '../../support/spelling';
import type { FieldReader } from './field-reader';
import { idPart } from './ids';
import type { FilterLayout } from './target-layouts';

/** `entry` keeps a scope that Azure would refuse as it is written. */
export interface ReadScope {
  readonly field: Field<Scope>;
  readonly entry: ScopeEntry | null;
}

const listOf = (datum: Datum): readonly Datum[] =>
  isDatumList(datum) ? datum : datum === null ? [] : [datum];
const textsOf = (datum: Datum): string[] | undefined =>
  isSet(datum) ? listOf(datum).map(masked) : undefined;

function tagsOf(written: Datum, hasBlocks: boolean): ScopeEntry['tags'] {
  // Azure's own examples also give a list of maps.
  const pairs = listOf(written).flatMap((item): (readonly [string, Datum])[] => {
    if (hasBlocks) return [[masked(datumAt(item, ['tag'])), datumAt(item, ['values'])]];
    return isDatumObject(item) ? Object.entries(item) : [];
  });
  const merged = Array.from(
    groupBy(pairs, ([name]) => name),
    ([name, same]) => {
      const values = same.map(([, value]) => value);
      return [name, values.every(isDatumList) ? values.flat().map(masked) : masked(same[0][1])] as const;
    },
  );
  return merged.length > 0 ? Object.fromEntries(merged) : undefined;
}

/** A scope takes each of its groups in each of its subscriptions, so a query over several may need more than one. */
function placesOf(ids: Datum): ScopeEntry[] {
  const bySubscription = groupBy(listOf(ids), (id) => idPart(id, 'subscriptions') ?? masked(id));
  const places = Array.from(bySubscription, ([subscription, own]) => {
    const groups = own.flatMap((id) => idPart(id, 'resourceGroups') ?? []);
    return { subscription, groups: groups.length === own.length ? unique(groups) : undefined };
  });
  return Array.from(groupBy(places, ({ groups }) => String(groups)).values(), (same) => ({
    subscriptions: same.map(({ subscription }) => subscription),
    resourceGroups: same[0].groups,
  }));
}

/** A name that is no type of machine matches nothing. Where all are such, they stay, so that the scope is refused. */
function machineTypesIn(names: readonly string[]): string[] {
  const types = unique(names.flatMap((name) => machineTypeNamed(name) ?? []));
  return types.length > 0 ? types : [...names];
}

/** `base` has what the filter leaves to its surroundings. `index` is the position of the first scope that it gives. */
export function readFilter(
  reader: FieldReader,
  path: JsonPath,
  layout: FilterLayout,
  base: ScopeEntry,
  index: number,
): ReadScope[] {
  const filter = reader.at(path);
  const at = (key: JsonPath | null): Datum => datumAt(filter, key);
  // A module's inputs can be the filter, and its other inputs have no say.
  const unknown = unknownIn(path.length > 0 ? filter : at(layout.ids));
  if (unknown) return [{ field: reader.unknown(['scopes', index], unknown), entry: null }];
  const tags = tagsOf(at(layout.tags), layout.hasTagBlocks);
  const types = machineTypesIn(textsOf(at(layout.resourceTypes)) ?? []);
  const hasBothTypes = types.length > 1 && types.every((type) => matchSpelling(type, machineTypes));
  // Azure takes a filter that names both types and nothing else. A project says the same with both systems.
  const takesAll =
    hasBothTypes && ![layout.resourceGroups, layout.locations, layout.tags].some((key) => isSet(at(key)));
  const places = placesOf(at(layout.ids));
  return (places.length > 0 ? places : [{}]).map((place: ScopeEntry, offset) => {
    const entry: ScopeEntry = {
      name: base.name,
      subscriptions: place.subscriptions ?? textsOf(at(layout.subscriptions)) ?? base.subscriptions,
      resourceGroups: place.resourceGroups ?? textsOf(at(layout.resourceGroups)) ?? base.resourceGroups,
      locations: textsOf(at(layout.locations)),
      osTypes: textsOf(at(layout.osTypes)) ?? (takesAll ? [...operatingSystems] : base.osTypes),
      machineTypes: hasBothTypes ? undefined : (listOrNothing(types) ?? base.machineTypes),
      tags,
      tagOperator: tags && (masked(at(layout.tagOperator)) || base.tagOperator),
    };
    const position = index + offset;
    return { field: readScope(entry, position, reader.origin(['scopes', position], path)), entry };
  });
}
