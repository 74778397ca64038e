import { quoted } from '../../support/words';
import { marginOf, trimEnd, trimStart } from './blanks';
import { SyntaxFailure, type Cursor } from './cursor';
import type { Token } from './scan';
import type { Expression, Range } from './syntax';

export type LoopHead = Pick<Expression<'templateFor'>, 'keyName' | 'valueName' | 'collection'>;

/** Templates and expressions hold each other, so this half is handed the other. */
export interface Grammar {
  readonly expression: (cursor: Cursor) => Expression;
  readonly loopHead: (cursor: Cursor) => LoopHead;
}

interface Text extends Range {
  readonly kind: 'text';
  value: string;
}

/** A template is read flat first, because strip markers and heredoc indents take no notice of nesting. */
type Piece =
  | Text
  | Expression<'interpolation'>
  | (Range & { readonly kind: 'if'; readonly condition: Expression })
  | (Range & { readonly kind: 'for'; readonly head: LoopHead })
  | (Range & { readonly kind: 'else' | 'endif' | 'endfor' });

const closers = { file: 'end', quoted: 'closeQuote', heredoc: 'closeHeredoc' } as const;
const escapes: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };

function unescaped(token: Token, isQuoted: boolean): string {
  if (!/[\\{]/.test(token.text)) return token.text;
  const sequences = isQuoted ? /\$\$\{|%%\{|\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^]?)/gu : /\$\$\{|%%\{/g;
  return token.text.replace(sequences, (found, offset: number) => {
    if (!found.startsWith('\\')) return found.slice(1);
    const plain = escapes[found.slice(1)];
    if (plain) return plain;
    const code = found.length > 5 ? Number.parseInt(found.slice(2), 16) : Number.NaN;
    if (code <= 0x10ffff && (code < 0xd800 || code > 0xdfff)) return String.fromCodePoint(code);
    const start = token.start + offset;
    throw new SyntaxFailure(`${found} is not an escape. For a backslash, write two.`, {
      start,
      end: start + found.length,
    });
  });
}

/** HashiCorp's scanner joins one blank to a `$` or `%` that ends a line, and a strip marker then misses it. */
function strippedEnd(line: string, isQuoted: boolean): string {
  const missed = isQuoted ? undefined : /[$%]([ \t\f\v]|(?<![$%]{2})\r)\r?\n$/.exec(line)?.[1];
  return trimEnd(line) + (missed ?? '');
}

function parseSequence(cursor: Cursor, opener: Token, grammar: Grammar): Piece {
  const closed = (): Range => ({ start: opener.start, end: cursor.expect('closeSequence', '"}"').end });
  if (opener.kind === 'openInterpolation')
    return { kind: 'interpolation', expression: grammar.expression(cursor), ...closed() };
  if (cursor.acceptKeyword('if')) return { kind: 'if', condition: grammar.expression(cursor), ...closed() };
  if (cursor.acceptKeyword('for')) return { kind: 'for', head: grammar.loopHead(cursor), ...closed() };
  for (const kind of ['else', 'endif', 'endfor'] as const)
    if (cursor.acceptKeyword(kind)) return { kind, ...closed() };
  throw cursor.unexpected('if, else, endif, for or endfor');
}

function parsePieces(cursor: Cursor, isQuoted: boolean, grammar: Grammar): Piece[] {
  const pieces: Piece[] = [];
  while (cursor.sees('text') || cursor.sees('openInterpolation') || cursor.sees('openDirective')) {
    const previous = cursor.tokens[cursor.index - 1];
    const token = cursor.take();
    if (token.kind === 'text') {
      const value = unescaped(token, isQuoted);
      const strips = previous?.kind === 'closeSequence' && previous.text === '~}';
      pieces.push({
        kind: 'text',
        value: strips ? trimStart(value) : value,
        start: token.start,
        end: token.end,
      });
      continue;
    }
    const last = pieces.at(-1);
    if (last?.kind === 'text' && token.text.endsWith('~')) last.value = strippedEnd(last.value, isQuoted);
    pieces.push(cursor.nested('ignored', () => parseSequence(cursor, token, grammar)));
  }
  return pieces;
}

/** `<<-` removes the indent that all lines share. Blank lines neither count nor change. */
function removeSharedIndent(pieces: readonly Piece[]): void {
  const lineStarts = pieces.filter((piece, index) => {
    const before = pieces[index - 1];
    const startsLine = !before || (before.kind === 'text' && before.value.endsWith('\n'));
    return startsLine && !(piece.kind === 'text' && piece.value.endsWith('\n') && !trimStart(piece.value));
  });
  const indent = lineStarts.reduce(
    (least, piece) => Math.min(least, piece.kind === 'text' ? marginOf(piece.value).length : 0),
    Infinity,
  );
  for (const piece of lineStarts) if (piece.kind === 'text') piece.value = piece.value.slice(indent);
}

/** Folds flat pieces into their directives. `pending` is in reverse order. */
function fold(cursor: Cursor, pending: Piece[]): Expression[] {
  const inner = (): Expression[] => cursor.nested('as-before', () => fold(cursor, pending));
  const closedBy = (kind: Piece['kind'], opener: Piece): Range => {
    const closer = pending.pop();
    if (closer?.kind !== kind) throw new SyntaxFailure(`This ${opener.kind} has no ${kind}.`, opener);
    return { start: opener.start, end: closer.end };
  };
  const parts: Expression[] = [];
  for (let piece = pending.pop(); piece; piece = pending.pop()) {
    const last = parts.at(-1);
    if (piece.kind === 'text' && last?.kind === 'text') {
      parts[parts.length - 1] = { ...last, value: last.value + piece.value, end: piece.end };
    } else if (piece.kind === 'text' || piece.kind === 'interpolation') {
      parts.push(piece);
    } else if (piece.kind === 'if') {
      const whenTrue = inner();
      const whenFalse = pending.at(-1)?.kind === 'else' && pending.pop() ? inner() : [];
      parts.push({
        kind: 'templateIf',
        condition: piece.condition,
        whenTrue,
        whenFalse,
        ...closedBy('endif', piece),
      });
    } else if (piece.kind === 'for') {
      parts.push({ kind: 'templateFor', ...piece.head, parts: inner(), ...closedBy('endfor', piece) });
    } else {
      pending.push(piece);
      break;
    }
  }
  return parts;
}

/** The opener has been taken. Without one, the whole text is a template, as for `templatefile`. */
export function parseTemplate(
  cursor: Cursor,
  opener: Token | null,
  grammar: Grammar,
): Expression<'template'> {
  const form = !opener ? 'file' : opener.kind === 'openQuote' ? 'quoted' : 'heredoc';
  const pieces = parsePieces(cursor, form === 'quoted', grammar);
  if (opener && form === 'heredoc' && cursor.sees('end')) {
    const marker = quoted(opener.text.replace(/^<<-?/, '').trim());
    throw new SyntaxFailure(
      `This heredoc needs ${marker} on a line of its own, with a line end after it.`,
      opener,
    );
  }
  const { end } = cursor.expect(closers[form], 'the end of the string');
  const start = opener?.start ?? 0;
  if (opener?.text.startsWith('<<-')) removeSharedIndent(pieces);
  const [only] = pieces;
  // Most strings are plain text, with nothing to fold.
  if (only?.kind === 'text' && pieces.length === 1)
    return { kind: 'template', form, parts: [only], start, end };
  const parts = fold(cursor, pieces.reverse());
  const stray = pieces.pop();
  if (stray) throw new SyntaxFailure(`This ${stray.kind} belongs to no directive.`, stray);
  return { kind: 'template', form, parts, start, end };
}
