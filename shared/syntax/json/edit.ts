import type { Node } from 'jsonc-parser';
import { isJsonList, type Json, type JsonKey, type JsonPath } from '../../support/json';
import { lineEndIn, lineStartOf } from '../data';
import { deletion, insertAt, type TextEdit } from '../hcl/edit-apply';
import { indentAt, matchAt, restOfLine } from './lines';
import { endOf, keyOf } from './source';
import { respell } from './template-text';

// jsonc-parser's own edits reformat the lines around a change, and drop comments.

/** What is done to a node: it is replaced, gains or loses a part, or gains a copy of a part. */
export type JsonChange =
  | { readonly kind: 'write'; readonly json: Json }
  | { readonly kind: 'put'; readonly key: JsonKey; readonly json: Json | undefined }
  | { readonly kind: 'copy'; readonly key: JsonKey; readonly from: JsonKey };

const startsLine = (text: string, node: Node): boolean =>
  text.slice(lineStartOf(text, node.offset), node.offset).trim() === '';

/** The offset after the comma that follows a node, if one does. */
function commaAfter(text: string, node: Node): number | undefined {
  const end = endOf(node) + matchAt(text, endOf(node), /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/).length;
  return text[end] === ',' ? end + 1 : undefined;
}

function stepIn(text: string, node: Node): string {
  const first = node.children?.[0];
  const step =
    first &&
    startsLine(text, first) &&
    indentAt(text, first.offset).slice(indentAt(text, node.offset).length);
  return step || (node.parent ? stepIn(text, node.parent) : '  ');
}

function print(text: string, near: Node, json: Json, indent: string): string {
  if (isJsonList(json) && json.every((item) => typeof item !== 'object'))
    return `[${json.map((item) => JSON.stringify(item)).join(', ')}]`;
  if (!text.trim().includes('\n')) return JSON.stringify(json);
  return JSON.stringify(json, null, stepIn(text, near)).replaceAll('\n', lineEndIn(text) + indent);
}

function partOf(holder: Node | undefined, key: JsonKey): Node | undefined {
  if (holder?.type === 'array') return holder.children?.[Number(key)];
  const name = String(key).toLowerCase();
  return holder?.children?.findLast((property) => keyOf(property).toLowerCase() === name);
}

export function nodeAt(root: Node | undefined, path: JsonPath): Node | undefined {
  return path.reduce((holder, key) => {
    const part = partOf(holder, key);
    return part?.type === 'property' ? part.children?.[1] : part;
  }, root);
}

function append(text: string, holder: Node, codeAt: (indent: string) => string, isTall: boolean): TextEdit[] {
  const last = holder.children?.at(-1);
  const outer = indentAt(text, holder.offset);
  const lineEnd = lineEndIn(text);
  if (!last) {
    const indent = outer + stepIn(text, holder);
    const isOpen = text.slice(holder.offset, endOf(holder)).includes('\n');
    const code =
      isTall || isOpen ? lineEnd + indent + codeAt(indent) + (isOpen ? '' : lineEnd + outer) : codeAt(outer);
    return [insertAt(holder.offset + 1, code)];
  }
  const indent = indentAt(text, last.offset);
  if (!startsLine(text, last)) return [insertAt(endOf(last), `, ${codeAt(indent)}`)];
  const comma = commaAfter(text, last);
  const end = comma ?? endOf(last);
  const added = insertAt(
    end + matchAt(text, end, restOfLine).length,
    lineEnd + indent + codeAt(indent) + (comma ? ',' : ''),
  );
  return comma ? [added] : [insertAt(end, ','), added];
}

function remove(text: string, holder: Node, part: Node): TextEdit[] {
  const comma = commaAfter(text, part);
  const end = comma ?? endOf(part);
  const previous = comma ? undefined : holder.children?.at(-2);
  const spare = previous && commaAfter(text, previous);
  const edits = spare ? [deletion(spare - 1, spare)] : [];
  const rest = matchAt(text, end, new RegExp(`${restOfLine.source}\\r?\\n`));
  if (rest && startsLine(text, part))
    return [...edits, deletion(lineStartOf(text, part.offset), end + rest.length)];
  if (comma) return [deletion(part.offset, end + matchAt(text, end, /^ */).length)];
  return [
    ...edits,
    deletion(spare && /^ *$/.test(text.slice(spare, part.offset)) ? spare : part.offset, end),
  ];
}

/** In order of their offsets. */
export function editsFor(text: string, node: Node, change: JsonChange): TextEdit[] {
  if (change.kind === 'write') {
    const { json } = change;
    const isString = node.type === 'string' && typeof json === 'string';
    const code = isString ? respell(text, node, json) : print(text, node, json, indentAt(text, node.offset));
    return [{ start: node.offset, end: endOf(node), text: code }];
  }
  const label = node.type === 'object' ? `${JSON.stringify(change.key)}: ` : '';
  if (change.kind === 'copy') {
    const original = nodeAt(node, [change.from]);
    return original
      ? append(text, node, () => label + text.slice(original.offset, endOf(original)), false)
      : [];
  }
  const { key, json } = change;
  if (json === undefined) {
    const part = partOf(node, key);
    return part ? remove(text, node, part) : [];
  }
  const isTall = text.trim().includes('\n') && (label !== '' || typeof json === 'object');
  return append(text, node, (indent) => label + print(text, node, json, indent), isTall);
}

export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join('') + text.slice(edits.at(-1)?.end ?? 0);
}
