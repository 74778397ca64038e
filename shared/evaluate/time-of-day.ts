import { gapMark } from './terraform/text';

/** All that follows the date, in a date with a time of day. */
const afterDate = new RegExp(String.raw`^[\d${gapMark}/-]+([T ]\d\d?:\d\d[^${gapMark}]*)$`);

/** The time, with its separator, of two starts that differ only in their dates. Each has a gap for what is unknown. */
export function sharedTimeOfDay(one: string, other: string): string | undefined {
  const [first, second] = [one, other].map((text) => afterDate.exec(text)?.[1]);
  return first === second ? first : undefined;
}
