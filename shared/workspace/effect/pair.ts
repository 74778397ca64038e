import { groupBy } from '../../support/collections';

export interface Pairing<Item> {
  readonly pairs: readonly (readonly [Item, Item])[];
  readonly onlyBefore: readonly Item[];
  readonly onlyAfter: readonly Item[];
}

/** Pairs what has the same key, trying each key in turn on what is left. An item with no key sits that round out. */
export function pairBy<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keys: readonly ((item: Item) => string | number | undefined)[],
): Pairing<Item> {
  const pairs: [Item, Item][] = [];
  const [onlyBefore, onlyAfter] = [new Set(before), new Set(after)];
  for (const keyOf of keys) {
    if (onlyBefore.size === 0 || onlyAfter.size === 0) break;
    const candidates = groupBy([...onlyAfter].reverse(), keyOf);
    candidates.delete(undefined);
    for (const item of onlyBefore) {
      const partner = candidates.get(keyOf(item))?.pop();
      if (partner === undefined) continue;
      pairs.push([item, partner]);
      onlyBefore.delete(item);
      onlyAfter.delete(partner);
    }
  }
  return { pairs, onlyBefore: [...onlyBefore], onlyAfter: [...onlyAfter] };
}
