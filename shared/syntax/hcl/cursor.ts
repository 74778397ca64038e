import { limits } from '../../support/limits';
import { quoted } from '../../support/words';
import type { Token, TokenKind } from './scan';
import type { Range, SyntaxProblem } from './syntax';

/** Abandons the item being parsed. It never leaves the parser. */
export class SyntaxFailure extends Error {
  readonly problem: SyntaxProblem;

  constructor(message: string, { start, end }: Range) {
    super(message);
    this.problem = { message, start, end };
  }
}

function invalidTokenMessage({ text }: Token): string {
  if (text === '')
    return 'This string is not closed on its line. Add a quote, or use a heredoc for several lines.';
  if (text.startsWith('/*')) return 'This comment is never closed with */.';
  if (/['‘’“”]/.test(text)) return 'Strings are written in straight double quotes.';
  if (text === '\r') return 'A carriage return stands alone here. Save the file with LF or CRLF line ends.';
  if (/^[!-~]$/.test(text)) return `The character ${text} has no meaning here.`;
  const code = (text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return `The character U+${code} has no meaning here.`;
}

function describe({ kind, text }: Token): string {
  if (kind === 'end') return 'the end of the text';
  if (kind === 'newline') return 'the end of the line';
  // A stray word is often the tail of a password with a quote in it. The problem's place says which is meant.
  if (kind === 'name' || kind === 'number') return kind === 'name' ? 'a word' : 'a number';
  return kind === 'openQuote' ? 'a string' : quoted(text.trim());
}

/** Reads tokens in order, past comments, and past line ends where they mean nothing. */
export class Cursor {
  index = 0;
  /** Where the last token that was taken ends. */
  end = 0;
  private seesNewlines = true;
  private depth = 0;

  constructor(readonly tokens: readonly Token[]) {}

  peek(): Token {
    for (;;) {
      const token = this.tokens[this.index];
      if (!token) throw new Error('The cursor is past the end token');
      if (token.kind !== 'comment' && (token.kind !== 'newline' || this.seesNewlines)) return token;
      this.index++;
    }
  }

  take(): Token {
    const token = this.peek();
    if (token.kind !== 'end') this.index++;
    this.end = token.end;
    return token;
  }

  sees(kind: TokenKind): boolean {
    return this.peek().kind === kind;
  }

  accept(kind: TokenKind): boolean {
    if (!this.sees(kind)) return false;
    this.take();
    return true;
  }

  acceptKeyword(word: string): boolean {
    return this.peek().text === word && this.accept('name');
  }

  expect(kind: TokenKind, wanted?: string): Token {
    if (!this.sees(kind)) throw this.unexpected(wanted ?? quoted(kind));
    return this.take();
  }

  unexpected(wanted: string): SyntaxFailure {
    const token = this.peek();
    const message =
      token.kind === 'invalid'
        ? invalidTokenMessage(token)
        : `Expected ${wanted}, but found ${describe(token)}.`;
    return new SyntaxFailure(message, token);
  }

  /** Parses one level further in. */
  nested<T>(newlines: 'matter' | 'ignored' | 'as-before', parse: () => T): T {
    if (this.depth >= limits.depth)
      throw new SyntaxFailure(
        `This is nested more than ${limits.depth} levels deep, which is the limit.`,
        this.peek(),
      );
    const before = this.seesNewlines;
    if (newlines !== 'as-before') this.seesNewlines = newlines === 'matter';
    this.depth++;
    try {
      return parse();
    } finally {
      this.depth--;
      this.seesNewlines = before;
    }
  }
}
