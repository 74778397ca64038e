import { UserError } from '../support/user-error';
import { formatHcl } from './format';
import {
  endOfLineAfter,
  indentAt,
  indented,
  lineStartOf,
  startsLine,
  startWithComments,
  tokenFrom,
} from './layout';
import { parseExpression, parseHcl } from './parse';
import { printKey, quote } from './print';
import { attributeOf, attributesOf, codeOf, entryOf, plainText, positionOf } from './query';
import type { Attribute, Block, Expression, HclFile, Range } from './syntax';

// Code is given as it would stand at the margin, with LF line ends. Each function fits it to its place.

export interface TextEdit extends Range {
  readonly text: string;
}

const insertAt = (offset: number, text: string): TextEdit => ({ start: offset, end: offset, text });
const deletion = (start: number, end: number): TextEdit => ({ start, end, text: '' });

export function replaceCode(file: HclFile, { start, end }: Range, code: string): TextEdit[] {
  return [{ start, end, text: indented(code, indentAt(file, start)) }];
}

/** Gives a string another value. A heredoc stays one wherever it can hold the text. */
export function replaceText(file: HclFile, string: Expression, text: string): TextEdit[] {
  const [opener = '', ...lines] = codeOf(file, string).split(/\r?\n/);
  const closer = lines.pop();
  const margin = opener.startsWith('<<-')
    ? lines.filter((line) => line.trim()).map((line) => /^\s*/.exec(line)?.[0] ?? '')
    : [];
  const indent = margin.reduce(
    (shortest, each) => (each.length < shortest.length ? each : shortest),
    margin[0] ?? '',
  );
  const body = text.replace(/[$%]\{/g, (found) => found.charAt(0) + found).replace(/^(?=.*\S)/gm, indent);
  const heredoc = `${opener}\n${body}${closer}`;
  const fits =
    opener.startsWith('<<') && plainText(parseExpression(heredoc).expression ?? undefined) === text;
  return [{ start: string.start, end: string.end, text: fits ? heredoc : quote(text) }];
}

function addToFile(file: HclFile, code: string): TextEdit[] {
  const text = file.text.replace(/^\ufeff/, '');
  const isTight = file.items.at(-1)?.kind === 'attribute' && parseHcl(code).items[0]?.kind === 'attribute';
  const endings = text.trim() === '' ? 2 : (text.slice(text.trimEnd().length).match(/\n/g)?.length ?? 0);
  return [insertAt(file.end, `${'\n'.repeat(Math.max(0, (isTight ? 1 : 2) - endings))}${code}\n`)];
}

/** `a {}` and `a { b = 1 }` are opened out, because a block on one line holds one argument at most. */
function addToOneLineBlock(file: HclFile, block: Block, lines: string, indent: string): TextEdit[] {
  const inside = codeOf(file, { start: block.open + 1, end: block.end - 1 });
  const closing = `\n${lines}${indentAt(file, block.start)}`;
  if (!inside.trim()) return [{ start: block.open + 1, end: block.end - 1, text: closing }];
  return [
    { start: block.open + 1, end: block.end - 1 - inside.trimStart().length, text: `\n${indent}` },
    { start: block.open + 1 + inside.trimEnd().length, end: block.end - 1, text: closing },
  ];
}

/**
 * Adds an argument after the last one, or a block at the end; or either of them ahead of `before`.
 * A block is set apart by blank lines.
 */
export function addItem(
  file: HclFile,
  container: HclFile | Block,
  itemCode: string,
  before?: Attribute | Block,
): TextEdit[] {
  const code = itemCode.trimEnd();
  if (container.kind === 'file' && !before) return addToFile(file, code);
  const isBlock = parseHcl(`${code}\n`).items[0]?.kind === 'block';
  const [first] = container.items;
  const isOpen = container.kind === 'file' || endOfLineAfter(file, container.open + 1) !== undefined;
  const indent = first && isOpen ? indentAt(file, first.start) : `${indentAt(file, container.start)}  `;
  const lines = `${indent}${indented(code, indent)}\n`;
  const apart = isBlock && first ? '\n' : '';
  if (container.kind === 'block' && !isOpen) return addToOneLineBlock(file, container, apart + lines, indent);
  const previous = before || isBlock ? undefined : attributesOf(container).at(-1);
  if (previous) return [insertAt(endOfLineAfter(file, previous.end) ?? previous.end, lines)];
  const next = before ?? (isBlock ? undefined : first);
  if (next)
    return [insertAt(startWithComments(file, next), lines + (isBlock || next.kind === 'block' ? '\n' : ''))];
  const closingLine = lineStartOf(file, container.end - 1);
  return [insertAt(closingLine, (isBlankLineBefore(file, closingLine) ? '' : apart) + lines)];
}

function isBlankLineBefore(file: HclFile, lineStart: number): boolean {
  return lineStart > 1 && file.text.slice(lineStartOf(file, lineStart - 1), lineStart).trim() === '';
}

/** Whole lines, and one blank line with them where two would meet, or one would be left at an edge. */
function removeLines(file: HclFile, start: number, end: number): TextEdit {
  const isFirst = start === lineStartOf(file, 0);
  const above = isFirst ? '{' : file.text.slice(lineStartOf(file, start - 1), start).trim();
  const below = /^[^\n]*\n?/.exec(file.text.slice(end))?.[0] ?? '';
  if (above === '' && /^\s*([}\]]|$)/.test(below)) return deletion(lineStartOf(file, start - 1), end);
  return deletion(start, above.endsWith('{') && below.trim() === '' ? end + below.length : end);
}

/** A comment at the end of its last line goes with it. Comments above it stay, unless `withComments`. */
export function removeItem(file: HclFile, item: Attribute | Block, withComments = false): TextEdit[] {
  const end = endOfLineAfter(file, item.end);
  if (end === undefined || !startsLine(file, item.start)) return [deletion(item.start, item.end)];
  return [
    removeLines(file, withComments ? startWithComments(file, item) : lineStartOf(file, item.start), end),
  ];
}

/** Undefined removes the argument. */
export function setArgument(
  file: HclFile,
  container: HclFile | Block,
  name: string,
  code: string | undefined,
): TextEdit[] {
  const existing = attributeOf(container, name);
  if (code === undefined) return existing ? removeItem(file, existing) : [];
  return existing ? replaceCode(file, existing.value, code) : addItem(file, container, `${name} = ${code}`);
}

type Collection = Expression<'tuple' | 'object'>;

const membersOf = (collection: Collection): readonly Range[] =>
  collection.kind === 'tuple' ? collection.items : collection.entries;

function commaAfter(file: HclFile, { end }: Range): Range | undefined {
  const next = tokenFrom(file, end, ({ kind }) => kind === 'comment' || kind === 'newline');
  return next?.kind === ',' ? next : undefined;
}

/** Adds an item to a list, or `key = value` to an object, in the style of those before it. */
export function addMember(file: HclFile, collection: Collection, code: string): TextEdit[] {
  const last = membersOf(collection).at(-1);
  const closer = collection.end - 1;
  const outer = indentAt(file, collection.start);
  const isList = collection.kind === 'tuple';
  const comma = last && commaAfter(file, last);
  const indent = last && startsLine(file, last.start) ? indentAt(file, last.start) : `${outer}  `;
  const line = `${indent}${indented(code, indent)}${isList || comma ? ',' : ''}\n`;
  if (!startsLine(file, closer)) {
    if (last) return [insertAt(last.end, `, ${indented(code, indentAt(file, last.start))}`)];
    return [insertAt(closer, isList ? indented(code, outer) : `\n${line}${outer}`)];
  }
  const added = insertAt(lineStartOf(file, closer), line);
  if (!isList || !last || comma) return [added];
  // Nothing may follow a heredoc's marker on its line.
  const isHeredoc = file.tokens.some(({ kind, end }) => kind === 'closeHeredoc' && end === last.end);
  return [isHeredoc ? insertAt(added.start, `${indent},\n`) : insertAt(last.end, ','), added];
}

export function removeMembers(file: HclFile, collection: Collection, doomed: readonly Range[]): TextEdit[] {
  const starts = new Set(doomed.map(({ start }) => start));
  let kept: Range | undefined;
  return membersOf(collection).flatMap((member) => {
    if (!starts.has(member.start)) {
      kept = member;
      return [];
    }
    const comma = commaAfter(file, member);
    const isCommaNear =
      comma !== undefined && !codeOf(file, { start: member.end, end: comma.start }).includes('\n');
    const end = isCommaNear ? comma.end : member.end;
    const farComma = comma && !isCommaNear ? [deletion(comma.start, comma.end)] : [];
    const lineEnd = startsLine(file, member.start) ? endOfLineAfter(file, end) : undefined;
    if (lineEnd !== undefined)
      return [removeLines(file, lineStartOf(file, member.start), lineEnd), ...farComma];
    if (comma)
      return [
        deletion(member.start, isCommaNear ? (tokenFrom(file, end, () => false)?.start ?? end) : end),
        ...farComma,
      ];
    const joinsKept = kept && !/[\n#]|\/[/*]/.test(codeOf(file, { start: kept.end, end: member.start }));
    return [deletion(joinsKept ? (kept?.end ?? member.start) : member.start, end)];
  });
}

/** Undefined removes the entry. */
export function setEntry(
  file: HclFile,
  object: Expression<'object'>,
  key: string,
  code: string | undefined,
): TextEdit[] {
  const existing = entryOf(object, key);
  if (code === undefined) return existing ? removeMembers(file, object, [existing]) : [];
  return existing
    ? replaceCode(file, existing.value, code)
    : addMember(file, object, `${printKey(key)} = ${code}`);
}

/**
 * The file after the edits, with its own line ends. One that was formatted is formatted again; in any
 * other, nothing else moves. Deletions may overlap. Edits that would break the syntax are refused.
 */
export function applyTextEdits(file: HclFile, edits: readonly TextEdit[]): HclFile {
  if (edits.length === 0) return file;
  const lineEnd = /\r?\n/.exec(file.text)?.[0] ?? '\n';
  let text = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < done && edit.text !== '') throw new Error(`Edits overlap in ${file.path}`);
    text += file.text.slice(done, Math.max(done, edit.start)) + edit.text.replace(/\r?\n/g, lineEnd);
    done = Math.max(done, edit.end);
  }
  text += file.text.slice(done);
  const edited = parseHcl(formatHcl(file.text) === file.text ? formatHcl(text) : text, file.path);
  const [problem] = edited.problems;
  if (problem && edited.problems.length > file.problems.length)
    throw new UserError(
      `That would break ${file.path} at line ${positionOf(edited, problem.start).line}. ${problem.message}`,
    );
  return edited;
}
