import { Unknown } from '../../datum';
import { Departure, Timeline } from '../../timeline';
import { gap, joinText, unknownsOf, withGaps } from '../text';
import { deferred, isItems, Members, type Content, type TemplateValue } from '../value';
import type { FunctionCall } from './call';

/** All that follows the date, in a date with a time of day. */
const afterDate = new RegExp(String.raw`^[\d${gap}/-]+([T ]\d\d?:\d\d[^${gap}]*)$`);

function sharedTimeOfDay(sides: readonly Content[], doubt: Unknown): Content {
  const texts = sides.flatMap((side) => (typeof side === 'string' || side instanceof Unknown ? [side] : []));
  const [first, second] = texts.map((text) => afterDate.exec(withGaps(text))?.[1]);
  if (first === undefined || first !== second) return doubt;
  // A date that moves with the clock on either side may move with it.
  const { reason, place, cause } =
    texts.flatMap(unknownsOf).find((each) => each.cause.kind === 'clock') ?? doubt;
  return joinText([new Unknown(reason, place, cause), first]);
}

function shared(call: FunctionCall, one: TemplateValue, other: TemplateValue, doubt: Unknown): Content {
  const [a, b] = [one.content(), other.content()];
  const within = (left: TemplateValue, right: TemplateValue | undefined): TemplateValue =>
    deferred(() => call.result(right ? shared(call, left, right, doubt) : doubt));
  if (a === b) return a;
  if (isItems(a) && isItems(b) && a.length === b.length)
    return a.map((item, index) => within(item, b[index]));
  if (!(a instanceof Members && b instanceof Members)) return sharedTimeOfDay([a, b], doubt);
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
