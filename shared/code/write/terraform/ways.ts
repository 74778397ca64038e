import type { Document, ExpressionSite, Trail, Value } from '../../../evaluate/terraform/value-model';
import type { Place } from '../../../support/place';
import { refusedAt, type Refusal } from '../../../support/user-error';
import { plainText } from '../../../syntax/hcl/query';
import type { Expression } from '../../../syntax/hcl/syntax';
import { blameOf } from '../../read/terraform/unknowns';
import { isLiteralText, placeOfValue } from './trace';

// One step from a value back towards its text. Making a change and asking whether one can be made both take these steps.

type TrailOf<Kind> = Extract<Trail, { kind: Kind }>;
type Computed = { readonly kind: 'computed' };

const isWrittenOut = (node: Expression): boolean =>
  ['literal', 'number', 'tuple', 'object'].includes(node.kind) ||
  (node.kind === 'unary' && node.operator === '-' && node.operand.kind === 'number') ||
  (node.kind === 'template' && plainText(node) !== undefined);

export const isMadeOfText = (value: Value): boolean => value.parts !== undefined || isLiteralText(value);

/** `parts` is left for a string that is put together, and for a collection whose members each have their own way. */
export function wayToReplace(
  value: Value,
):
  | TrailOf<'default' | 'reversible' | 'decoded'>
  | { readonly kind: 'written'; readonly site: ExpressionSite }
  | { readonly kind: 'parts' }
  | Computed {
  const { site, trail } = value;
  if (trail?.kind === 'default' || trail?.kind === 'reversible' || trail?.kind === 'decoded') return trail;
  if (trail?.kind === 'fixed' || trail?.kind === 'encoded') return { kind: 'computed' };
  return site && !trail && value.kind !== 'unknown' && isWrittenOut(site.node)
    ? { kind: 'written', site }
    : { kind: 'parts' };
}

export function wayToExtend({
  site,
  trail,
}: Value):
  | TrailOf<'arguments' | 'decoded' | 'default' | 'reversible' | 'gathered'>
  | { readonly kind: 'written'; readonly file: Document; readonly node: Expression<'tuple' | 'object'> }
  | Computed {
  if (trail) return trail.kind === 'fixed' || trail.kind === 'encoded' ? { kind: 'computed' } : trail;
  return site?.node.kind === 'tuple' || site?.node.kind === 'object'
    ? { kind: 'written', file: site.file, node: site.node }
    : { kind: 'computed' };
}

/** The place is where the value itself is made, and not where its inputs are written. */
export function refusalAt(value: Value, near: Place, reason: string): Refusal {
  const trail = value.trail?.kind === 'decoded' ? value.trail : undefined;
  return refusedAt(placeOfValue({ ...value, trail }, [], near), reason);
}

export const notACollection = 'This is neither a list nor an object.';

export function whyComputed(value: Value, near: Place): Refusal {
  if (value.trail?.kind === 'fixed') return refusalAt(value, near, value.trail.reason);
  if (value.kind !== 'unknown')
    return refusalAt(value, near, 'This value is computed, so it cannot be set. Change the code by hand.');
  const { reason, place } = blameOf(value, near);
  return refusedAt(place, `This value is not known, so it cannot be set. ${reason}`);
}
