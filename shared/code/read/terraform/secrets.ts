import { HiddenValue, secretAt, type SecretCause } from '../../../evaluate/hidden-value';
import { itemOf } from '../../../evaluate/terraform/access';
import { asString } from '../../../evaluate/terraform/convert';
import { rebuilt, revealed } from '../../../evaluate/terraform/reveal';
import { isPrimitive } from '../../../evaluate/terraform/type';
import { stringValue, unknownValue } from '../../../evaluate/terraform/value';
import type { ExpressionSite, UnknownValue as Gap, Value } from '../../../evaluate/terraform/value-model';
import type { JsonKey } from '../../../support/json';
import type { Place } from '../../../support/place';
import { once, rememberingAll } from '../../../support/remember';
import { isTrue } from '../../../syntax/hcl/query';
import { placeIn } from './documents';
import type { Section } from './section';
import { causeOf, datumOf } from './unknowns';

// A secret's value goes no further than where it is marked, so nothing that is computed from it can show it.

interface Marked {
  readonly cause: SecretCause;
  readonly reason: string;
  readonly place: Place;
}

const inside = (marked: Marked, key: JsonKey): Marked => ({
  ...marked,
  cause: secretAt(marked.cause, [key]),
});

function secretGap(value: Value, marked: Marked): Gap {
  const { cause, reason, place } = marked;
  const reveal = once(() => revealed(value));
  const isPresent = value.kind === 'unknown' ? value.isPresent === true : !('gap' in value);
  const blame = new HiddenValue(reason, place, cause, { value: () => datumOf(reveal(), place), isPresent });
  const gap = { ...unknownValue(reason, value.type), blame, isPresent, isSecret: true };
  const hidden = { reveal, isPlain: true };
  if (value.kind !== 'unknown' || isPrimitive(value.type)) return { ...gap, hidden };
  // An object that has no value in the files still has members, and each is a secret of its own.
  const memberAt = rememberingAll((key: JsonKey) =>
    secretGap(itemOf(value, stringValue(String(key))), inside(marked, key)),
  );
  const member = (key: Value): Value =>
    memberAt(key.kind === 'number' ? key.value : asString(key, 'The key'));
  return { ...gap, hidden, deferred: { member, mayLack: true } };
}

/** A reference or the time says nothing secret, and machines and schedules are joined by their references. */
function tellsNothing(gap: Gap): boolean {
  if (gap.parts || gap.trail) return false;
  const kind = causeOf(gap)?.kind;
  return gap.isSecret === true || kind === 'reference' || kind === 'clock';
}

/** Keys, flags and whatever is null or empty stay known, since they decide what exists. */
function concealed(value: Value, marked: Marked): Value {
  const trail = { kind: 'fixed', reason: marked.reason } as const;
  if (value.kind === 'unknown') return tellsNothing(value) ? value : secretGap(value, marked);
  if (value.kind === 'null' || value.kind === 'bool' || (value.kind === 'string' && value.value === ''))
    return { ...value, trail };
  if (!('gap' in value) || (value.kind === 'set' && value.items.length > 0)) return secretGap(value, marked);
  const members = rebuilt(value, (member, key) => concealed(member, inside(marked, key)));
  return { ...members, site: value.site, trail };
}

/** The value of a variable or an output, as a secret if its block says that it is one. `owner` is its module's call. */
export function asDeclared(value: Value, section: Section, owner: string | undefined): Value {
  const flag = ['sensitive', 'ephemeral'].find((each) =>
    isTrue(section.arguments.get(each)?.attribute.value),
  );
  if (!flag) return value;
  const { file, block } = section;
  const name = block.labels[0]?.value ?? '';
  const source = [owner, block.type === 'variable' && 'var', name].filter(Boolean).join('.');
  const reason = `The ${block.type} ${name} is ${flag}, so its value is not read. If it is no secret, remove ${flag} = true from it, or read it through nonsensitive().`;
  const place = placeIn(file, block);
  return concealed(value, { cause: { kind: 'secret', name, source }, reason, place });
}

/** The result of `sensitive(…)`, which has no name. */
export function asSensitive(value: Value, { file, node }: ExpressionSite): Value {
  return concealed(value, {
    cause: { kind: 'secret', name: '', source: 'sensitive()' },
    reason: 'This value is marked with sensitive(), so it is not read. If it is no secret, remove that call.',
    place: placeIn(file, node),
  });
}
