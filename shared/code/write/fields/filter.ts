import { isDatumList, isDatumObject, isSet, masked } from '../../../evaluate/datum-paths';
import { regionName } from '../../../schedule/azure-names';
import { resourceTypesOf, tagFilters } from '../../../schedule/azure-values';
import { soleTypeOf, type Scope } from '../../../schedule/model';
import { sameJson, type JsonObject, type JsonPath } from '../../../support/json';
import type { FilterLayout } from '../../dialects/target-layouts';
import { itemsAt, namesAt, writeList } from '../collections';
import type { EditedBody } from '../revision';
import { writeWord } from './rule';

const exactly = { identity: String };

function writeTagBlocks(filter: EditedBody, path: JsonPath, { tags }: Scope): void {
  const names = (): string[] =>
    itemsAt(filter, path).map((_, index) => masked(filter.get([...path, index, 'tag'])));
  for (const { name, values } of tags) {
    const index = names().indexOf(name);
    if (index < 0) filter.set([...path, names().length], { tag: name, values });
    else writeList(filter, [...path, index, 'values'], values, exactly);
  }
  for (const name of names())
    if (!tags.some((tag) => tag.name === name)) filter.set([...path, names().indexOf(name)], undefined);
}

function writeTagMap(filter: EditedBody, path: JsonPath, scope: Scope): void {
  const old = filter.get(path);
  if (!isDatumObject(old)) {
    // Azure's own examples give a list of maps, which it also takes as one map.
    if (scope.tags.length > 0 || isDatumList(old)) filter.set(path, tagFilters(scope));
    return;
  }
  for (const name of namesAt(filter, path))
    if (!scope.tags.some((tag) => tag.name === name)) filter.set([...path, name], undefined);
  for (const { name, values } of scope.tags) writeList(filter, [...path, name], values, exactly);
}

/** The IDs that a legacy query has for its subscriptions and groups. */
function queryIds({ subscriptions, resourceGroups }: Scope): string[] {
  return subscriptions.flatMap((id) =>
    resourceGroups.length === 0
      ? [`/subscriptions/${id}`]
      : resourceGroups.map((group) => `/subscriptions/${id}/resourceGroups/${group}`),
  );
}

/** Writes the parts that differ from `old`. Without that, whatever the filter has is compared. */
export function writeFilter(
  filter: EditedBody,
  layout: FilterLayout,
  scope: Scope,
  old: Scope | undefined,
): void {
  const differs = (key: keyof Scope): boolean => !sameJson(scope[key], old?.[key]);
  const list = (
    path: JsonPath | null,
    items: readonly string[],
    identity?: (text: string) => string,
  ): void => {
    if (path && (items.length > 0 || isSet(filter.get(path))))
      writeList(filter, path, items, identity && { identity });
  };
  if (differs('subscriptions') || differs('resourceGroups')) list(layout.ids, queryIds(scope));
  if (differs('subscriptions')) list(layout.subscriptions, scope.subscriptions);
  if (differs('resourceGroups')) list(layout.resourceGroups, scope.resourceGroups);
  if (differs('locations')) list(layout.locations, scope.locations, regionName);
  // A filter of both types alone is read as one of both systems, which are not written yet.
  if (differs('osTypes') || differs('machineTypes')) list(layout.osTypes, scope.osTypes);
  if (
    differs('machineTypes') &&
    (soleTypeOf(scope) || (layout.resourceTypes && isSet(filter.get(layout.resourceTypes))))
  )
    list(layout.resourceTypes, resourceTypesOf(scope));
  if (differs('tags')) (layout.hasTagBlocks ? writeTagBlocks : writeTagMap)(filter, layout.tags, scope);

  const isWritten = isSet(filter.get(layout.tagOperator));
  // azurerm refuses an operator without tags. With one tag it changes nothing, so it is not added for that.
  if (scope.tags.length === 0) {
    if (layout.hasTagBlocks && differs('tags')) filter.set(layout.tagOperator, undefined);
  } else if (isWritten || scope.tags.length > 1 || (differs('tagOperator') && old?.tags.length))
    if (isWritten || differs('tags') || differs('tagOperator'))
      writeWord(filter, layout.tagOperator, scope.tagOperator);
}

/** The least that a new legacy query can be. `writeFilter` does the rest. */
export function newQuery({ ids, subscriptions }: FilterLayout, scope: Scope): JsonObject {
  const [key = ''] = ids ?? subscriptions ?? [];
  return { [key]: ids ? queryIds(scope) : scope.subscriptions };
}
