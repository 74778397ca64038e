import { limits } from '../../support/limits';
import { widthOf } from './print';
import { bracketStep, printTokens, scan, type Token, type TokenKind } from './scan';

type Spaced = Omit<Token, 'gap'> & { gap: string };

/** A line in the three columns that are aligned with its neighbours'. */
interface Line {
  readonly head: readonly Spaced[];
  readonly assignment: readonly Spaced[];
  readonly comment: readonly Spaced[];
}

const kinds = (...list: readonly TokenKind[]): ReadonlySet<TokenKind> => new Set(list);
const hugsNext = kinds('.', 'text', 'openQuote', 'openHeredoc');
const hugsPrevious = kinds('.', ',', '...', 'text', 'closeQuote', 'closeHeredoc');
const beforeNegation = kinds(
  '(',
  '{',
  '[',
  '=',
  ':',
  ',',
  '?',
  '+',
  '-',
  '*',
  '/',
  '%',
  '==',
  '!=',
  '<',
  '<=',
  '>',
  '>=',
  '&&',
  '||',
  '!',
);
const opensSequence = kinds('openInterpolation', 'openDirective');

const netBrackets = (tokens: readonly Token[]): number =>
  tokens.reduce((sum, token) => sum + bracketStep(token), 0);
const columns = (tokens: readonly Token[]): number =>
  tokens.reduce((sum, { gap, text }) => sum + gap.length + widthOf(text), 0);

function hasSpaceBetween(earlier: Token | undefined, left: Token, right: Token): boolean {
  if (left.kind === 'name' && (right.kind === '(' || right.kind === '::')) return false;
  if (left.kind === '::' || hugsNext.has(left.kind) || hugsPrevious.has(right.kind)) return false;
  if (left.kind === ',' || (left.text === 'in' && earlier?.kind === 'name')) return true;
  if (right.kind === '[' && (left.kind === 'name' || left.kind === 'number' || bracketStep(left) < 0))
    return false;
  if (left.kind === '!') return false;
  if (left.kind === '-') return earlier !== undefined && !beforeNegation.has(earlier.kind);
  if (left.kind === '{' || right.kind === '}') return left.kind !== '{' || right.kind !== '}';
  if (opensSequence.has(left.kind) && right.kind === '{') return true;
  if (left.kind === '}' && right.kind === 'closeSequence') return true;
  if (left.kind === 'closeSequence' && opensSequence.has(right.kind)) return false;
  return bracketStep(left) <= 0 && bracketStep(right) >= 0;
}

function toLine(tokens: readonly Spaced[], isLast: boolean): Line {
  const last = tokens.at(-1);
  const endsInComment =
    tokens.length > 1 && last?.kind === 'comment' && (isLast || !last.text.startsWith('/*'));
  const code = endsInComment ? tokens.slice(0, -1) : tokens;
  const equals = code.findIndex(({ kind }, index) => index > 0 && kind === '=');
  // A value that goes on below is not aligned.
  const split = equals > 0 && netBrackets(code.slice(equals)) === 0 ? equals : code.length;
  return { head: code.slice(0, split), assignment: code.slice(split), comment: tokens.slice(code.length) };
}

function linesOf(tokens: readonly Spaced[]): Line[] {
  const lines: Line[] = [];
  let first = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.kind !== 'newline' && token.kind !== 'end') continue;
    token.gap = token.kind === 'newline' ? '' : token.gap.replaceAll('\t', ' ');
    lines.push(toLine(tokens.slice(first, index), token.kind === 'end'));
    first = index + 1;
  }
  return lines;
}

/** A line that opens brackets indents the next by one level, however many it opens. */
function indent(lines: readonly Line[]): void {
  const openAtLevel: number[] = [];
  for (const { head } of lines) {
    const heredoc = head.findIndex(({ kind }) => kind === 'openHeredoc');
    const opened = netBrackets(heredoc < 0 ? head : head.slice(0, heredoc));
    for (let closing = -opened; closing > 0 && openAtLevel.length > 0;) {
      const open = openAtLevel.pop() ?? 0;
      if (open > closing) openAtLevel.push(open - closing);
      closing -= open;
    }
    // Only a broken file goes deeper, and its indents would grow with the square of its length.
    if (head[0]) head[0].gap = '  '.repeat(Math.min(openAtLevel.length, limits.depth));
    if (opened > 0) openAtLevel.push(opened);
  }
}

function space(tokens: readonly Spaced[]): void {
  for (const [index, right] of tokens.entries()) {
    const left = tokens[index - 1];
    if (left) right.gap = hasSpaceBetween(tokens[index - 2], left, right) ? ' ' : '';
  }
}

function align(lines: readonly Line[], column: 'assignment' | 'comment'): void {
  let run: { first: Spaced; width: number }[] = [];
  for (const line of [...lines, undefined]) {
    const first = line?.[column][0];
    if (line && first) {
      run.push({ first, width: columns(line.head) + (column === 'comment' ? columns(line.assignment) : 0) });
      continue;
    }
    const widest = run.reduce((most, { width }) => Math.max(most, width), 0);
    for (const { first: token, width } of run) token.gap = ' '.repeat(widest - width + 1);
    run = [];
  }
}

function laidOut(text: string): Spaced[] {
  const tokens: Spaced[] = scan(text);
  const lines = linesOf(tokens);
  indent(lines);
  for (const { head, assignment } of lines) {
    space(head);
    space(assignment);
  }
  align(lines, 'assignment');
  align(lines, 'comment');
  const [first] = tokens;
  if (first && text.startsWith('\ufeff') && !first.gap.startsWith('\ufeff')) first.gap = `\ufeff${first.gap}`;
  return tokens;
}

/** Lays the text out as `terraform fmt` does. Only blanks change; line ends and a byte order mark stay. */
export function formatHcl(text: string): string {
  return printTokens(laidOut(text));
}

/** Prints nothing, because aligning with one very long line can make a text huge. */
export function isFormatted(text: string): boolean {
  return laidOut(text).every(
    ({ gap, start }, index, tokens) => gap === text.slice(tokens[index - 1]?.end ?? 0, start),
  );
}
