import { scan, type Token } from '../../syntax/hcl/scan';
import type { Range } from '../../syntax/hcl/syntax';
import { stringsAndComments } from '../../syntax/json/tokens';
import { isBicepCode } from '../read/arm/file-kinds';

// Finds each `key = value` and `"key": value` from tokens alone, so that a file with a syntax error is masked too.

interface Lexeme extends Range {
  readonly kind: 'word' | 'string' | 'open' | 'close' | 'assign' | 'comma' | 'newline' | 'comment' | 'other';
}

/** An argument, an object's entry or a block. The range is its value, or a block's body. */
export interface Assignment extends Range {
  readonly key: string;
  /** Of a block. */
  readonly labels?: readonly string[];
  readonly parent: Assignment | undefined;
}

export interface Outline {
  readonly assignments: readonly Assignment[];
  readonly comments: readonly Range[];
  /** The arguments of each `sensitive(…)`, or the whole string that has one inside. */
  readonly marked: readonly Range[];
}

function kindOfSign(sign: string): Lexeme['kind'] {
  if (/^[{[(]$/.test(sign)) return 'open';
  if (/^[}\])]$/.test(sign)) return 'close';
  if (sign === '=' || sign === ':') return 'assign';
  return sign === ',' ? 'comma' : 'other';
}

function kindOfToken({ kind }: Token): Lexeme['kind'] {
  if (kind === 'name') return 'word';
  return kind === 'newline' || kind === 'comment' ? kind : kindOfSign(kind);
}

/** A string or a heredoc is one lexeme, with all that is put into it. One in quotes that is left open ends with its line. */
function hclLexemes(text: string): Lexeme[] {
  const lexemes: Lexeme[] = [];
  let [depth, start] = [0, 0];
  for (const token of scan(text)) {
    const { kind, end } = token;
    if (kind === 'openQuote' || kind === 'openHeredoc') {
      if (depth++ === 0) start = token.start;
    } else if (depth === 0) lexemes.push({ kind: kindOfToken(token), start: token.start, end });
    else if (kind === 'end' || ((/^close(Quote|Heredoc)$/.test(kind) || isUnclosed(token)) && --depth === 0))
      lexemes.push({ kind: 'string', start, end });
  }
  return lexemes;
}

const isUnclosed = ({ kind, text }: Token): boolean => kind === 'invalid' && text === '';

const jsonPieces = new RegExp(String.raw`${stringsAndComments.source}|[\w.+-]+|\S`, 'g');

function jsonLexemes(text: string, within: Range): Lexeme[] {
  return Array.from(text.slice(within.start, within.end).matchAll(jsonPieces), ({ 0: piece, index }) => {
    const start = within.start + index;
    const kind = piece.startsWith('"') ? 'string' : /^\/[/*]/.test(piece) ? 'comment' : kindOfSign(piece);
    return { kind, start, end: start + piece.length };
  });
}

const bicepPieces = /\/\/.*|\/\*[^]*?\*\/|'''[^]*?'''|'(?:\$\{[^}\n]*\}|\\.|[^'\n])*'?|[\w.-]+|\S|\n/g;

function bicepLexemes(text: string): Lexeme[] {
  // Without its type, a declaration has its name before the equals sign.
  const bare = text.replace(
    /^([ \t]*(?:param|output|var) +\w+)([^=\n]*)(?==)/gm,
    (_, name: string, type: string) => name + ' '.repeat(type.length),
  );
  return Array.from(bare.matchAll(bicepPieces), ({ 0: piece, index: start }) => {
    const sign = piece === '\n' ? 'newline' : /^\w/.test(piece) ? 'word' : kindOfSign(piece);
    const kind = piece.startsWith("'") ? 'string' : /^\/[/*]/.test(piece) ? 'comment' : sign;
    return { kind, start, end: start + piece.length };
  });
}

interface Unfinished {
  readonly key: string;
  readonly labels?: readonly string[];
  readonly parent: Assignment | undefined;
  start: number;
  end: number;
}

function outlineOf(text: string, all: readonly Lexeme[]): Outline {
  const assignments: Unfinished[] = [];
  const marked: Range[] = [];
  const lexemes = all.filter(({ kind }) => kind !== 'comment');
  const nameOf = ({ start, end }: Range): string => text.slice(start, end).replace(/^["']|["']$/g, '');
  // Each is finished by the first end of an item, or closing bracket, at the depth where it began.
  const open: { readonly item: Unfinished; readonly depth: number }[] = [];
  let [depth, end] = [0, 0];
  let words: Lexeme[] = [];
  const begin = (item: Omit<Unfinished, 'parent' | 'end'>, at: number): Unfinished => {
    const begun = { ...item, end: item.start, parent: open.at(-1)?.item };
    open.push({ item: begun, depth: at });
    return begun;
  };
  const finish = (): void => {
    for (let last = open.at(-1); last && last.depth >= depth; last = open.at(-1)) {
      last.item.end = Math.max(last.item.start, end);
      open.pop();
    }
  };
  for (const [index, lexeme] of lexemes.entries()) {
    const { kind } = lexeme;
    const [first, ...labels] = words;
    const last = words.at(-1);
    const next = lexemes[index + 1]?.start ?? text.length;
    if (kind === 'assign' && last) assignments.push(begin({ key: nameOf(last), start: next }, depth));
    else if (kind === 'newline' || (depth > 0 && (kind === 'comma' || kind === 'close'))) finish();
    else if (kind === 'open' && last && nameOf(last) === 'sensitive')
      marked.push(begin({ key: '', start: lexeme.start }, depth));
    else if (kind === 'open' && first && text[lexeme.start] === '{')
      assignments.push(begin({ key: nameOf(first), labels: labels.map(nameOf), start: lexeme.start }, depth));
    else if (kind === 'string' && /\bsensitive\(/.test(nameOf(lexeme))) marked.push(lexeme);
    depth = Math.max(0, depth + Number(kind === 'open') - Number(kind === 'close'));
    if (kind === 'word' || kind === 'string') words.push(lexeme);
    else words = [];
    if (kind !== 'newline') end = lexeme.end;
  }
  depth = 0;
  finish();
  return { assignments, marked, comments: all.filter(({ kind }) => kind === 'comment') };
}

/** `key = value` and `key: value` without quotes, as in the HCL that Terragrunt generates, in YAML or in a script. */
function bareAssignments(text: string, { start, end }: Range): Assignment[] {
  return Array.from(
    text.slice(start, end).matchAll(/^([ \t]*(?:- |export |\$)?([\w-]+)[ \t]*[=:][ \t]*)(\S.*)/gm),
    ({ 0: line, 1: head = '', 2: key = '', index }) => ({
      key,
      parent: undefined,
      start: start + index + head.length,
      end: start + index + line.length,
    }),
  );
}

export const isHcl = (path: string): boolean => /\.(tf|tofu|tfvars|hcl)$/i.test(path);

/** Any file that is not HCL or Bicep is taken for JSON, and so is each heredoc, where a template's parameters often are. */
export function outlineIn(path: string, text: string): Outline {
  if (isBicepCode(path)) return outlineOf(text, bicepLexemes(text));
  if (!isHcl(path)) return outlineOf(text, jsonLexemes(text, { start: 0, end: text.length }));
  const lexemes = hclLexemes(text);
  const own = outlineOf(text, lexemes);
  const inHeredocs = lexemes
    .filter(({ kind, start }) => kind === 'string' && text[start] === '<')
    .flatMap((heredoc) => [
      ...outlineOf(text, jsonLexemes(text, heredoc)).assignments,
      ...bareAssignments(text, heredoc),
    ]);
  return { ...own, assignments: [...own.assignments, ...inHeredocs] };
}
