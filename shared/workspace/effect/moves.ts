import type { ResourceInstance } from '../../code/resource-instance';
import { isHclCode } from '../../modules/tree/file-names';
import type { Source } from '../../modules/tree/tree';
import { groupBy } from '../../support/collections';
import { folderOf } from '../../support/paths';
import { rememberingEach } from '../../support/remember';
import { parsedOnce } from '../../syntax/hcl/parsed-once';
import { argumentOf, blocksOf, codeOf, isFalse } from '../../syntax/hcl/query';

// What `moved` and `removed` blocks tell Terraform about an address that the code no longer has.

interface Refactoring {
  readonly folder: string;
  readonly from: string;
  /** Null where Terraform is to forget the resource, and leave it in Azure. */
  readonly to: string | null;
}

const refactoringsIn = rememberingEach((source: Source) => {
  const files = [...source.files].filter(
    ([path, text]) => isHclCode(path) && /^\s*(moved|removed)\s*\{/m.test(text),
  );
  const all = files.flatMap(([path, text]): Refactoring[] => {
    const file = parsedOnce(text, path);
    return blocksOf(file).flatMap((block) => {
      const [from, to] = ['from', 'to'].map((name) => {
        const address = argumentOf(block, name);
        return address && codeOf(file, address);
      });
      const isForgotten = isFalse(argumentOf(blocksOf(block, 'lifecycle')[0], 'destroy'));
      return from && (to || isForgotten) ? [{ folder: folderOf(path), from, to: to ?? null }] : [];
    });
  });
  return groupBy(all, ({ folder }) => folder);
});

/** The blocks of each module on the way to a resource, with whole addresses. */
function refactoringsAround(resource: ResourceInstance | null, source: Source): Refactoring[] {
  if (!resource) return [];
  const prefix = resource.parent ? `${resource.parent.address}.` : '';
  const own = refactoringsIn(source).get(folderOf(resource.placeOf([]).file)) ?? [];
  return [
    ...own.map((each) => ({ ...each, from: prefix + each.from, to: each.to && prefix + each.to })),
    ...refactoringsAround(resource.parent, source),
  ];
}

const isWithin = (address: string, outer: string): boolean =>
  address.startsWith(outer) && !/^[\w-]/.test(address.slice(outer.length));

/** Terraform moves a resource to or from its first instance by itself when `count` comes or goes. */
const withoutFirstIndex = (address: string): string => address.replace(/\[0\]$/, '');

/** Whether the state of the old instance becomes that of the new one. `source` is the newer code. */
export function keepsState(old: ResourceInstance, fresh: ResourceInstance, source: Source): boolean {
  if (old.address === fresh.address) return true;
  const moves = new Set(refactoringsAround(fresh, source));
  let { address } = old;
  for (;;) {
    if (withoutFirstIndex(address) === withoutFirstIndex(fresh.address)) return true;
    const move = [...moves].find(({ from, to }) => to !== null && isWithin(address, from));
    if (!move) return false;
    moves.delete(move);
    address = move.to + address.slice(move.from.length);
  }
}

/** Whether a `removed` block keeps Terraform from destroying it. */
export function isForgotten(old: ResourceInstance, source: Source): boolean {
  const withoutKeys = (address: string): string => address.replace(/\[("(\\.|[^"\\])*"|\d+)\]/g, '');
  return refactoringsAround(old, source).some(
    ({ from, to }) => to === null && isWithin(withoutKeys(old.address), withoutKeys(from)),
  );
}
