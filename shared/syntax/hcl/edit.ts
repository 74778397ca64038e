import { UserError } from '../../support/user-error';
import { deletion, insertAt, type TextEdit } from './edit-apply';
import { addAboveBrace } from './edit-members';
import { replaceCode } from './edit-values';
import {
  endOfLineAfter,
  indentAt,
  indented,
  lineStartOf,
  startOfLineBefore,
  startsLine,
  startWithComments,
  tokenBefore,
  tokenFrom,
} from './layout';
import { parseHcl } from './parse';
import { attributeOf } from './query';
import type { Attribute, Block, HclFile } from './syntax';

// Code is given as it would stand at the margin, with LF line ends. Each function fits it to its place.

export { applyTextEdits, type TextEdit } from './edit-apply';
export { addMember, removeMembers, setEntry } from './edit-members';
export { replaceCode, replaceText } from './edit-values';

/** Ends the last line, if it has no end, so that another can follow. */
function endLastLine(file: HclFile): TextEdit[] {
  const last = tokenBefore(file, file.end);
  return last && last.kind !== 'newline' ? [{ ...insertAt(file.end, '\n'), once: true }] : [];
}

function isBlankLineBefore(file: HclFile, lineStart: number): boolean {
  return lineStart > 1 && file.text.slice(lineStartOf(file, lineStart - 1), lineStart).trim() === '';
}

function addToFile(file: HclFile, code: string, isBlock: boolean): TextEdit[] {
  const ending = endLastLine(file);
  const at = ending.length > 0 ? file.end : lineStartOf(file, file.end);
  const isTight = file.items.at(-1)?.kind === 'attribute' && !isBlock;
  const isApart = file.text.trim() === '' || (ending.length === 0 && isBlankLineBefore(file, at));
  const added = insertAt(at, `${code}\n`);
  if (isTight || isApart) return [...ending, { ...added, separator: isBlock ? '\n' : '' }];
  return [...ending, { ...insertAt(at, '\n'), ...(isBlock ? {} : { once: true }) }, added];
}

/** `a {}` and `a { b = 1 }` are opened out, because a block on one line holds one argument at most. */
function addToOneLineBlock(
  file: HclFile,
  block: Block,
  code: string,
  apart: string,
  isFirst: boolean,
): TextEdit[] {
  const contentStart = tokenFrom(file, block.open + 1, () => false)?.start ?? block.end - 1;
  if (contentStart === block.end - 1) return addAboveBrace(file, block, code);
  const indent = `${indentAt(file, block.start)}  `;
  const opening: TextEdit = { start: block.open, end: contentStart, text: `{\n${indent}`, once: true };
  const below = addAboveBrace(file, block, code, apart);
  if (!isFirst) return [opening, ...below];
  const above = insertAt(contentStart, `${indented(code, indent)}\n${apart}${indent}`);
  return [opening, above, ...below.filter(({ once }) => once)];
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
  const isBlock = parseHcl(`${code}\n`).items[0]?.kind === 'block';
  if (container.kind === 'file' && !before) return addToFile(file, code, isBlock);
  const [first] = container.items;
  const apart = isBlock && first ? '\n' : '';
  if (container.kind === 'block') {
    if (file.problems.some(({ start }) => start === container.open))
      throw new UserError(`Close the ${container.type} block in ${file.path} before adding to it.`);
    if (endOfLineAfter(file, container.open + 1) === undefined)
      return addToOneLineBlock(file, container, code, apart, before !== undefined);
  }
  const indent = first ? indentAt(file, first.start) : `${indentAt(file, container.start)}  `;
  const lines = `${indent}${indented(code, indent)}\n`;
  const previous = before || isBlock ? undefined : container.items.findLast(({ kind }) => kind !== 'block');
  if (previous) return [insertAt(endOfLineAfter(file, previous.end) ?? previous.end, lines)];
  const next = before ?? (isBlock ? undefined : first);
  if (next) {
    const at = startWithComments(file, next);
    const follows = next !== first && !isBlankLineBefore(file, at);
    return [insertAt(at, (follows ? apart : '') + lines + (isBlock || next.kind === 'block' ? '\n' : ''))];
  }
  const closingLine = startOfLineBefore(file, container.end - 1) ?? container.end - 1;
  return [insertAt(closingLine, (isBlankLineBefore(file, closingLine) ? '' : apart) + lines)];
}

/** A comment at the end of its last line goes with it. Comments above it stay, unless `withComments`. */
export function removeItem(file: HclFile, item: Attribute | Block, withComments = false): TextEdit[] {
  const end = endOfLineAfter(file, item.end);
  if (end === undefined || !startsLine(file, item.start)) return [deletion(item.start, item.end)];
  const start = withComments ? startWithComments(file, item) : lineStartOf(file, item.start);
  return [{ ...deletion(start, end), wholeLines: true }];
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
