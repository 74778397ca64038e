import { parseTree, type Node, type ParseError } from 'jsonc-parser';
import type { DataNode } from '../../syntax/data';
import type { Range } from '../../syntax/hcl/syntax';
import { editsFor } from '../../syntax/json/edit';
import { endOf } from '../../syntax/json/source';
import { checkJsonLimits, jsonTokens } from '../../syntax/json/tokens';
import { parseNumber } from './number';
import { flatText, gapMark, joinedText } from './text';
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

/** A text that is being decoded, in which parts may be unknown. */
export class EncodedText {
  readonly flat: string;
  readonly landmarks: ReadonlyMap<number, Value>;

  constructor(private readonly text: Value) {
    this.flat = flatText(text);
    this.landmarks = landmarksOf(text, 0, new Map());
  }

  /** The unknowns that stand in a stretch of it. */
  gapsIn({ start, end }: Range): Value[] {
    if (this.text.kind !== 'unknown') return [];
    return Array.from(this.flat.slice(start, end).matchAll(/\uffff/g)).flatMap(
      ({ index }) => this.landmarks.get(start + index) ?? [],
    );
  }

  /** The string that a stretch spells. */
  stringAt(range: Range, spelled: string): Value {
    const gaps = this.gapsIn(range);
    if (spelled === gapMark && gaps[0]) return gaps[0];
    if (gaps.length === 0) return stringValue(spelled);
    return joinedText(
      spelled.split(gapMark).flatMap((piece, index) => [stringValue(piece), gaps[index] ?? stringValue('')]),
    );
  }

  /** Tells the value where it is written. */
  marked(value: Value, node: DataNode): Value {
    return { ...value, site: this.text.site, trail: { kind: 'decoded', from: this.text, node, read: value } };
  }
}

/** Reads JSON in which parts may be unknown. Each value knows its place in the text. */
export function decodeWithTrails(text: Value, syntax: 'strict' | 'loose'): Decoded {
  if (text.trail?.kind === 'encoded') return { value: text.trail.from };
  const encoded = new EncodedText(text);
  const parsable = parsableText(encoded.flat);
  const errors: ParseError[] = [];
  const isLoose = syntax === 'loose';
  const tree = parseTree(parsable, errors, { allowTrailingComma: isLoose, disallowComments: !isLoose });
  if (!tree || errors.length > 0) return { errorAt: errors[0]?.offset ?? 0 };

  const scalar = (node: Node): Value => {
    const range = { start: node.offset, end: endOf(node) };
    if (node.type === 'string') return encoded.stringAt(range, String(node.value));
    const [gap] = encoded.gapsIn(range);
    if (gap?.kind === 'unknown') return unknownValue(gap);
    if (node.type === 'boolean') return boolValue(node.value === true);
    return parseNumber(parsable.slice(range.start, range.end)) ?? nullValue();
  };
  const plain = (node: Node, holder: DataNode): Value => {
    const children = node.children ?? [];
    if (node.type === 'array') return tupleValue(children.map((item, key) => marked(item, { holder, key })));
    if (node.type !== 'object') return scalar(node);
    const entries = children.flatMap(({ children: [key, part] = [] }) =>
      key && part ? [{ key: scalar(key), part }] : [],
    );
    const gap = entries.map(({ key }) => key).find((key) => key.kind === 'unknown');
    return gap
      ? unknownValue(gap)
      : objectValue(
          entries.map(({ key, part }) => [flatText(key), marked(part, { holder, key: flatText(key) })]),
        );
  };
  const marked = (node: Node, home?: DataNode['home']): Value => {
    const { offset: start, type } = node;
    const landmark = encoded.landmarks.get(start);
    if (landmark?.trail?.kind === 'encoded' && flatText(landmark).length === node.length)
      return landmark.trail.from;
    const written: DataNode = {
      start,
      end: endOf(node),
      textStart: start + Number(type === 'string'),
      spelling: type === 'string' || type === 'number' ? type : undefined,
      home,
      editsFor: (change) => editsFor(parsable, node, change),
    };
    return encoded.marked(plain(node, written), written);
  };
  return { value: marked(tree) };
}
