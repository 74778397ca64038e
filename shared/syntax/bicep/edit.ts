import { isJsonList, type Json, type JsonKey } from '../../support/json';
import { lineEndIn, lineStartOf } from '../data';
import { deletion, insertAt, type TextEdit } from '../hcl/edit-apply';
import type { Range } from '../hcl/syntax';
import type { JsonChange } from '../json/edit';
import { indentAt, matchAt, restOfLine } from '../json/lines';
import { propertyOf, type BicepExpression, type NodeOf } from './syntax';

const step = '  ';
const escapes: Readonly<Record<string, string>> = { '\n': 'n', '\r': 'r', '\t': 't' };

/** A dollar at the end is escaped too, since a brace may follow it in the same string. */
const escaped = (text: string): string =>
  text.replace(/[\\'\n\r\t]|\$(?=\{|$)/g, (sign) => `\\${escapes[sign] ?? sign}`);

const printKey = (key: JsonKey): string =>
  /^[a-z_]\w*$/i.test(String(key)) ? String(key) : `'${escaped(String(key))}'`;

/** `margin` starts each further line: a line end and an indent. Users' text becomes Bicep only here. */
export function printBicep(json: Json | undefined, margin: string): string {
  if (typeof json === 'string') return `'${escaped(json)}'`;
  if (typeof json !== 'object' || json === null) return String(json ?? null);
  const inner = margin + step;
  const tall = (lines: readonly string[]): string =>
    lines.length > 0 ? lines.map((line) => inner + line).join('') + margin : '';
  if (!isJsonList(json)) {
    const entries = Object.entries(json).filter(([, value]) => value !== undefined);
    return `{${tall(entries.map(([key, value]) => `${printKey(key)}: ${printBicep(value, inner)}`))}}`;
  }
  const items = json.map((item) => printBicep(item, inner));
  return `[${json.every((item) => typeof item !== 'object') ? items.join(', ') : tall(items)}]`;
}

export const marginAt = (text: string, offset: number): string => lineEndIn(text) + indentAt(text, offset);

const startsLine = (text: string, { start }: Range): boolean =>
  text.slice(lineStartOf(text, start), start).trim() === '';

type Holder = NodeOf<'array' | 'object'>;

const partsOf = (holder: Holder): readonly Range[] =>
  holder.kind === 'array' ? holder.items : holder.properties;

const partOf = (holder: Holder, key: JsonKey): Range | undefined =>
  holder.kind === 'array' ? holder.items[Number(key)] : propertyOf(holder, String(key));

function append(text: string, holder: Holder, codeAt: (margin: string) => string): TextEdit {
  const last = partsOf(holder).at(-1);
  const outer = marginAt(text, holder.start);
  if (!last) {
    const isOpen = text.slice(holder.start, holder.end).includes('\n');
    const code = codeAt(outer + step);
    const isShort = !isOpen && holder.kind === 'array' && !code.includes('\n');
    return insertAt(holder.start + 1, isShort ? code : outer + step + code + (isOpen ? '' : outer));
  }
  const margin = marginAt(text, last.start);
  if (!startsLine(text, last)) return insertAt(last.end, `, ${codeAt(margin)}`);
  return insertAt(last.end + matchAt(text, last.end, restOfLine).length, margin + codeAt(margin));
}

/** Takes out an item, a property or a declaration: with its lines if it has them to itself, or else with a comma. */
export function removal(text: string, part: Range): TextEdit {
  const rest = matchAt(text, part.end, new RegExp(`${restOfLine.source}\\r?\\n`));
  const start = lineStartOf(text, part.start);
  if (startsLine(text, part) && (rest || part.end === text.length))
    return deletion(start, part.end + rest.length);
  const after = matchAt(text, part.end, /^ *, */);
  const before = after ? '' : (/, *$/.exec(text.slice(start, part.start))?.[0] ?? '');
  return deletion(part.start - before.length, part.end + after.length);
}

/** Undefined if the node has no such part. */
export function editFor(text: string, node: BicepExpression, change: JsonChange): TextEdit | undefined {
  if (change.kind === 'write') {
    const { json } = change;
    const code =
      node.kind === 'fragment' && typeof json === 'string'
        ? escaped(json)
        : printBicep(json, marginAt(text, node.start));
    return { start: node.start, end: node.end, text: code };
  }
  if (node.kind !== 'array' && node.kind !== 'object') return undefined;
  if (change.kind === 'copy') {
    const original = node.kind === 'array' ? partOf(node, change.from) : undefined;
    return original && append(text, node, () => text.slice(original.start, original.end));
  }
  const { key, json } = change;
  const part = partOf(node, key);
  if (json === undefined) return part && removal(text, part);
  const label = node.kind === 'object' ? `${printKey(key)}: ` : '';
  return append(text, node, (margin) => label + printBicep(json, margin));
}
