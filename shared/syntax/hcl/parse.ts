import { limits, pastLimit } from '../../support/limits';
import { once } from '../../support/remember';
import { Cursor, SyntaxFailure } from './cursor';
import { grammar, parseAnyExpression } from './parse-expression';
import { parseTemplate } from './parse-template';
import { bracketStep, hasTooManyTokens, scan, type Token } from './scan';
import type { Attribute, Block, Expression, HclFile, Label, SyntaxProblem } from './syntax';

/** A file with more is not HCL, and the rest of it is left unread. */
const mostProblems = 50;

const indentOf = ({ gap }: Token): number => gap.length - Number(gap.startsWith('\ufeff'));

/** Whether a line that starts with the token looks to be outside the item that starts with `opener`. */
function fallsBack(token: Token, opener: Token): boolean {
  const deeper = indentOf(token) - indentOf(opener);
  return token.kind === 'name' ? deeper <= 0 : token.kind === '}' && deeper < 0;
}

class FileParser {
  readonly problems: SyntaxProblem[] = [];

  hasUnclosedBlock = false;

  /** With `trustsIndents`, a block also ends where the indent falls back. */
  constructor(
    private readonly cursor: Cursor,
    private readonly trustsIndents: boolean,
  ) {}

  /** `owner` is the first token of the block that holds them. */
  items(owner?: Token): (Attribute | Block)[] {
    const { cursor, problems } = this;
    const items: (Attribute | Block)[] = [];
    const names = new Set<string>();
    while (!this.isPast(owner) && !(owner && cursor.sees('}')) && problems.length < mostProblems) {
      if (cursor.accept('newline')) continue;
      const first = cursor.index;
      try {
        const item = this.item();
        const isUnclosed = item.kind === 'block' && problems.at(-1)?.start === item.open;
        if (!isUnclosed && !cursor.sees('end')) cursor.expect('newline', 'a new line');
        if (item.kind === 'attribute' && names.has(item.name))
          problems.push({
            message: `${item.name} is set twice.`,
            start: item.start,
            end: item.start + item.name.length,
          });
        else items.push(item);
        if (item.kind === 'attribute') names.add(item.name);
      } catch (error) {
        if (!(error instanceof SyntaxFailure)) throw error;
        problems.push(error.problem);
        cursor.index = this.indexAfterBrokenItem(first);
      }
    }
    return items;
  }

  private isPast(owner: Token | undefined): boolean {
    const next = this.cursor.peek();
    return next.kind === 'end' || (this.trustsIndents && owner !== undefined && fallsBack(next, owner));
  }

  /** The first line where its brackets are closed or, since they may never be, where the indent falls back. */
  private indexAfterBrokenItem(first: number): number {
    const { tokens } = this.cursor;
    const opener = tokens[first];
    let depth = 0;
    let hasDeeperLine = false;
    for (let index = first; ; index++) {
      const [token, next] = [tokens[index], tokens[index + 1]];
      if (!opener || !token || !next) return index;
      depth += bracketStep(token);
      if (depth < 0 && token.kind === '}' && index > first) return index;
      if (token.kind !== 'newline') continue;
      // Lines that were read without trouble are given back only if the item shows that it indents its own.
      const isUnread = next.end >= this.cursor.end;
      if ((isUnread && depth <= 0) || ((isUnread || hasDeeperLine) && fallsBack(next, opener))) return index;
      hasDeeperLine ||= indentOf(next) > indentOf(opener);
    }
  }

  private item(): Attribute | Block {
    const name = this.cursor.expect('name', 'an argument or a block');
    return this.cursor.sees('=') ? this.attribute(name) : this.block(name);
  }

  private attribute({ text: name, start }: Token): Attribute {
    if (!this.cursor.accept('='))
      throw new SyntaxFailure('A block on one line holds one argument, as in { name = 1 }.', {
        start,
        end: this.cursor.peek().end,
      });
    const value = parseAnyExpression(this.cursor);
    return { kind: 'attribute', name, value, start, end: value.end };
  }

  private label(): Label {
    const token = this.cursor.take();
    if (token.kind === 'name') return { value: token.text, start: token.start, end: token.end };
    const { parts, start, end } = parseTemplate(this.cursor, token, grammar);
    const computed = parts.find(({ kind }) => kind !== 'text');
    if (computed) throw new SyntaxFailure('A label is plain text.', computed);
    return { value: parts[0]?.kind === 'text' ? parts[0].value : '', start, end };
  }

  private block(name: Token): Block {
    const { text: type, start } = name;
    const { cursor } = this;
    const labels: Label[] = [];
    while (cursor.sees('name') || cursor.sees('openQuote')) labels.push(this.label());
    const brace = cursor.expect('{', labels.length > 0 ? '"{"' : '"=" or "{"');
    const isOneLine = cursor.sees('name');
    if (!isOneLine && !cursor.sees('newline') && !cursor.sees('}') && !cursor.sees('end'))
      throw cursor.unexpected('an argument or a new line');
    const isEmpty = cursor.sees('}');
    const items = isOneLine
      ? [this.attribute(cursor.take())]
      : cursor.nested('matter', () => this.items(name));
    if (cursor.sees('end') || (!isOneLine && !isEmpty && this.isPast(name))) {
      this.hasUnclosedBlock = true;
      this.problems.push({
        message: `This ${type} block is never closed.`,
        start: brace.start,
        end: brace.end,
      });
    } else cursor.expect('}', '"}", because a block on one line holds one argument');
    return { kind: 'block', type, labels, items, open: brace.start, start, end: cursor.end };
  }
}

function readItems(
  tokens: readonly Token[],
  trustsIndents: boolean,
): Pick<HclFile, 'items' | 'problems'> & { hasUnclosedBlock: boolean } {
  const parser = new FileParser(new Cursor(tokens), trustsIndents);
  const items = parser.items();
  return { items, problems: parser.problems, hasUnclosedBlock: parser.hasUnclosedBlock };
}

const tooLong = (): SyntaxProblem => ({
  message: pastLimit(limits.items, 'tokens in one file'),
  start: 0,
  end: 0,
});

function readText(text: string): Pick<HclFile, 'items' | 'problems'> {
  if (hasTooManyTokens(text)) return { items: [], problems: [tooLong()] };
  const tokens = scan(text);
  const plain = readItems(tokens, false);
  // A missing brace shows only at the end of the file. Indents may tell which block lacks it.
  const indented = plain.hasUnclosedBlock ? readItems(tokens, true) : plain;
  return indented.problems.length <= plain.problems.length ? indented : plain;
}

/** Never throws for bad input: what cannot be read is in `problems`, and the rest is still there. */
export function parseHcl(text: string, path = ''): HclFile {
  const { items, problems } = readText(text);
  // Tokens weigh more than all the rest, and few files are ever edited, so they are scanned again if asked for.
  const tokensAgain = once(() => scan(text));
  return {
    kind: 'file',
    path,
    text,
    get tokens() {
      return tokensAgain();
    },
    items,
    problems: problems.slice(0, mostProblems).sort((a, b) => a.start - b.start),
    start: 0,
    end: text.length,
  };
}

export type Parsed =
  | { readonly expression: Expression; readonly problem: null }
  | { readonly expression: null; readonly problem: SyntaxProblem };

function orProblem(parse: () => Expression): Parsed {
  try {
    return { expression: parse(), problem: null };
  } catch (error) {
    if (!(error instanceof SyntaxFailure)) throw error;
    return { expression: null, problem: error.problem };
  }
}

/** Code that could stand after `name =`. */
export function parseExpression(code: string): Parsed {
  const cursor = new Cursor(scan(`${code}\n`));
  return orProblem(() => {
    while (cursor.accept('newline'));
    const expression = parseAnyExpression(cursor);
    while (cursor.accept('newline'));
    cursor.expect('end', 'the end of the value');
    return expression;
  });
}

/** The whole text as a template, as `templatefile` reads it. */
export function parseTemplateFile(text: string): Parsed {
  if (hasTooManyTokens(text, 'template')) return { expression: null, problem: tooLong() };
  return orProblem(() => parseTemplate(new Cursor(scan(text, 'template')), null, grammar));
}
