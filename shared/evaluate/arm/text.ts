import { Unknown } from '../datum';
import { gapMark } from '../terraform/text';

export type TextPart = string | Unknown;

export const partsOf = (text: TextPart): readonly TextPart[] =>
  text instanceof Unknown && text.parts ? text.parts : [text];

/** Joins text, and keeps what is known of it if some is not. */
export function joinText(pieces: readonly TextPart[]): TextPart {
  const parts: TextPart[] = [];
  for (const part of pieces.flatMap(partsOf)) {
    const last = parts.at(-1);
    if (typeof part === 'string' && typeof last === 'string') parts[parts.length - 1] = last + part;
    else if (part !== '') parts.push(part);
  }
  const unknowns = parts.filter((part) => part instanceof Unknown);
  // A start that moves with the clock does so whatever else it is made of.
  const chief = unknowns.find(({ cause }) => cause.kind === 'clock') ?? unknowns[0];
  if (!chief || parts.length === 1) return parts[0] ?? '';
  return new Unknown(chief.reason, chief.place, chief.cause, parts);
}

/** Stands for an unknown part where text must be scanned, and in a string that is assigned. */
export const gap = gapMark;

export function withGaps(text: TextPart, filler = gap): string {
  return partsOf(text)
    .map((part) => (typeof part === 'string' ? part : filler))
    .join('');
}

/** The opposite of `withGaps`. It takes from `unknowns` what it uses. */
export function fillGaps(text: string, unknowns: Unknown[]): TextPart {
  if (unknowns.length === 0) return text;
  return joinText(
    text.split(gap).flatMap((known, index) => (index ? [unknowns.shift() ?? gap, known] : [known])),
  );
}

export const unknownsOf = (text: TextPart): Unknown[] =>
  partsOf(text).filter((part) => part instanceof Unknown);

/** Of a name or an ID, between its slashes. */
export function segmentsOf(text: TextPart): TextPart[] {
  const unknowns = unknownsOf(text);
  return withGaps(text)
    .split('/')
    .map((segment) => fillGaps(segment, unknowns));
}

/** Each way to turn the joined parts into `wanted` by changing only one of them, with that part's new text. */
export function singleChanges<T extends { readonly text: string }>(
  parts: readonly T[],
  wanted: string,
): { part: T; text: string }[] {
  const whole = parts.map(({ text }) => text).join('');
  let start = 0;
  return parts.flatMap((part) => {
    const before = whole.slice(0, start);
    const after = whole.slice((start += part.text.length));
    const fits =
      wanted.length >= before.length + after.length && wanted.startsWith(before) && wanted.endsWith(after);
    const text = wanted.slice(before.length, wanted.length - after.length);
    // An unknown part that stays cannot take text beside it.
    return fits && !(part.text === gap && text.includes(gap)) ? [{ part, text }] : [];
  });
}
