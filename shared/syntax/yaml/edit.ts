import {
  CST,
  isAlias,
  isCollection,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  type Pair,
  type ParsedNode,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { isJsonList, isJsonObject, sameJson, type Json, type JsonKey } from '../../support/json';
import { lineEndIn, lineStartOf, nextLineOf } from '../data';
import { deletion, insertAt, type TextEdit } from '../hcl/edit-apply';
import type { Range } from '../hcl/syntax';
import type { JsonChange } from '../json/edit';
import { printInline, printLike, printYaml } from './print';

// The library prints a whole document anew. These edits touch only their own lines.

type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;
export type Member = ParsedNode | Pair<ParsedNode, ParsedNode | null>;

/** A node with what Terraform reads in it. */
export interface ReadNode {
  readonly node: ParsedNode;
  /** The members that are written in it, by their keys or positions. */
  readonly members: ReadonlyMap<JsonKey, Member>;
  /** The keys that `<<` gives it. */
  readonly inherited: ReadonlySet<JsonKey>;
  readonly json: () => Json;
}

/** Without the line ends and comments that the library counts to a block. */
function endOf(text: string, member: Member): number {
  if (isPair(member)) return endOf(text, member.value ?? member.key);
  const last = isCollection(member) && !member.flow ? member.items.at(-1) : undefined;
  const [start, end] = member.range;
  return last ? endOf(text, last) : start + text.slice(start, end).trimEnd().length;
}

/** An item of a block list begins at its dash, and any member at its anchor or tag. */
function startOf(text: string, holder: Collection, index: number): number {
  const previous = holder.items[index - 1];
  const from = previous ? endOf(text, previous) : holder.range[0] + Number(holder.flow === true);
  const between = /(?:[\s,]|#.*)*/y;
  between.lastIndex = from;
  return from + (between.exec(text)?.[0].length ?? 0);
}

function rangeOf(text: string, holder: Collection, member: Member): Range {
  const items: readonly Member[] = holder.items;
  return { start: startOf(text, holder, items.indexOf(member)), end: endOf(text, member) };
}

const marginOf = (text: string, holder: Collection): string =>
  ' '.repeat(text.slice(lineStartOf(text, holder.range[0]), holder.range[0]).replace('\ufeff', '').length);

/** `code` has its first line without a margin, and the others with theirs. */
function append(text: string, holder: Collection, code: string): TextEdit {
  const last = holder.items.at(-1);
  if (!last) return insertAt(holder.range[0] + 1, code);
  const end = endOf(text, last);
  if (holder.flow) return insertAt(end, `, ${code}`);
  const restOfLine = text.slice(end, nextLineOf(text, end)).replace(/\r?\n$/, '');
  return insertAt(end + restOfLine.length, lineEndIn(text) + marginOf(text, holder) + code);
}

function add(text: string, holder: Collection, key: JsonKey, json: Json): TextEdit {
  const member = isSeq(holder) ? [json] : { [key]: json };
  if (holder.flow) return append(text, holder, printInline(member).slice(1, -1));
  const lines = isSeq(holder) && !isJsonObject(json) ? [`- ${printInline(json)}`] : printYaml(member, false);
  return append(text, holder, lines.join(lineEndIn(text) + marginOf(text, holder)));
}

function remove(text: string, holder: Collection, member: Member): TextEdit {
  const { start, end } = rangeOf(text, holder, member);
  const items: readonly Member[] = holder.items;
  const index = items.indexOf(member);
  const [previous, next] = [items[index - 1], items[index + 1]];
  const lineStart = lineStartOf(text, start);
  const isAlone =
    text.slice(lineStart, start).trim() === '' &&
    /^[ \t]*,?\s*(#.*\s*)?$/.test(text.slice(end, nextLineOf(text, end)));
  if (isAlone) return deletion(lineStart, nextLineOf(text, end));
  if (next) return deletion(start, startOf(text, holder, index + 1));
  return previous ? deletion(endOf(text, previous), end) : deletion(start, holder.range[1] - 1);
}

function replace(text: string, node: ParsedNode, code: string): TextEdit {
  const [start, end] = [node.range[0], endOf(text, node)];
  if (start === end) {
    const padded = (/\s/.test(text.charAt(start - 1)) ? '' : ' ') + code + (text[start] === '#' ? ' ' : '');
    return insertAt(start, padded);
  }
  if (!isCollection(node) || node.flow) return { start, end, text: code };
  // A list may stand at the margin of its key, where nothing else can.
  const before = text.slice(0, start).trimEnd();
  const canJoin = before !== '' && !before.slice(lineStartOf(before, before.length)).includes('#');
  return canJoin ? { start: before.length, end, text: ` ${code}` } : { start, end, text: `  ${code}` };
}

/** The items that stay keep their lines and comments. */
function rewriteList(
  text: string,
  list: YAMLSeq.Parsed,
  old: readonly Json[],
  wanted: readonly Json[],
): TextEdit[] {
  let kept = 0;
  const surplus = list.items.filter(
    (_, index) => !(kept < wanted.length && sameJson(old[index], wanted[kept]) && ++kept),
  );
  const last = list.items.at(-1);
  const added = wanted.slice(kept).map((item) => add(text, list, 0, item));
  const lineEnd = lineEndIn(text);
  // After a last line that goes, they follow its line end.
  const moved = ({ start, text: code }: TextEdit): TextEdit =>
    insertAt(nextLineOf(text, start), code.slice(lineEnd.length) + lineEnd);
  return [
    ...surplus.map((item) => remove(text, list, item)),
    ...(last && surplus.includes(last) ? added.map(moved) : added),
  ];
}

function write(text: string, { node, json: read }: ReadNode, json: Json): TextEdit[] {
  if (isScalar(node) && typeof json === 'string') return [replace(text, node, printLike(node, json))];
  const old = read();
  const isOnOwnLines = text.slice(lineStartOf(text, node.range[0]), node.range[0]).trim() === '';
  if (isSeq(node) && !node.flow && isOnOwnLines && isJsonList(old) && isJsonList(json) && json.length > 0)
    return rewriteList(text, node, old, json);
  return [replace(text, node, printInline(json))];
}

function copy(text: string, holder: Collection, original: Member, key: JsonKey): TextEdit {
  const { start, end } = rangeOf(text, holder, original);
  const from = isPair(original) ? original.key.range[1] : start;
  // A second anchor of one name would take over the aliases below it.
  const anchors = /(?<=[:,[{-][ \t]+)&[\w-]+(?:[ \t]+|(?=\r?\n))/g;
  const code = text
    .slice(from, end)
    .replace(anchors, '')
    .replace(/[ \t]+(?=\r?\n)/, '');
  return append(text, holder, (isPair(original) ? printInline(String(key)) : '') + code);
}

function editsFor(text: string, read: ReadNode, change: JsonChange): TextEdit[] | string {
  if (change.kind === 'write') return write(text, read, change.json);
  const { node, members, inherited } = read;
  const member = members.get(change.kind === 'copy' ? change.from : change.key);
  if (change.kind === 'copy')
    return member && isCollection(node)
      ? [copy(text, node, member, change.key)]
      : 'This entry comes from an anchor, so it must be copied by hand.';
  // Only a null hides what an anchor gives.
  const json = change.json === undefined && inherited.has(change.key) ? null : change.json;
  if (isAlias(node))
    return [
      replace(
        text,
        node,
        `{ <<: *${node.source}, ${printInline({ [change.key]: json ?? null }).slice(1, -1)} }`,
      ),
    ];
  if (!isCollection(node)) return 'This is neither a list nor an object.';
  if (json !== undefined)
    return [
      isPair(member) && member.value
        ? replace(text, member.value, printInline(json))
        : add(text, node, change.key, json),
    ];
  if (!member) return [];
  return [
    node.items.length > 1 || node.flow
      ? remove(text, node, member)
      : replace(text, node, isSeq(node) ? '[]' : '{}'),
  ];
}

/** An anchor that the edits take away, though an alias that they leave still refers to it. */
function anchorLostBy(text: string, edits: readonly TextEdit[]): string | undefined {
  const isCut = (offset: number): boolean => edits.some(({ start, end }) => start <= offset && offset < end);
  if (!edits.some(({ start, end }) => text.slice(start, end).includes('&'))) return undefined;
  const isLost = new Map<string, boolean>();
  let offset = 0;
  for (const token of new Lexer().lex(text)) {
    const type = CST.tokenType(token);
    if (type === 'anchor') isLost.set(token.slice(1), isCut(offset));
    if (type === 'alias' && !isCut(offset) && isLost.get(token.slice(1))) return token.slice(1);
    // The lexer's own marks are not in the text.
    if (type !== 'doc-mode' && type !== 'scalar' && type !== 'flow-error-end') offset += token.length;
  }
  return undefined;
}

export function yamlEditsFor(text: string, read: ReadNode, change: JsonChange): TextEdit[] | string {
  const edits = editsFor(text, read, change);
  const anchor = typeof edits === 'string' ? undefined : anchorLostBy(text, edits);
  return anchor === undefined
    ? edits
    : `This holds the anchor &${anchor}, which another entry still refers to. Move the anchor there first.`;
}
