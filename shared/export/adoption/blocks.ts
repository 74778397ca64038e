import { blockOf } from '../../project/terraform-address';
import { sortedBy, unique } from '../../support/collections';
import {
  attributes,
  block,
  call,
  comment,
  Reference,
  type BodyNode,
  type ValueNode,
} from '../../syntax/hcl/nodes';
import { placed, type Claim } from './claims';

export const adoptionFiles = { root: 'adopt.tf', embed: 'patchwindow_adopt.tf' } as const;

const isText = (piece: ValueNode): piece is string => typeof piece === 'string';

function joined(pieces: readonly ValueNode[]): ValueNode {
  if (pieces.every(isText)) return pieces.join('');
  const pattern = pieces.map((piece) => (isText(piece) ? piece.replaceAll('%', '%%') : '%s')).join('');
  return call('format', pattern, ...pieces.filter((piece) => !isText(piece)));
}

/** The old blocks that Terraform must forget. Left to itself, it would destroy what has just been imported. */
export function forgottenBlocks(claims: readonly Claim[]): string[] {
  return unique(
    placed(claims).flatMap(({ adopt: { from }, movedFrom }) => (from && !movedFrom ? blockOf(from) : [])),
  ).sort();
}

/** The Terraform version that the blocks need, where that is above the 1.5 of every export. */
export function floorFor(claims: readonly Claim[]): string | null {
  if (forgottenBlocks(claims).length > 0) return '1.7.0';
  return placed(claims).some(({ movedFrom, destination }) => !movedFrom && !destination.id.every(isText))
    ? '1.6.0'
    : null;
}

export function adoptionBlocks(claims: readonly Claim[]): BodyNode {
  // An address may hold any key, which `ref` refuses. `checkAdoption` has passed the old ones, and `quote` wrote the new.
  const address = (code: string): Reference => new Reference(code);
  const taken = sortedBy(placed(claims), ({ destination }) => destination.address).map(
    ({ destination, movedFrom }) => {
      const to = address(destination.address);
      return movedFrom
        ? block('moved', [], attributes({ from: address(movedFrom), to }))
        : block('import', [], attributes({ to, id: joined(destination.id) }));
    },
  );
  const forgotten = forgottenBlocks(claims).map((from) =>
    block(
      'removed',
      [],
      attributes({ from: address(from) }),
      block('lifecycle', [], attributes({ destroy: false })),
    ),
  );
  const note = comment(
    'Takes over resources that exist. Once it is applied, remove the "adopt" keys from the project.',
  );
  return [taken.length > 0 && note, ...taken, ...forgotten];
}
