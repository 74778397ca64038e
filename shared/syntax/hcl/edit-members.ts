import { deletion, insertAt, type TextEdit } from './edit-apply';
import { replaceCode } from './edit-values';
import {
  endOfLineAfter,
  indentAt,
  indented,
  lineStartOf,
  midLine,
  startOfLineBefore,
  startsLine,
  tokenBefore,
  tokenFrom,
} from './layout';
import { printKey } from './print';
import { codeOf, entryOf, plainText } from './query';
import type { Expression, HclFile, Range } from './syntax';

type Collection = Expression<'tuple' | 'object'>;

const membersOf = (collection: Collection): readonly Range[] =>
  collection.kind === 'tuple' ? collection.items : collection.entries;

function commaAfter(file: HclFile, { end }: Range): Range | undefined {
  const next = tokenFrom(file, end, ({ kind }) => kind === 'comment' || kind === 'newline');
  return next?.kind === ',' ? next : undefined;
}

/** Moves the brace that ends a block or an object to a line of its own, and puts the code above it. */
export function addAboveBrace(file: HclFile, { start, end }: Range, code: string, apart = ''): TextEdit[] {
  const outer = indentAt(file, start);
  const contentEnd = tokenBefore(file, end - 1)?.end ?? end - 1;
  return [
    insertAt(contentEnd, `\n${apart}${outer}  ${indented(code, `${outer}  `)}`),
    { start: contentEnd, end, text: `\n${outer}}`, once: true },
  ];
}

function addBesideCloser(file: HclFile, collection: Collection, code: string): TextEdit[] {
  const last = membersOf(collection).at(-1);
  if (!last && collection.kind === 'object') return addAboveBrace(file, collection, code);
  const member = indented(midLine(code), indentAt(file, (last ?? collection).start));
  if (!last) return [{ ...insertAt(collection.end - 1, member), separator: ', ' }];
  const comma = commaAfter(file, last);
  return [comma ? insertAt(comma.end, ` ${member},`) : insertAt(last.end, `, ${member}`)];
}

/** Adds an item to a list, or `key = value` to an object, in the style of those before it. */
export function addMember(file: HclFile, collection: Collection, code: string): TextEdit[] {
  const closingLine = startOfLineBefore(file, collection.end - 1);
  if (closingLine === undefined) return addBesideCloser(file, collection, code);
  const last = membersOf(collection).at(-1);
  const isList = collection.kind === 'tuple';
  const comma = last && commaAfter(file, last);
  const indent =
    last && startsLine(file, last.start)
      ? indentAt(file, last.start)
      : `${indentAt(file, collection.start)}  `;
  const member = isList || comma ? `${midLine(code)},` : code;
  const added = insertAt(closingLine, `${indent}${indented(member, indent)}\n`);
  if (!isList || !last || comma) return [added];
  // Nothing may follow a heredoc's marker on its line.
  const isHeredoc = tokenBefore(file, last.end)?.kind === 'closeHeredoc';
  const missingComma = isHeredoc ? insertAt(closingLine, `${indent},\n`) : insertAt(last.end, ',');
  return [{ ...missingComma, once: true }, added];
}

const isOnlyComma = (file: HclFile, start: number, end: number): boolean =>
  /^[ \t]*,[ \t]*$/.test(codeOf(file, { start, end }));

/** Removes neighbours that share a line, with one comma. */
function removeRun(file: HclFile, run: Range, previous: Range | undefined): TextEdit[] {
  const comma = commaAfter(file, run);
  const isCommaNear = comma && lineStartOf(file, comma.start) <= run.end;
  const end = isCommaNear ? comma.end : run.end;
  const farComma = comma && !isCommaNear ? [deletion(comma.start, comma.end)] : [];
  const lineEnd = endOfLineAfter(file, end);
  if (lineEnd !== undefined && startsLine(file, run.start))
    return [{ ...deletion(lineStartOf(file, run.start), lineEnd), wholeLines: true }, ...farComma];
  if (!comma && previous && isOnlyComma(file, previous.end, run.start)) return [deletion(previous.end, end)];
  if (lineEnd !== undefined)
    return [deletion(tokenBefore(file, run.start)?.end ?? run.start, end), ...farComma];
  return [deletion(run.start, tokenFrom(file, end, () => false)?.start ?? end), ...farComma];
}

export function removeMembers(file: HclFile, collection: Collection, doomed: readonly Range[]): TextEdit[] {
  const starts = new Set(doomed.map(({ start }) => start));
  const runs: { start: number; end: number; previous: Range | undefined }[] = [];
  const members = membersOf(collection);
  for (const [index, { start, end }] of members.entries()) {
    if (!starts.has(start)) continue;
    const previous = members[index - 1];
    const run = runs.at(-1);
    if (run && run.end === previous?.end && isOnlyComma(file, run.end, start)) run.end = end;
    else runs.push({ start, end, previous });
  }
  return runs.flatMap((run) => removeRun(file, run, run.previous));
}

/** Undefined removes the entry, and any earlier one with its key, which would otherwise come into force. */
export function setEntry(
  file: HclFile,
  object: Expression<'object'>,
  key: string,
  code: string | undefined,
): TextEdit[] {
  if (code === undefined)
    return removeMembers(
      file,
      object,
      object.entries.filter((entry) => plainText(entry.key) === key),
    );
  const existing = entryOf(object, key);
  return existing
    ? replaceCode(file, existing.value, code)
    : addMember(file, object, `${printKey(key)} = ${code}`);
}
