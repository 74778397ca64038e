import { Cursor, SyntaxFailure } from './cursor';
import { grammar, parseAnyExpression } from './parse-expression';
import { parseTemplate } from './parse-template';
import { bracketStep, scan, type Token } from './scan';
import type { Attribute, Block, Expression, HclFile, Label, SyntaxProblem } from './syntax';

/** A file with more is not HCL, and the rest of it is left unread. */
const mostProblems = 50;

class FileParser {
  readonly problems: SyntaxProblem[] = [];

  constructor(private readonly cursor: Cursor) {}

  items(isTop: boolean): (Attribute | Block)[] {
    const { cursor, problems } = this;
    const items: (Attribute | Block)[] = [];
    const names = new Set<string>();
    while (!cursor.sees('end') && (isTop || !cursor.sees('}')) && problems.length < mostProblems) {
      if (cursor.accept('newline')) continue;
      const first = cursor.index;
      try {
        const item = this.item();
        if (!cursor.sees('end')) cursor.expect('newline', 'a new line');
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

  /** The first line where its brackets are closed or, since they may never be, where the indent falls back. */
  private indexAfterBrokenItem(first: number): number {
    const { tokens } = this.cursor;
    const indent = tokens[first]?.gap.length ?? 0;
    let depth = 0;
    for (let index = first; ; index++) {
      const [token, next] = [tokens[index], tokens[index + 1]];
      if (!token || !next) return index;
      depth += bracketStep(token);
      if (depth < 0 && token.kind === '}' && index > first) return index;
      if (token.kind !== 'newline' || next.end <= this.cursor.end) continue;
      const fallsBack =
        next.kind === 'name' ? next.gap.length <= indent : next.kind === '}' && next.gap.length < indent;
      if (depth <= 0 || fallsBack) return index;
    }
  }

  private item(): Attribute | Block {
    const name = this.cursor.expect('name', 'an argument or a block');
    return this.cursor.sees('=') ? this.attribute(name) : this.block(name);
  }

  private attribute({ text: name, start }: Token): Attribute {
    this.cursor.expect('=', '"=", because a block on one line holds one argument');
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

  private block({ text: type, start }: Token): Block {
    const { cursor } = this;
    const labels: Label[] = [];
    while (cursor.sees('name') || cursor.sees('openQuote')) labels.push(this.label());
    const brace = cursor.expect('{', labels.length > 0 ? '"{"' : '"=" or "{"');
    const items = cursor.sees('name')
      ? [this.attribute(cursor.take())]
      : cursor.nested('matter', () => this.items(false));
    if (cursor.sees('end'))
      this.problems.push({
        message: `This ${type} block is never closed.`,
        start: brace.start,
        end: brace.end,
      });
    else cursor.expect('}', '"}", because a block on one line holds one argument');
    return { kind: 'block', type, labels, items, open: brace.start, start, end: cursor.end };
  }
}

/** Never throws for bad input: what cannot be read is in `problems`, and the rest is still there. */
export function parseHcl(text: string, path = ''): HclFile {
  const tokens = scan(text);
  const parser = new FileParser(new Cursor(tokens));
  const items = parser.items(true);
  return {
    kind: 'file',
    path,
    text,
    tokens,
    items,
    problems: parser.problems.slice(0, mostProblems),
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
  return orProblem(() => parseTemplate(new Cursor(scan(text, 'template')), null, grammar));
}
