import { limits } from '../../../support/limits';
import { once } from '../../../support/remember';
import { LimitReached, type Budget } from '../../../syntax/budget';

const segmenter = once(() => new Intl.Segmenter('en', { granularity: 'grapheme' }));
/** The segmenter's time grows with the square of the length, so it is given a stretch at a time. */
const stretch = 128;
const stepsOfASegment = 4;
/** Terraform has Unicode 15.0, which still breaks an Indic conjunct after its virama. */
const afterVirama = /(?<=[\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d]\p{M}{0,4}\u200d?)(?=\p{Lo})/u;

const isLatin = (text: string): boolean => !/[\u0300-\uffff]/.test(text);

function segmentsOf(text: string): string[] {
  const segments: string[] = [];
  let open = '';
  for (let start = 0; start < text.length;) {
    const end = start + stretch + Number((text.codePointAt(start + stretch - 1) ?? 0) > 0xffff);
    for (const { segment } of segmenter().segment(open + text.slice(start, end))) segments.push(segment);
    // The last may go on in the next stretch.
    open = end < text.length ? (segments.pop() ?? '') : '';
    start = end;
  }
  return segments;
}

/** Call it before `graphemesOf`, which takes a hundred times as long for text that is not Latin. */
export function spendOnGraphemes(text: string, budget: Budget): void {
  if (text.length <= limits.characters && !isLatin(text)) budget.spend(text.length * stepsOfASegment);
}

/** What Terraform counts as the characters of a string. */
export function graphemesOf(text: string): string[] {
  if (isLatin(text)) return text.match(/\r\n|[^]/g) ?? [];
  if (text.length > limits.characters)
    throw new LimitReached(limits.characters, 'characters in a text that is not Latin');
  return segmentsOf(text).flatMap((segment) => segment.split(afterVirama));
}

/** What Go calls runes. */
export function codePointsOf(text: string): string[] {
  return Array.from(text);
}
