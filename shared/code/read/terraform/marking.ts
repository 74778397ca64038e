import { Unknown } from '../../../evaluate/datum';
import type { NameScope } from '../../../evaluate/terraform/context';
import { withMembers } from '../../../evaluate/terraform/marks';
import type {
  Document,
  ExpressionSite,
  UnknownValue as Gap,
  Value,
} from '../../../evaluate/terraform/value-model';
import { plainText } from '../../../syntax/hcl/query';
import type { Expression, Range } from '../../../syntax/hcl/syntax';
import { placeIn } from './documents';
import { asSensitive } from './secrets';
import { blameOf, otherCause } from './unknowns';

type Mark = NonNullable<NameScope['mark']>;

const calls = (node: Expression, ...names: string[]): boolean =>
  node.kind === 'call' && names.includes(node.name);

/** What is computed from a reference is no longer that reference, except that Azure ignores the case of an ID. */
function blamed(gap: Gap, { file, node }: ExpressionSite): Gap {
  // The blame stays with the secret itself, however many steps follow from it.
  if (gap.isSecret) return gap;
  const here = placeIn(file, node);
  const blame = blameOf(gap, here);
  if (blame.cause.kind !== 'reference' || calls(node, 'lower', 'upper')) return { ...gap, blame };
  const isReference = gap.deferred !== undefined;
  return {
    ...gap,
    blame: new Unknown(
      blame.reason,
      isReference ? here : blame.place,
      isReference ? blame.cause : otherCause,
    ),
  };
}

function seated(value: Value, file: Document, collection: Expression<'tuple' | 'object'>): Value {
  const members = new Map<string | number | undefined, Range>(
    collection.kind === 'tuple'
      ? collection.items.entries()
      : collection.entries.map((entry) => [plainText(entry.key), entry]),
  );
  return withMembers(value, (part, key) => {
    const member = members.get(key);
    return { ...part, seat: member && { file, collection, member } };
  });
}

function sited(value: Value, site: ExpressionSite): Value {
  const parts = value.parts?.map((part) => (part.site ? part : { ...part, site }));
  return { ...(value.kind === 'unknown' ? blamed(value, site) : value), site, parts };
}

/** Gives each new value the expression that made it. One that only passes through keeps its own. */
export function markingIn(file: Document): Mark {
  return (node, given) => {
    const value = calls(node, 'sensitive', 'core::sensitive') ? asSensitive(given, { file, node }) : given;
    // These hand on one of their arguments, but another value there may not come through.
    if (calls(node, 'min', 'max')) return sited({ ...value, trail: undefined }, { file, node });
    if (value.site) return value;
    return sited(node.kind === 'tuple' || node.kind === 'object' ? seated(value, file, node) : value, {
      file,
      node,
    });
  };
}

/** For code that is in no file, and so cannot be edited. */
export function markingAsFixed(site: ExpressionSite, reason: string): Mark {
  return (node, given) => {
    const value = calls(node, 'sensitive', 'core::sensitive') ? asSensitive(given, site) : given;
    return value.site ? value : { ...sited(value, site), trail: { kind: 'fixed', reason } };
  };
}
