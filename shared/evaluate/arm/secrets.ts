import type { JsonKey } from '../../support/json';
import type { Place } from '../../support/place';
import { once, rememberingEach } from '../../support/remember';
import { quoted } from '../../support/words';
import { LimitReached } from '../../syntax/budget';
import { Unknown, type Datum } from '../datum';
import { HiddenValue, isPlainSecret, secretAt, type SecretCause } from '../hidden-value';
import { TemplateBudget } from './budget';
import { fixedDatum } from './given';
import { joinText, partsOf, type TextPart } from './text';
import {
  datumOf,
  deferred,
  fixed,
  mapChildren,
  textAt,
  unknownAt,
  type Content,
  type TemplateValue,
} from './value';

// A secret's value goes no further than its parameter, so nothing that is computed from it can show it.

interface Marked {
  readonly cause: SecretCause;
  readonly reason: string;
  readonly place: Place;
}

function revealedText(text: TextPart): Datum {
  if (text instanceof HiddenValue) return text.facts.value();
  if (typeof text === 'string' || !text.parts) return text;
  const parts = partsOf(text).map((part) => {
    const shown = revealedText(part);
    return shown instanceof Unknown || typeof shown !== 'object' ? shown : part;
  });
  return joinText(parts.map((part) => (part instanceof Unknown ? part : String(part))));
}

/** With a secret as its value. Only for working out what is computed from one. */
export function revealed(value: TemplateValue): TemplateValue {
  return deferred(() => {
    const content = value.content();
    if (content instanceof Unknown) return fixedDatum(revealedText(content), value.place(), content.reason);
    return { ...value, content: once(() => mapChildren(content, revealed)) };
  });
}

/** It is asked for after the template has been read, where nothing else would catch a limit. */
export function shownDatum(value: TemplateValue, place: Place): Datum {
  try {
    return datumOf(value, new TemplateBudget());
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    return unknownAt(place, error.message);
  }
}

/** A member of a secure object that has no value in the files. Each use of it gives the same secret. */
export function secretMember(holder: HiddenValue, key: JsonKey): HiddenValue {
  const members = membersOf(holder);
  const { reason, place, cause, facts } = holder;
  const member = members.get(key) ?? new HiddenValue(reason, place, secretAt(cause, [key]), facts);
  members.set(key, member);
  return member;
}

const membersOf = rememberingEach<HiddenValue, Map<JsonKey, HiddenValue>>(() => new Map());

export const isPresentSecret = (content: Content): boolean =>
  isPlainSecret(content) && content.facts.isPresent === true;

export const lacksValue = (content: Content): content is HiddenValue =>
  isPlainSecret(content) && !content.facts.isPresent;

/** What an expression gives that could not go on without a secret. */
export function computedFrom(
  from: Unknown,
  cause: SecretCause,
  code: string,
  value: () => Datum,
): HiddenValue {
  return new HiddenValue(from.reason, from.place, cause, { value: once(value), code, from });
}

/** Keys, flags and whatever is null or empty stay known, since they decide what exists. */
function concealedContent(content: Content, marked: Marked): Content {
  const { cause, reason, place } = marked;
  if (content === null || typeof content === 'boolean' || content === '') return content;
  if (content instanceof HiddenValue) return content;
  if (typeof content === 'object' && !(content instanceof Unknown))
    return mapChildren(content, (item, key) => concealed(item, { ...marked, cause: secretAt(cause, [key]) }));
  const value = (): Datum => (typeof content === 'number' ? content : revealedText(content));
  return new HiddenValue(reason, place, cause, { value, isPresent: !(content instanceof Unknown) });
}

function concealed(value: TemplateValue, marked: Marked): TemplateValue {
  return deferred(() => fixed(concealedContent(value.content(), marked), marked.place, marked.reason));
}

const parameterCause = (name: string): SecretCause => ({
  kind: 'secret',
  name,
  source: `parameters('${name}')`,
});

/** A parameter's value, as a secret if its type says that it is one. */
export function asDeclared(value: TemplateValue, name: string, declaration: TemplateValue): TemplateValue {
  const type = textAt(declaration, 'type');
  if (!type || !/^secure/i.test(type)) return value;
  const reason = `The parameter ${quoted(name)} is a ${type}, so its value is not read. If it is no secret, give it the type ${type.slice('secure'.length).toLowerCase()}.`;
  return concealed(value, { cause: parameterCause(name), reason, place: declaration.place() });
}

export function inKeyVault(name: string, place: Place): TemplateValue {
  const reason = `The parameter ${quoted(name)} is a secret in Key Vault.`;
  const value = (): Datum => new Unknown(reason, place, { kind: 'other' });
  return fixed(new HiddenValue(reason, place, parameterCause(name), { value }), place, reason);
}
