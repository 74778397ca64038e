export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The items whose key an earlier item already has, with letter case ignored as Azure ignores it. */
export function repeatsIgnoringCase<T>(items: Iterable<T>, keyOf: (item: T) => string): T[] {
  return [...groupBy(items, (item) => keyOf(item).toLowerCase()).values()].flatMap((group) => group.slice(1));
}

/** Sorted by code unit, because a locale's order would make output differ between machines. */
export function sortedBy<T>(items: Iterable<T>, keyOf: (item: T) => string): T[] {
  return Array.from(items, (item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ item }) => item);
}

/** The starts, and all that can be reached from them, nearest first. */
export function reachableFrom<T>(starts: Iterable<T>, next: (item: T) => Iterable<T>): Set<T> {
  const found = new Set(starts);
  for (const item of found) for (const each of next(item)) found.add(each);
  return found;
}

export function take<T>(items: Iterable<T>, count: number): T[] {
  const taken: T[] = [];
  if (count <= 0) return taken;
  for (const item of items) {
    if (taken.push(item) === count) break;
  }
  return taken;
}

/** In items sorted by a number, the index of the last whose number is at most `limit`, or 0. */
export function lastIndexUpTo<T>(items: readonly T[], numberOf: (item: T) => number, limit: number): number {
  let low = 0;
  let high = items.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    const item = items[middle];
    if (item !== undefined && numberOf(item) <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The keys that were added, removed or given another value. */
export function changedKeys<K, V>(before: ReadonlyMap<K, V>, after: ReadonlyMap<K, V>): K[] {
  const changed: K[] = [];
  if (before === after) return changed;
  for (const [key, value] of after) if (before.get(key) !== value) changed.push(key);
  const kept = after.size - changed.filter((key) => !before.has(key)).length;
  if (kept < before.size) for (const key of before.keys()) if (!after.has(key)) changed.push(key);
  return changed;
}
