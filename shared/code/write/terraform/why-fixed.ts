import { flatText } from '../../../evaluate/terraform/text';
import type { Value } from '../../../evaluate/terraform/value-model';
import { assertNever } from '../../../support/assert-never';
import type { JsonPath } from '../../../support/json';
import type { Place } from '../../../support/place';
import { unlessAnyIsFree, type Refusal } from '../../../support/user-error';
import { hasWords } from '../../../support/words';
import type { Range } from '../../../syntax/hcl/syntax';
import { memberAt, opened } from './trace';
import { isMadeOfText, notACollection, refusalAt, wayToExtend, wayToReplace, whyComputed } from './ways';
import { whyDownloaded, whyNodeIsFixed } from './writes';

// Whether a value can be changed at all. Each answer is null if it can. `near` is the place to name when a value has none.

function whyTextsAreFixed(text: Value, near: Place, { start, end }: Range): Refusal | null {
  const all = flatText(text);
  let offset = 0;
  const answers = (text.parts ?? []).flatMap((part) => {
    const [from, whole] = [offset, flatText(part)];
    offset += whole.length;
    const stretch = { start: Math.max(0, start - from), end: Math.min(whole.length, end - from) };
    const isTouched = whole === '' ? start <= from && from <= end : stretch.start < stretch.end;
    // A colon between computed parts, or a zero that pads one, can be edited, but no other value comes of that.
    const isPadding = /(^|\D)0$/.test(whole) && /\d/.test(all.charAt(offset));
    const own = whole.slice(stretch.start, Math.min(stretch.end, whole.length - Number(isPadding)));
    const counts = whole === '' || part.kind === 'unknown' || hasWords(own);
    return isTouched && counts ? [whyTextIsFixed(part, near, stretch)] : [];
  });
  return unlessAnyIsFree(answers, () => whyComputed(text, near));
}

/** Offsets are into the string's flat text. */
export function whyTextIsFixed(text: Value, near: Place, range: Range): Refusal | null {
  const { site, trail, parts } = text;
  if (!trail && site?.node.kind === 'text') return whyDownloaded(site.file, site.node);
  return trail || !parts ? whyWholeIsFixed(text, near) : whyTextsAreFixed(text, near, range);
}

function whyNoneIsAdded(collection: Value, near: Place): Refusal | null {
  const way = wayToExtend(collection);
  switch (way.kind) {
    case 'arguments':
      return whyDownloaded(way.file, way.container);
    case 'written':
      return whyNodeIsFixed(way);
    case 'decoded':
      return whyTextIsFixed(way.from, near, way.node);
    case 'default':
    case 'reversible':
      return whyWholeIsFixed(collection, near);
    case 'gathered':
      return unlessAnyIsFree(
        way.from.map((home) => whyFixedIn(home, ['items' in home ? home.items.length : ''], near)),
        () => whyComputed(collection, near),
      );
    case 'computed':
      return whyComputed(collection, near);
    default:
      return assertNever(way);
  }
}

function whyWholeIsFixed(value: Value, near: Place): Refusal | null {
  const way = wayToReplace(value);
  switch (way.kind) {
    case 'default':
      return whyFixedIn(way.holder, way.key === undefined ? [] : [way.key], near);
    case 'reversible':
      return whyWholeIsFixed(way.from, near);
    case 'decoded':
      return whyNoneIsAdded(value, near);
    case 'written':
      return whyNodeIsFixed(way.site);
    case 'parts': {
      if (isMadeOfText(value)) {
        const whole = { start: 0, end: flatText(value).length };
        return value.parts ? whyTextsAreFixed(value, near, whole) : whyTextIsFixed(value, near, whole);
      }
      const members =
        'items' in value ? value.items : 'entries' in value ? [...value.entries.values()] : null;
      const whyClosed = members ? whyNoneIsAdded(value, near) : whyComputed(value, near);
      return members?.some((member) => !whyWholeIsFixed(member, near)) ? null : whyClosed;
    }
    case 'computed':
      return whyComputed(value, near);
    default:
      return assertNever(way);
  }
}

export function whyFixedIn(given: Value, [key, ...rest]: JsonPath, near: Place): Refusal | null {
  if (key === undefined) return whyWholeIsFixed(given, near);
  const value = opened(given);
  const member = memberAt(value, key);
  if (member) return whyFixedIn(member, rest, near);
  if (value.kind === 'unknown') return whyComputed(value, near);
  if (value.kind === 'null') return whyWholeIsFixed(value, near);
  return 'gap' in value ? whyNoneIsAdded(value, near) : refusalAt(value, near, notACollection);
}
