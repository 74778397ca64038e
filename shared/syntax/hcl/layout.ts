import { lastIndexUpTo } from '../../support/collections';
import { codeOf, positionOf } from './query';
import { printTokens, scan, type Token } from './scan';
import type { HclFile, Range } from './syntax';

/** The first line decides. */
export function lineEndOf({ text }: HclFile): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

export function lineStartOf(file: HclFile, offset: number): number {
  return Math.max(offset - positionOf(file, offset).column + 1, Number(file.text.startsWith('\ufeff')));
}

export function indentAt(file: HclFile, offset: number): string {
  return /^[ \t]*/.exec(file.text.slice(lineStartOf(file, offset)))?.[0] ?? '';
}

export function startsLine(file: HclFile, offset: number): boolean {
  return lineStartOf(file, offset) + indentAt(file, offset).length === offset;
}

/** The last token that starts before the offset. */
export function tokenBefore({ tokens }: HclFile, offset: number): Token | undefined {
  const token = tokens[lastIndexUpTo(tokens, ({ start }) => start, offset - 1)];
  return token && token.start < offset ? token : undefined;
}

/** The first token from the offset on, less those that `skips` passes over. */
export function tokenFrom(
  file: HclFile,
  offset: number,
  skips: (token: Token) => boolean,
): Token | undefined {
  for (let index = lastIndexUpTo(file.tokens, ({ start }) => start, offset); ; index++) {
    const token = file.tokens[index];
    if (!token || (token.start >= offset && !skips(token))) return token;
  }
}

/** Where the next line starts, if no code follows the offset on its own. */
export function endOfLineAfter(file: HclFile, offset: number): number | undefined {
  const next = tokenFrom(file, offset, ({ kind }) => kind === 'comment');
  return next?.kind === 'newline' || next?.kind === 'end' ? next.end : undefined;
}

/** Where the line starts, if no code comes before the offset on it. A comment of several lines is on one. */
export function startOfLineBefore(file: HclFile, offset: number): number | undefined {
  let token = tokenBefore(file, offset);
  while (token?.kind === 'comment') token = tokenBefore(file, token.start);
  if (!token) return lineStartOf(file, 0);
  return token.kind === 'newline' ? token.end : undefined;
}

/** Where the comment lines directly above an item start, or else its own line. */
export function startWithComments(file: HclFile, item: Range): number {
  let start = startOfLineBefore(file, item.start) ?? lineStartOf(file, item.start);
  for (;;) {
    const lineEnd = tokenBefore(file, start);
    const above = lineEnd && tokenBefore(file, lineEnd.start);
    const earlier = above?.kind === 'comment' ? startOfLineBefore(file, above.start) : undefined;
    if (earlier === undefined) return start;
    start = earlier;
  }
}

/** The code in a form that more can follow on its line, which a heredoc or a `#` comment does not allow. */
export function midLine(code: string): string {
  const tokens = scan(`${code}\n`);
  const last = tokens.at(-3);
  if (last?.kind === 'comment' && !last.text.startsWith('/*')) return `${code}\n`;
  if (last?.kind !== 'closeHeredoc') return code;
  let depth = 0;
  const opener = tokens.findLast(({ kind }) => {
    depth += Number(kind === 'closeHeredoc') - Number(kind === 'openHeredoc');
    return kind === 'openHeredoc' && depth === 0;
  });
  const start = opener?.start ?? 0;
  return `${code.slice(0, start)}(${code.slice(start)}\n)`;
}

/** The lines of a heredoc are its value, so only lines of code move. */
function withEachIndent(code: string, change: (indent: string) => string): string {
  const tokens = scan(code);
  return printTokens(
    tokens.map((token, index) =>
      tokens[index - 1]?.kind === 'newline' && token.kind !== 'newline'
        ? { ...token, gap: change(token.gap) }
        : token,
    ),
  );
}

/** Indents all lines but the first, which goes on where its predecessor stops. */
export function indented(code: string, indent: string): string {
  return withEachIndent(code, (own) => indent + own);
}

/** A part of a file as it would be written at the margin, with LF line ends. */
export function liftedCode(file: HclFile, range: Range): string {
  const { length } = indentAt(file, range.start);
  return withEachIndent(codeOf(file, range), (own) => own.slice(length)).replaceAll('\r\n', '\n');
}
