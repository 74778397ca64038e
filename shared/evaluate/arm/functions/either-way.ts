import { Unknown } from '../../datum';
import { sharedTimeOfDay } from '../../time-of-day';
import { Departure, Timeline } from '../../timeline';
import { joinText, unknownsOf, withGaps } from '../text';
import { deferred, isItems, Members, type Content, type TemplateValue } from '../value';
import type { FunctionCall } from './call';

function sharedStart(sides: readonly Content[], doubt: Unknown): Content {
  const texts = sides.flatMap((side) => (typeof side === 'string' || side instanceof Unknown ? [side] : []));
  const [one = '', other = ''] = texts.map((text) => withGaps(text));
  const time = sharedTimeOfDay(one, other);
  if (time === undefined) return doubt;
  // A date that moves with the clock on either side may move with it.
  const { reason, place, cause } =
    texts.flatMap(unknownsOf).find((each) => each.cause.kind === 'clock') ?? doubt;
  return joinText([new Unknown(reason, place, cause), time]);
}

function shared(call: FunctionCall, one: TemplateValue, other: TemplateValue, doubt: Unknown): Content {
  const [a, b] = [one.content(), other.content()];
  const within = (left: TemplateValue, right: TemplateValue | undefined): TemplateValue =>
    deferred(() => call.result(right ? shared(call, left, right, doubt) : doubt));
  if (a === b) return a;
  if (isItems(a) && isItems(b) && a.length === b.length)
    return a.map((item, index) => within(item, b[index]));
  if (!(a instanceof Members && b instanceof Members)) return sharedStart([a, b], doubt);
  const isAlike = a.entries.length === b.entries.length && a.entries.every(([key]) => b.get(key));
  return isAlike ? new Members(a.entries.map(([key, value]) => [key, within(value, b.get(key))])) : doubt;
}

/** What `if()` gives whichever way its condition goes. Undefined unless that is unknown, and no secret. */
export function eitherWay(call: FunctionCall): TemplateValue | undefined {
  const condition = call.arg(0).content();
  if (!(condition instanceof Unknown) || condition.cause.kind === 'secret') return undefined;
  if (condition instanceof Timeline || condition instanceof Departure) return undefined;
  const doubt = new Unknown(condition.reason, condition.place, condition.cause);
  const content = shared(call, call.arg(1), call.arg(2), doubt);
  return content === doubt ? undefined : call.result(content);
}
