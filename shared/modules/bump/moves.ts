import { pathStartsWith, type JsonPath } from '../../support/json';
import { argumentOf, blocksOf, isFalse } from '../../syntax/hcl/query';
import { asTraversal, keysOf } from '../../syntax/hcl/references';
import type { Block, Expression } from '../../syntax/hcl/syntax';
import type { Module, Resource } from '../tree/module';

// An address is held in steps, such as `['module', 'vm', 0]`.

/** `module.vm`, whichever instance or part of it the address goes on to. */
export const blockNamedBy = (address: JsonPath): string => address.slice(0, 2).join('.');

export interface StateMove {
  readonly from: JsonPath;
  readonly to: JsonPath;
  /** Either end names one instance, so the other does too, even with no key. */
  readonly isOfInstance: boolean;
}

const addressIn = (block: Block, name: string): JsonPath =>
  keysOf(asTraversal(argumentOf(block, name))).filter((key) => key !== null);

const endsInKey = (address: Expression | undefined): boolean => address?.kind === 'index';

export function movesOf({ moves }: Module): StateMove[] {
  return moves
    .map(({ block }) => ({
      from: addressIn(block, 'from'),
      to: addressIn(block, 'to'),
      isOfInstance: endsInKey(argumentOf(block, 'from')) || endsInKey(argumentOf(block, 'to')),
    }))
    .filter(({ from, to }) => from.length > 1 && to.length > 1);
}

export const moveKeyOf = ({ from, to }: StateMove): string => JSON.stringify([from, to]);

/** Terraform itself moves a resource between no key and 0, unless a `moved` block names it. */
function impliedMoves(before: Module, after: Module, written: readonly StateMove[]): StateMove[] {
  const current = new Map(after.resources.map((resource) => [resource.address, resource]));
  const named = new Set(written.flatMap(({ from, to }) => [from, to].map(blockNamedBy)));
  return before.resources.flatMap((was) => {
    const now = current.get(was.address);
    if (!now || named.has(was.address) || [was, now].some(({ block }) => argumentOf(block, 'for_each')))
      return [];
    const firstOf = ({ type, name, block }: Resource): JsonPath =>
      argumentOf(block, 'count') ? [type, name, 0] : [type, name];
    const [from, to] = [firstOf(was), firstOf(now)];
    return from.length === to.length ? [] : { from, to, isOfInstance: true };
  });
}

/** The moves that a caller of the earlier version has yet to make. */
export function movesBetween(before: Module, after: Module): StateMove[] {
  const done = new Set(movesOf(before).map(moveKeyOf));
  const written = movesOf(after);
  return [...written.filter((move) => !done.has(moveKeyOf(move))), ...impliedMoves(before, after, written)];
}

/** Where a chain of moves leaves an address. With `isWhole` it stands for all instances of a block. */
export function destinationOf(start: JsonPath, moves: readonly StateMove[], isWhole: boolean): JsonPath {
  const unused = new Set(moves);
  let address = start;
  const applies = (move: StateMove): boolean =>
    unused.has(move) &&
    pathStartsWith(address, move.from) &&
    (!move.isOfInstance || (!isWhole && address.length === move.from.length));
  for (let move = moves.find(applies); move; move = moves.find(applies)) {
    unused.delete(move);
    address = [...move.to, ...address.slice(move.from.length)];
  }
  return address;
}

/** True where a `removed` block takes the address out of the state and leaves the real thing alone. */
export function isForgotten({ files }: Module, address: JsonPath): boolean {
  return files
    .flatMap((file) => blocksOf(file, 'removed'))
    .some(
      (block) =>
        addressIn(block, 'from').join('.') === address.join('.') &&
        isFalse(argumentOf(blocksOf(block, 'lifecycle')[0], 'destroy')),
    );
}
