import { lastIndexUpTo } from '../../support/collections';
import { startsLine, tokenFrom } from '../../syntax/hcl/layout';
import { codeOf } from '../../syntax/hcl/query';
import type { Container, HclFile, Range } from '../../syntax/hcl/syntax';

export const ignoreMarker = 'patchwindow-ignore';

/** A `patchwindow-ignore` comment. Its own range is that of the comment. */
export interface Directive extends Range {
  readonly codes: readonly string[];
  readonly reason: string;
  /** Findings that start in here are the ones that it is about. */
  readonly reach: Range;
}

const opening = new RegExp(`^(?:#+|//+)\\s*${ignoreMarker}(-file)?(?![\\w-])\\s*:?`);

/** Where the line of code around an offset starts. A heredoc counts as part of the line that opens it. */
export function codeLineStartOf({ tokens, text }: HclFile, offset: number): number {
  let index = lastIndexUpTo(tokens, ({ start }) => start, offset) - 1;
  while (index >= 0 && tokens[index]?.kind !== 'newline') index--;
  return tokens[index]?.end ?? Number(text.startsWith('\ufeff'));
}

function endOfItemAt({ items }: Container, offset: number): number {
  const item = items[lastIndexUpTo(items, ({ start }) => start, offset)];
  if (item?.start === offset) return item.end;
  return item?.kind === 'block' && item.start < offset ? endOfItemAt(item, offset) : offset;
}

function reachOf(file: HclFile, comment: Range): Range {
  if (!startsLine(file, comment.start))
    return { start: codeLineStartOf(file, comment.start), end: comment.start };
  const start =
    tokenFrom(file, comment.end, ({ kind }) => kind === 'comment' || kind === 'newline')?.start ?? file.end;
  const lineEnd = tokenFrom(file, start, ({ kind }) => kind !== 'newline')?.start ?? file.end;
  return { start, end: Math.max(lineEnd, endOfItemAt(file, start)) };
}

export function directivesOf(file: HclFile): Directive[] {
  if (!file.text.includes(ignoreMarker)) return [];
  return file.tokens.flatMap((token) => {
    const text = token.kind === 'comment' ? codeOf(file, token) : '';
    const match = opening.exec(text);
    if (!match) return [];
    const [list = '', ...reason] = text.slice(match[0].length).split('--');
    return {
      start: token.start,
      end: token.end,
      codes: list.split(/[\s,]+/).filter(Boolean),
      reason: reason.join('--').trim(),
      reach: match[1] ? { start: 0, end: Infinity } : reachOf(file, token),
    };
  });
}
