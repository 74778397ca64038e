import { unique } from '../../support/collections';
import { attributeOf, plainText } from '../../syntax/hcl/query';
import type { Attribute, Expression } from '../../syntax/hcl/syntax';
import { ignoredPathOf, lifecycleItems } from '../tree/lifecycle';
import type { Module, Resource } from '../tree/module';
import { dotted, isItem, partsOf } from './body';
import { schemaOf } from './schema';
import type { TypeTable } from './type-table';

/** An item of either list that names a path inside the body. */
export interface Ignored {
  readonly path: string;
  readonly item: Expression;
}

export const bodyChangesOf = ({ block }: Resource): Attribute | undefined =>
  attributeOf(block, 'ignore_body_changes');

export function ignoredByProvider(resource: Resource): Ignored[] {
  const list = bodyChangesOf(resource)?.value;
  return (list?.kind === 'tuple' ? list.items : []).flatMap((item) => {
    const path = plainText(item);
    return path ? { path, item } : [];
  });
}

export function ignoredByLifecycle(resource: Resource): Ignored[] {
  return lifecycleItems(resource, 'ignore_changes').flatMap((item) => {
    const [root, ...keys] = ignoredPathOf(item);
    return root === 'body' && keys.length > 0 ? { path: keys.join('.'), item } : [];
  });
}

/** True where `ignore_body_changes` is more than a list of plain strings. */
export function hasComputedPaths(resource: Resource): boolean {
  const list = bodyChangesOf(resource)?.value;
  if (!list) return false;
  return list.kind !== 'tuple' || list.items.length > ignoredByProvider(resource).length;
}

/** `ignore_body_changes` cannot reach into a list, so such a path stands for the whole list. */
export function upToList(module: Module, resource: Resource, paths: readonly string[]): string[] {
  const lists = partsOf(module, resource).flatMap(({ steps }) =>
    steps.findIndex(isItem) === steps.length - 1 ? dotted(steps.slice(0, -1)) : [],
  );
  return paths.map(
    (path) =>
      lists.find((list) => path.startsWith(`${list}.`)) ?? path.replace(/(\.\d+(\.|$)|\[[\d*]).*/, ''),
  );
}

/** The lists under the paths that are not among them, and in which Azure fills in read-only properties. */
export function unnamedLists(
  module: Module,
  resource: Resource,
  paths: readonly string[],
  types: readonly TypeTable[],
): string[] {
  const schema = schemaOf(resource, types);
  const lists = partsOf(module, resource)
    .filter((part) => !part.steps.some(isItem) && schema?.gainsReadOnly(part))
    .map(({ steps }) => dotted(steps));
  return unique(lists).filter(
    (list) => !paths.includes(list) && paths.some((path) => list.startsWith(`${path}.`)),
  );
}
