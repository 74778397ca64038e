import { Unknown, type Datum, type UnknownCause } from '../../../evaluate/datum';
import { HiddenValue, type SecretCause } from '../../../evaluate/hidden-value';
import { revealed } from '../../../evaluate/terraform/reveal';
import { flatText, leavesOf } from '../../../evaluate/terraform/text';
import { anyType, type Type } from '../../../evaluate/terraform/type';
import { unknownValue } from '../../../evaluate/terraform/value';
import type {
  ExpressionSite,
  Hidden,
  UnknownValue as Gap,
  Value,
} from '../../../evaluate/terraform/value-model';
import type { Place } from '../../../support/place';
import { codeOf } from '../../../syntax/hcl/query';
import { placeIn } from './documents';

// The evaluator's unknowns carry the readers' own as their blame.

export const otherCause: UnknownCause = { kind: 'other' };

export function gapAt(reason: string, site: ExpressionSite, cause = otherCause, type: Type = anyType): Gap {
  return {
    ...unknownValue(reason, type),
    site,
    blame: new Unknown(reason, placeIn(site.file, site.node), cause),
  };
}

const computedSecrets = new WeakMap<Hidden, Unknown>();

/** What follows from a secret is another secret. All uses of one such value share it. */
function computedSecret(gap: Gap, from: Unknown, cause: SecretCause): Unknown {
  const { reason, place } = from;
  const { hidden, site } = gap;
  if (!hidden || !site) return new Unknown(reason, place, cause);
  const facts = { value: () => datumOf(revealed(gap), place), code: codeOf(site.file, site.node), from };
  const secret = computedSecrets.get(hidden) ?? new HiddenValue(reason, place, cause, facts);
  computedSecrets.set(hidden, secret);
  return secret;
}

export function blameOf(gap: Gap, near: Place): Unknown {
  const { blame } = gap;
  if (!(blame instanceof Unknown)) return new Unknown(gap.reason, near, otherCause);
  return blame.cause.kind === 'secret' && !gap.hidden?.isPlain
    ? computedSecret(gap, blame, blame.cause)
    : blame;
}

export function causeOf(value: Value): UnknownCause | undefined {
  return value.kind === 'unknown' && value.blame instanceof Unknown ? value.blame.cause : undefined;
}

function unknownOf(gap: Gap, near: Place): Unknown {
  const whole = blameOf(gap, near);
  const parts: (string | Unknown)[] = [];
  for (const leaf of leavesOf(gap)) {
    const last = parts.at(-1);
    if (leaf.kind === 'unknown') parts.push(blameOf(leaf, near));
    else if (typeof last === 'string') parts[parts.length - 1] = last + flatText(leaf);
    else if (flatText(leaf) !== '') parts.push(flatText(leaf));
  }
  const [only] = parts;
  if (parts.length === 1 && only instanceof HiddenValue) return only;
  return parts.length > 1 ? new Unknown(whole.reason, whole.place, whole.cause, parts) : whole;
}

/** A resource or a module that is handed over whole shows what the code says of it, one level deep. */
export function datumOf(value: Value, near: Place, opensResources = true): Datum {
  if (value.kind === 'unknown') {
    const outline = opensResources ? value.deferred?.outline?.() : undefined;
    return outline ? datumOf(outline, near, false) : unknownOf(value, near);
  }
  if ('items' in value) return value.items.map((item) => datumOf(item, near, opensResources));
  if ('entries' in value)
    return Object.fromEntries(
      Array.from(value.entries, ([key, part]) => [key, datumOf(part, near, opensResources)]),
    );
  return 'value' in value ? value.value : null;
}
