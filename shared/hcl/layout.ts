import { lastIndexUpTo } from '../support/collections';
import { codeOf } from './query';
import { printTokens, scan, type Token } from './scan';
import type { HclFile, Range } from './syntax';

export function lineStartOf({ text }: HclFile, offset: number): number {
  return (offset > 0 && text.lastIndexOf('\n', offset - 1) + 1) || Number(text.startsWith('\ufeff'));
}

export function indentAt(file: HclFile, offset: number): string {
  return /^[ \t]*/.exec(file.text.slice(lineStartOf(file, offset)))?.[0] ?? '';
}

export function startsLine(file: HclFile, offset: number): boolean {
  return lineStartOf(file, offset) + indentAt(file, offset).length === offset;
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

/** Where the comment lines directly above an item start, or else its own line. */
export function startWithComments(file: HclFile, { start }: Range): number {
  let index = lastIndexUpTo(file.tokens, (token) => token.start, start);
  for (; ; index -= 2) {
    const above = file.tokens[index - 2];
    if (
      file.tokens[index - 1]?.kind !== 'newline' ||
      above?.kind !== 'comment' ||
      !startsLine(file, above.start)
    )
      break;
  }
  return lineStartOf(file, file.tokens[index]?.start ?? start);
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
