import { parseTree, type Node, type ParseError } from 'jsonc-parser';
import { checkJsonLimits, jsonTokens } from '../../syntax/json/tokens';
import { parseNumber } from './number';
import { flatText, gapMark, joinedText, leavesOf } from './text';
import { boolValue, nullValue, objectValue, stringValue, tupleValue, unknownValue } from './value';
import type { Value } from './value-model';

export type Decoded = { readonly value: Value } | { readonly value?: undefined; readonly errorAt: number };

/** The text as a JSON parser can take it, with every offset kept: an unknown outside a string is a zero. */
export function parsableText(flat: string): string {
  checkJsonLimits(flat);
  return flat.replace(jsonTokens, (token) => (token === gapMark ? '0' : token === '\ufeff' ? ' ' : token));
}

/** By their offsets: the unknowns in a string, and the results of `jsonencode`. */
function landmarksOf(text: Value, start: number, found: Map<number, Value>): Map<number, Value> {
  if (text.trail?.kind === 'encoded' || (text.kind === 'unknown' && !text.parts))
    return found.set(start, text);
  let offset = start;
  for (const part of text.parts ?? []) {
    const { length } = flatText(part);
    if (length > 0) landmarksOf(part, offset, found);
    offset += length;
  }
  return found;
}

/** Reads JSON in which parts may be unknown. Each value knows its place in the text. */
export function decodeWithTrails(text: Value, syntax: 'strict' | 'loose'): Decoded {
  if (text.trail?.kind === 'encoded') return { value: text.trail.from };
  const flat = flatText(text);
  const errors: ParseError[] = [];
  const isLoose = syntax === 'loose';
  const tree = parseTree(parsableText(flat), errors, {
    allowTrailingComma: isLoose,
    disallowComments: !isLoose,
  });
  if (!tree || errors.length > 0) return { errorAt: errors[0]?.offset ?? 0 };
  const landmarks = landmarksOf(text, 0, new Map());
  const [firstGap] = leavesOf(text).filter((leaf) => leaf.kind === 'unknown');

  const scalar = (node: Node): Value => {
    const written = flat.slice(node.offset, node.offset + node.length);
    const gaps = Array.from(written.matchAll(/\uffff/g), ({ index }) => landmarks.get(node.offset + index));
    if (node.type === 'string') {
      if (!firstGap || gaps.length === 0) return stringValue(String(node.value));
      const pieces = String(node.value).split(gapMark).map(stringValue);
      const parts = pieces.flatMap((piece, index) => [piece, gaps[index] ?? stringValue('')]);
      return written.length === 3 && gaps[0] ? gaps[0] : joinedText(parts);
    }
    if (gaps[0]?.kind === 'unknown') return unknownValue(gaps[0]);
    return node.type === 'boolean' ? boolValue(node.value === true) : (parseNumber(written) ?? nullValue());
  };
  const plain = (node: Node): Value => {
    const children = node.children ?? [];
    if (node.type === 'array') return tupleValue(children.map(marked));
    if (node.type !== 'object') return scalar(node);
    const entries = children.flatMap(({ children: [key, part] = [] }) =>
      key && part ? [{ key: scalar(key), part }] : [],
    );
    const gap = entries.map(({ key }) => key).find((key) => key.kind === 'unknown');
    return gap
      ? unknownValue(gap)
      : objectValue(entries.map(({ key, part }) => [flatText(key), marked(part)]));
  };
  const marked = (node: Node): Value => {
    const landmark = landmarks.get(node.offset);
    if (landmark?.trail?.kind === 'encoded' && flatText(landmark).length === node.length)
      return landmark.trail.from;
    return { ...plain(node), site: text.site, trail: { kind: 'decoded', from: text, node } };
  };
  return { value: marked(tree) };
}
