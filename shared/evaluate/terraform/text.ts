import { checkLength } from '../../syntax/budget';
import { asString, convert } from './convert';
import { NotKnown } from './failure';
import { reversible } from './marks';
import { stringType } from './type';
import { stringValue, unknownValue } from './value';
import type { UnknownValue, Value } from './value-model';

/** Stands for one unknown stretch of a string. */
export const gapMark = '\uffff';

/** Parts are walked by recursion, so a string that goes deeper forgets them. */
const deepestParts = 100;

/** A string that may be unknown, wholly or in part. */
export function asText(value: Value, subject: string): Value {
  const text = convert(value, stringType, [subject]);
  if (text.kind !== 'unknown') asString(text, subject);
  return text;
}

/** The known strings and the plain unknowns that a string is made of. */
export function leavesOf(text: Value): Value[] {
  return text.kind === 'unknown' && text.parts ? text.parts.flatMap(leavesOf) : [text];
}

/** With a `gapMark` for each unknown. */
export function flatText(text: Value): string {
  return leavesOf(text)
    .map((leaf) => ('value' in leaf ? String(leaf.value) : gapMark))
    .join('');
}

/** Strings, known or not, as one that remembers them. */
export function joinedText(parts: readonly Value[]): Value {
  const size = parts.reduce((sum, part) => sum + part.size - Number(part.kind === 'string'), 0);
  checkLength(size);
  const gap = parts.find((part) => part.kind === 'unknown');
  const nesting = parts.reduce((deepest, part) => Math.max(deepest, part.nesting ?? 0), 0) + 1;
  const marks = nesting > deepestParts ? {} : { parts, nesting };
  if (!gap) return { ...stringValue(parts.map(flatText).join('')), ...marks };
  const isPresent = parts.some((part) => (part.kind === 'unknown' ? part.isPresent : part.size > 1));
  return { ...unknownValue(gap, stringType), ...marks, size, isPresent, isNeverNull: true };
}

/** The text that a stretch of a pattern gives. `written` spells another text as the pattern would. */
export function stretchOf(
  pattern: Value,
  start: number,
  end: number,
  text: string,
  written: (text: string) => string,
): Value {
  return reversible({ ...stringValue(text), site: pattern.site }, pattern, (wanted) => {
    const whole = flatText(pattern);
    return typeof wanted === 'string'
      ? whole.slice(0, start) + written(wanted) + whole.slice(end)
      : undefined;
  });
}

/** Only of plain ASCII, in which a character is a code unit. */
function shapeOf(leaf: Value): string | undefined {
  if (leaf.kind === 'unknown') return leaf.shape;
  return leaf.kind === 'string' && /^[ -~]*$/.test(leaf.value) ? leaf.value : undefined;
}

/** Gives up where a part of unknown length lies before the end. */
function sliced(text: UnknownValue, start: number, end: number): Value {
  const parts: Value[] = [];
  let offset = 0;
  for (const leaf of leavesOf(text)) {
    if (offset >= end) break;
    const shape = shapeOf(leaf);
    if (shape === undefined) throw new NotKnown(text);
    const kept = shape.slice(Math.max(0, start - offset), end - offset);
    offset += shape.length;
    if (kept === shape) parts.push(leaf);
    else if (leaf.kind === 'unknown' && kept.includes('0')) parts.push({ ...leaf, shape: kept });
    else parts.push(stringValue(kept));
  }
  return joinedText(parts);
}

export function partialSubstring(text: UnknownValue, offset: number, length: number): Value {
  if (offset < 0) throw new NotKnown(text);
  return sliced(text, offset, length < 0 ? Infinity : offset + length);
}

/** Certain only if both begin with the very same unknown, as two paths in one repository do. */
export function partialTrimPrefix(text: UnknownValue, prefix: Value): Value {
  const [[head], [start]] = [leavesOf(text), leavesOf(prefix)];
  const [rest, cut] = [flatText(text).slice(1), flatText(prefix).slice(1)];
  const isSame = head?.kind === 'unknown' && start?.kind === 'unknown' && head.identity === start.identity;
  if (!isSame || !head.identity || (rest + cut).includes(gapMark)) throw new NotKnown(text);
  return rest.startsWith(cut) ? stringValue(rest.slice(cut.length)) : text;
}

/** Certain only if no unknown can hide a separator. */
export function partialSplit(text: UnknownValue, separator: string): Value[] {
  const shapes = leavesOf(text).map(shapeOf);
  if (shapes.includes(undefined) || !/^\D+$/.test(separator)) throw new NotKnown(text);
  let start = 0;
  return shapes
    .join('')
    .split(separator)
    .map(({ length }) => {
      const piece = sliced(text, start, start + length);
      start += length + separator.length;
      return piece;
    });
}
