import {
  addItem,
  addMember,
  removeItem,
  removeMembers,
  replaceCode,
  setArgument,
  type TextEdit,
} from '../../syntax/hcl/edit';
import { Reference } from '../../syntax/hcl/nodes';
import { printValue } from '../../syntax/hcl/print';
import { argumentOf, attributeOf, blocksOf, codeOf, plainText } from '../../syntax/hcl/query';
import { asTraversal, keysOf, type TraversalStep } from '../../syntax/hcl/references';
import type { Block, Expression } from '../../syntax/hcl/syntax';
import type { Placed } from './module';

// The lists in a resource's `lifecycle` block are read and edited only here.

type ListName = 'ignore_changes' | 'replace_triggered_by';

export const lifecycleOf = ({ block }: Placed): Block | undefined => blocksOf(block, 'lifecycle')[0];

/** A value that is no list, such as `all`, counts as the only item. */
export function itemsOfList(list: Expression | undefined): readonly Expression[] {
  if (!list) return [];
  return list.kind === 'tuple' ? list.items : [list];
}

export const lifecycleItems = (resource: Placed, name: ListName): readonly Expression[] =>
  itemsOfList(argumentOf(lifecycleOf(resource), name));

/** An item of `ignore_changes` in steps. Terraform 0.11 and JSON have it in quotes, and 0.11 has a star for `all`. */
export function ignoredPathOf(item: Expression): TraversalStep['key'][] {
  const text = plainText(item);
  if (text === undefined) return keysOf(asTraversal(item));
  if (text === '*') return ['all'];
  return text
    .replace(/"?\]/g, '')
    .split(/\.|\["?/)
    .map((key) => (/^\d+$/.test(key) ? Number(key) : key));
}

export const meansAll = (item: Expression): boolean => ignoredPathOf(item).join('.') === 'all';

export const ignoresAll = (resource: Placed): boolean =>
  lifecycleItems(resource, 'ignore_changes').some(meansAll);

function withoutList(resource: Placed, name: ListName): TextEdit[] {
  const { file } = resource;
  const lifecycle = lifecycleOf(resource);
  const list = attributeOf(lifecycle, name);
  if (!lifecycle || !list) return [];
  // The text is compared, so that a block that still holds a comment stays.
  const content = codeOf(file, { start: lifecycle.open + 1, end: lifecycle.end - 1 });
  return removeItem(file, content.trim() === codeOf(file, list) ? lifecycle : list);
}

function withNewList(resource: Placed, name: ListName, items: readonly string[]): TextEdit[] {
  const { file, block } = resource;
  const references = items.map((code) => new Reference(code));
  const codeAt = (indent: string): string => (items.includes('all') ? 'all' : printValue(references, indent));
  const lifecycle = lifecycleOf(resource);
  return lifecycle
    ? setArgument(file, lifecycle, name, codeAt(''))
    : addItem(file, block, `lifecycle {\n  ${name} = ${codeAt('  ')}\n}`);
}

/**
 * Adds and removes items, and with them the list and the block as they are needed. An added item takes the place
 * of a removed one, so that editing a path keeps its comments. A list and `all` replace each other.
 */
export function changeLifecycleList(
  resource: Placed,
  name: ListName,
  { add = [], remove = [] }: { readonly add?: readonly string[]; readonly remove?: readonly Expression[] },
): TextEdit[] {
  const { file } = resource;
  const list = argumentOf(lifecycleOf(resource), name);
  if (add.length === 0 && itemsOfList(list).every((item) => remove.includes(item)))
    return withoutList(resource, name);
  if (list?.kind !== 'tuple' || codeOf(file, list) === '[]' || add.includes('all'))
    return add.length > 0 ? withNewList(resource, name, add) : [];
  return [
    ...add.flatMap((code, turn) => {
      const gone = remove[turn];
      return gone ? replaceCode(file, gone, code) : addMember(file, list, code);
    }),
    ...removeMembers(file, list, remove.slice(add.length)),
  ];
}
