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

const punctuation = new Map<string, TokenKind>([...pairs, ...singles].map((kind) => [kind, kind]));
const namePattern = String.raw`[\p{ID_Start}_][\p{ID_Continue}-]*`;
const patterns = {
  name: new RegExp(namePattern, 'uy'),
  heredoc: new RegExp(String.raw`<<-?(${namePattern})\r?\n`, 'uy'),
  number: /\d(?:\.*(?:\d|[eE][+-]?\d))*/y,
  restOfLine: /[^\n]*/y,
  quotedStop: /["\r\n]|\\[^\r\n]|\$?\$\{|%?%\{/g,
  heredocStop: /\n|\r(?!\n)|\$?\$\{|%?%\{/g,
};
const wholeName = new RegExp(`^${namePattern}$`, 'u');

export const isName = (text: string): boolean => wholeName.test(text);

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

class Scanner {
  readonly tokens: Token[] = [];
  private readonly outer: Mode[] = [];
  private position = 0;
  private gapStart = 0;

  constructor(
    private readonly text: string,
    private mode: Mode,
  ) {
    if (text.startsWith('\ufeff')) this.position = 1;
    while (this.position < text.length) {
      if (this.mode.kind === 'code') this.scanCode(this.mode);
      else this.scanTemplate();
    }
    this.emit('end', text.length);
  }

  private emit(kind: TokenKind, end: number): void {
    const { text, position: start } = this;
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

  /** Where the pattern ends if it matches here, else 0. */
  private endOf(pattern: RegExp): number {
    pattern.lastIndex = this.position;
    return pattern.test(this.text) ? pattern.lastIndex : 0;
  }

  private endOfLine(): number {
    const end = this.endOf(patterns.restOfLine);
    return end > this.position && this.text.startsWith('\r\n', end - 1) ? end - 1 : end;
  }

  private scanCode(mode: Mode & { kind: 'code' }): void {
    const { text } = this;
    while (text[this.position] === ' ' || text[this.position] === '\t') this.position++;
    const at = this.position;
    const first = text[at];
    if (first === undefined) return;
    if (first === '\n') return this.emit('newline', at + 1);
    if (first === '"') return this.enter({ kind: 'quoted' }, 'openQuote', at + 1);
    if (first >= '0' && first <= '9') return this.emit('number', this.endOf(patterns.number));
    const nameEnd = first >= 'A' ? this.endOf(patterns.name) : 0;
    if (nameEnd) return this.emit('name', nameEnd);
    this.scanSymbol(mode, first, text.slice(at, at + 2));
  }

  private scanSymbol(mode: Mode & { kind: 'code' }, first: string, pair: string): void {
    const { text, position: at } = this;
    if (pair === '\r\n') return this.emit('newline', at + 2);
    if (first === '#' || pair === '//') return this.emit('comment', this.endOfLine());
    if (pair === '/*') {
      const close = text.indexOf('*/', at + 2);
      return close < 0 ? this.emit('invalid', text.length) : this.emit('comment', close + 2);
    }
    if (pair === '<<') {
      patterns.heredoc.lastIndex = at;
      const marker = patterns.heredoc.exec(text)?.[1];
      if (marker) return this.enter({ kind: 'heredoc', marker }, 'openHeredoc', patterns.heredoc.lastIndex);
    }
    if ((first === '}' || pair === '~}') && mode.braces === 0 && this.outer.length > 0)
      return this.leave('closeSequence', at + (first === '}' ? 1 : 2));
    if (first === '{' || first === '}') mode.braces += first === '{' ? 1 : -1;
    if (text.startsWith('...', at)) return this.emit('...', at + 3);
    const kind = punctuation.get(pair) ?? punctuation.get(first);
    this.emit(kind ?? 'invalid', at + (kind ?? String.fromCodePoint(text.codePointAt(at) ?? 0)).length);
  }

  private scanTemplate(): void {
    const { text, mode, position: at } = this;
    if (mode.kind === 'heredoc' && text[at - 1] === '\n') {
      const end = this.endOfLine();
      if (end < text.length && text.slice(at, end).trim() === mode.marker)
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
export function scan(text: string, as: 'code' | 'template' = 'code'): Token[] {
  return new Scanner(text, as === 'code' ? { kind: 'code', braces: 0 } : { kind: 'file' }).tokens;
}

/** The text that the tokens came from, byte for byte. */
export function printTokens(tokens: readonly Pick<Token, 'gap' | 'text'>[]): string {
  return tokens.map(({ gap, text }) => gap + text).join('');
}
