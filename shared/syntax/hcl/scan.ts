import { groupBy } from '../../support/collections';
import { limits } from '../../support/limits';
import { trimEnd, trimStart } from './blanks';

const pairs = ['==', '!=', '<=', '>=', '&&', '||', '=>', '::'] as const;
const singles = [
  '{',
  '}',
  '[',
  ']',
  '(',
  ')',
  '=',
  ',',
  '.',
  ':',
  '?',
  '!',
  '<',
  '>',
  '+',
  '-',
  '*',
  '/',
  '%',
] as const;

export type TokenKind =
  | (typeof pairs)[number]
  | (typeof singles)[number]
  | '...'
  | 'name'
  | 'number'
  | 'newline'
  | 'comment'
  | 'openQuote'
  | 'closeQuote'
  | 'openHeredoc'
  | 'closeHeredoc'
  | 'text'
  | 'openInterpolation'
  | 'openDirective'
  | 'closeSequence'
  | 'invalid'
  | 'end';

export interface Token {
  readonly kind: TokenKind;
  /** The blanks before it. The first token's holds the byte order mark. */
  readonly gap: string;
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** What the scanner is inside. Code inside a template counts its braces, to know which one ends it. */
type Mode =
  | { readonly kind: 'code'; braces: number }
  | { readonly kind: 'quoted' }
  | { readonly kind: 'file' }
  | { readonly kind: 'heredoc'; readonly marker: string };

/** By first character, longest first. */
const punctuation = groupBy(['...', ...pairs, ...singles] as const, (kind) => kind.charAt(0));
// None repeats a group or a Unicode class, because that overflows the stack on a very long word.
const patterns = {
  asciiName: /[A-Za-z_][\w-]*/y,
  nameStart: /[\p{ID_Start}_]/uy,
  nameStop: /[^\p{ID_Continue}-]|$/gu,
  lineEnd: /\r?\n/y,
  numberPart: /\.*(?:[eE][+-]?)?\d+/y,
  restOfLine: /[^\n]*/y,
  quotedStop: /["\r\n]|\\[^\r\n]|\$?\$\{|%?%\{/g,
  heredocStop: /\n|\r(?!\n)|\$?\$\{|%?%\{/g,
};

/** Where the pattern ends if it matches at the offset, else 0. */
function endOf(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

function endOfName(text: string, offset: number): number {
  const asciiEnd = endOf(patterns.asciiName, text, offset);
  if (text.charCodeAt(asciiEnd || offset) < 0x80) return asciiEnd;
  patterns.nameStop.lastIndex = endOf(patterns.nameStart, text, offset);
  return patterns.nameStop.lastIndex && (patterns.nameStop.exec(text)?.index ?? text.length);
}

function endOfNumber(text: string, offset: number): number {
  let end = offset;
  for (let next; (next = endOf(patterns.numberPart, text, end));) end = next;
  return end;
}

export const isName = (text: string): boolean => text !== '' && endOfName(text, 0) === text.length;

/** How a token changes the depth of brackets. */
export function bracketStep({ kind }: Token): number {
  if (
    kind === '{' ||
    kind === '[' ||
    kind === '(' ||
    kind === 'openInterpolation' ||
    kind === 'openDirective'
  )
    return 1;
  return kind === '}' || kind === ']' || kind === ')' || kind === 'closeSequence' ? -1 : 0;
}

type Start = 'code' | 'template';

class Scanner {
  readonly tokens: Token[] = [];
  count = 0;
  private readonly outer: Mode[] = [];
  private position = 0;
  private gapStart = 0;
  private mode: Mode;

  constructor(
    private readonly text: string,
    as: Start,
    private readonly task: 'keep' | 'count',
  ) {
    this.mode = as === 'code' ? { kind: 'code', braces: 0 } : { kind: 'file' };
    if (text.startsWith('\ufeff')) this.position = 1;
    while (this.position < text.length) {
      if (this.count >= limits.items) this.emit('invalid', text.length);
      else if (this.mode.kind === 'code') this.scanCode(this.mode);
      else this.scanTemplate();
    }
    this.emit('end', text.length);
  }

  private emit(kind: TokenKind, end: number): void {
    const { text, position: start } = this;
    this.count++;
    if (this.task === 'keep')
      this.tokens.push({
        kind,
        gap: text.slice(this.gapStart, start),
        text: text.slice(start, end),
        start,
        end,
      });
    this.position = this.gapStart = end;
  }

  private enter(mode: Mode, kind: TokenKind, end: number): void {
    this.emit(kind, end);
    this.outer.push(this.mode);
    this.mode = mode;
  }

  private leave(kind: TokenKind, end: number): void {
    this.emit(kind, end);
    this.mode = this.outer.pop() ?? this.mode;
  }

  private endOfLine(): number {
    const end = endOf(patterns.restOfLine, this.text, this.position);
    return end > this.position && this.text.startsWith('\r\n', end - 1) ? end - 1 : end;
  }

  private scanCode(mode: Mode & { kind: 'code' }): void {
    const { text } = this;
    let at = this.position;
    while (text[at] === ' ' || text[at] === '\t') at++;
    this.position = at;
    const first = text[at];
    if (first === undefined) return;
    if (first === '\n') return this.emit('newline', at + 1);
    if (first === '"') return this.enter({ kind: 'quoted' }, 'openQuote', at + 1);
    if (first >= '0' && first <= '9') return this.emit('number', endOfNumber(text, at));
    const nameEnd = first >= 'A' ? endOfName(text, at) : 0;
    if (nameEnd) return this.emit('name', nameEnd);
    this.scanSymbol(mode, first, text[at + 1]);
  }

  private scanSymbol(mode: Mode & { kind: 'code' }, first: string, second: string | undefined): void {
    const { text, position: at } = this;
    if (first === '\r' && second === '\n') return this.emit('newline', at + 2);
    if (first === '#' || (first === '/' && second === '/')) return this.emit('comment', this.endOfLine());
    if (first === '/' && second === '*') {
      const close = text.indexOf('*/', at + 2);
      return close < 0 ? this.emit('invalid', text.length) : this.emit('comment', close + 2);
    }
    if (first === '<' && second === '<') {
      const start = at + (text[at + 2] === '-' ? 3 : 2);
      const end = endOfName(text, start);
      const body = end && endOf(patterns.lineEnd, text, end);
      if (body) return this.enter({ kind: 'heredoc', marker: text.slice(start, end) }, 'openHeredoc', body);
    }
    if ((first === '}' || (first === '~' && second === '}')) && mode.braces === 0 && this.outer.length > 0)
      return this.leave('closeSequence', at + (first === '}' ? 1 : 2));
    if (first === '{' || first === '}') mode.braces += first === '{' ? 1 : -1;
    for (const kind of punctuation.get(first) ?? [])
      if (kind.length === 1 || (kind[1] === second && text.startsWith(kind, at)))
        return this.emit(kind, at + kind.length);
    this.emit('invalid', at + String.fromCodePoint(text.codePointAt(at) ?? 0).length);
  }

  private scanTemplate(): void {
    const { text, mode, position: at } = this;
    if (mode.kind === 'heredoc' && text[at - 1] === '\n') {
      const end = this.endOfLine();
      const line = text.slice(at, end);
      if (end < text.length && !line.includes('\r') && trimStart(trimEnd(line)) === mode.marker)
        return this.leave('closeHeredoc', end);
    }
    const stops = mode.kind === 'quoted' ? patterns.quotedStop : patterns.heredocStop;
    stops.lastIndex = at;
    let stop = stops.exec(text);
    // An escape is text, and is matched only so that its second half is not taken for a stop.
    while (stop && (stop[0].length === 3 || stop[0].startsWith('\\'))) stop = stops.exec(text);
    if (!stop) return this.emit('text', text.length);
    const [found] = stop;
    // A heredoc has one token a line, because indents and strip markers work line by line.
    if (found === '\n' && mode.kind !== 'quoted') return this.emit('text', stop.index + 1);
    if (stop.index > at) this.emit('text', stop.index);
    const after = stop.index + found.length;
    if (found === '"') return this.leave('closeQuote', after);
    // A string that reaches the end of its line ends there, so that the next line is code again.
    if (found.length === 1)
      return mode.kind === 'quoted' ? this.leave('invalid', stop.index) : this.emit('invalid', after);
    const kind = found === '${' ? 'openInterpolation' : 'openDirective';
    this.enter({ kind: 'code', braces: 0 }, kind, after + Number(text[after] === '~'));
  }
}

/** Every character of the text is in exactly one token or gap. The last token is `end`. */
export function scan(text: string, as: Start = 'code'): Token[] {
  return new Scanner(text, as, 'keep').tokens;
}

/** How many `scan` would give, in a fraction of its time and with none of its memory. */
export function countTokens(text: string, as: Start = 'code'): number {
  return new Scanner(text, as, 'count').count;
}

/** A token has a character, but for the end and one at each line end in a string. */
export const hasTooManyTokens = (text: string, as: Start = 'code'): boolean =>
  text.length > limits.items / 2 && countTokens(text, as) > limits.items;

/** The text that the tokens came from, byte for byte. */
export function printTokens(tokens: readonly Pick<Token, 'gap' | 'text'>[]): string {
  return tokens.map(({ gap, text }) => gap + text).join('');
}
