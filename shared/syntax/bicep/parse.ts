import { Cursor, SyntaxProblem } from './cursor';
import {
  textOf,
  type BicepExpression,
  type BicepFile,
  type Declaration,
  type Deployable,
  type Import,
  type NodeOf,
  type Property,
} from './syntax';

/** From the loosest to the tightest. */
const operators = [/\?\?/y, /\|\|/y, /&&/y, /[=!][=~]/y, /[<>]=?/y, /[+-]/y, /[*/%]/y];
const words = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);
const escapes: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

const unescaped = (code: string): string =>
  code.replace(/\\u\{(10[\da-f]{4}|0*[\da-f]{1,5})\}|\\(.)/gi, (_, point?: string, sign: string = '') =>
    point ? String.fromCodePoint(Number.parseInt(point, 16)) : (escapes[sign] ?? sign),
  );

class BicepParser extends Cursor {
  readonly declarations: Declaration[] = [];
  readonly links = new Map<string, string | undefined>();

  readFile(): void {
    for (this.skipLines(); this.at < this.text.length; this.skipLines()) {
      this.declarations.push(...this.statement());
      this.expect(/\n|$/y, 'a new line');
    }
  }

  private decorators(): NodeOf<'call'>[] {
    const found: NodeOf<'call'>[] = [];
    while (this.take(/@/y)) {
      const call = this.postfix();
      if (call.kind === 'call') found.push(call);
      this.skipLines();
    }
    return found;
  }

  private statement(): Declaration[] {
    const start = this.next();
    const decorators = this.decorators();
    const kind = this.name();
    if (kind === 'resource' || kind === 'module') return [this.deployable(kind, start, decorators)];
    if (kind === 'import' && this.peek(/[{*]/y)) return this.imports(start);
    if (kind === 'using' || kind === 'extends' || (kind === 'targetScope' && this.take(/=/y)))
      this.links.set(kind, this.peek(/'/y) ? this.plainText() : undefined);
    if (kind !== 'param' && kind !== 'var' && kind !== 'output' && kind !== 'type' && kind !== 'func') {
      if (
        !/^(using|extends|import|extension|extensionConfig|provider|metadata|targetScope|assert|test)$/.test(
          kind,
        )
      )
        throw new SyntaxProblem(start, `No statement of Bicep starts with "${kind}".`);
      this.skipUntil(/\n|$/y);
      return [];
    }
    const nameStart = this.next();
    const name = this.name();
    if (kind === 'type') this.expect(/=/y, 'an equals sign');
    const names = kind === 'func' ? this.typedNames() : undefined;
    const type = this.type();
    const body = this.take(names ? /=>/y : /=/y) ? this.expression() : undefined;
    const value =
      body && names ? ({ kind: 'lambda', names, body, start: nameStart, end: this.at } as const) : body;
    return [{ kind, name, nameStart, decorators, type, value, start, end: this.at }];
  }

  private typedNames(): string[] {
    this.expect(/\(/y, 'an opening bracket');
    return this.listOf(/\)/y, () => {
      const name = this.name();
      this.skipUntil(/[,)\n]/y);
      return name;
    });
  }

  private type(): string {
    const start = this.next();
    // A union may go on in the next line.
    do this.skipUntil(/[=\n]|$/y);
    while (this.take(/\|/y, true));
    return this.text.slice(start, this.at);
  }

  /** Passes over whatever is in brackets or quotes. */
  private skipUntil(end: RegExp): void {
    for (let open = 0; open > 0 || this.peek(end) === undefined;) {
      if (this.peek(/'/y)) this.string();
      else {
        const sign = this.expect(/\w+|[^]/y, 'a closing bracket');
        if (/[{[(]/.test(sign)) open++;
        else if (/[}\])]/.test(sign)) open--;
      }
    }
  }

  private imports(start: number): Import[] {
    const alias = (): string | undefined => (this.take(/as\b/y) ? this.name() : undefined);
    const one = (): Pick<Import, 'original' | 'name'> => {
      const original = this.peek(/'/y) ? this.plainText() : this.name();
      return { original, name: alias() ?? original };
    };
    const isWhole = this.expect(/[{*]/y, 'what to import') === '*';
    const names = isWhole ? [{ original: undefined, name: alias() ?? '' }] : this.listOf(/}/y, one);
    this.expect(/from\b/y, '"from"');
    const source = this.plainText();
    return names.map((each) => ({
      ...each,
      kind: 'import',
      source,
      decorators: [],
      nameStart: start,
      start,
      end: this.at,
    }));
  }

  private deployable(
    kind: Deployable['kind'],
    start: number,
    decorators: Deployable['decorators'],
  ): Deployable {
    const nameStart = this.next();
    const name = this.name();
    const source = this.plainText();
    const isExisting = this.take(/existing\??/y) !== undefined;
    this.expect(/=/y, 'an equals sign');
    return { kind, name, nameStart, decorators, source, isExisting, value: this.body(), start, end: this.at };
  }

  private plainText(): string {
    return (this.peek(/'/y) && textOf(this.string())) ?? this.fail('Bicep needs plain text in quotes here.');
  }

  /** Of a resource, a module or a loop, which may have a condition. */
  private body(): BicepExpression {
    const start = this.next(true);
    if (!this.take(/if\s*\(/y, true)) return this.expression();
    const condition = this.expression();
    this.expect(/\)/y, 'a closing bracket', true);
    return { kind: 'if', condition, body: this.expression(), start, end: this.at };
  }

  private expression(): BicepExpression {
    return this.deeper(() => {
      this.skipLines();
      const condition = this.binary(0);
      if (!this.take(/\?/y, true)) return condition;
      const whenTrue = this.expression();
      this.expect(/:/y, 'a colon', true);
      const args = [condition, whenTrue, this.expression()];
      return { kind: 'operator', sign: '?', args, start: condition.start, end: this.at };
    });
  }

  private binary(level: number): BicepExpression {
    const pattern = operators[level];
    if (!pattern) return this.unary();
    let left = this.binary(level + 1);
    // Only a sign that cannot start the next item of a list may start a line.
    for (let count = 1, sign; (sign = this.take(pattern, level < 3)); count++) {
      this.checkDepth(count);
      this.skipLines();
      left = {
        kind: 'operator',
        sign,
        args: [left, this.binary(level + 1)],
        start: left.start,
        end: this.at,
      };
    }
    return left;
  }

  private unary(): BicepExpression {
    const start = this.next();
    const sign = this.take(/!|-(?!\d)/y);
    if (!sign) return this.postfix();
    return { kind: 'operator', sign, args: [this.deeper(() => this.unary())], start, end: this.at };
  }

  private postfix(): BicepExpression {
    const start = this.next();
    let holder = this.primary();
    let isSafe = false;
    for (let count = 1, sign; (sign = this.take(/\.\??|\[\??\^?|::|!(?![=~])/y)); count++) {
      this.checkDepth(count);
      isSafe ||= sign.includes('?');
      if (sign === '!') continue;
      const keyStart = this.next();
      const name = sign.startsWith('[') ? undefined : this.name();
      if (name !== undefined && sign === '::') holder = { kind: 'child', holder, name, start, end: this.at };
      else if (name !== undefined && this.take(/\(/y))
        holder = { kind: 'call', holder, name, args: this.args(), start, end: this.at };
      else {
        const key: BicepExpression =
          name === undefined
            ? this.expression()
            : { kind: 'literal', value: name, start: keyStart, end: this.at };
        if (name === undefined) this.expect(/]/y, 'a closing square bracket', true);
        holder = { kind: 'access', holder, key, isSafe, isFromEnd: sign.endsWith('^'), start, end: this.at };
      }
    }
    return holder;
  }

  private args(): BicepExpression[] {
    return this.listOf(/\)/y, () => this.expression());
  }

  private primary(): BicepExpression {
    const start = this.next();
    if (this.peek(/\$*'/y)) return this.string();
    const lambda = this.take(/(\w+|\([\w\s,]*\))\s*=>/y);
    if (lambda)
      return {
        kind: 'lambda',
        names: lambda.match(/\w+/g) ?? [],
        body: this.expression(),
        start,
        end: this.at,
      };
    const sign = this.expect(/[{[(]|-?\d+|[a-z_]\w*/iy, 'a value');
    if (sign === '{') return this.object(start);
    if (sign === '[') return this.take(/for\b/y, true) ? this.loop(start) : this.array(start);
    if (sign === '(') {
      const inner = this.expression();
      this.expect(/\)/y, 'a closing bracket', true);
      return { kind: 'operator', sign, args: [inner], start, end: this.at };
    }
    const value = /^-?\d/.test(sign) ? Number(sign) : words.get(sign);
    if (value !== undefined) return { kind: 'literal', value, start, end: this.at };
    return this.take(/\(/y)
      ? { kind: 'call', name: sign, args: this.args(), start, end: this.at }
      : { kind: 'name', name: sign, start, end: this.at };
  }

  private loop(start: number): BicepExpression {
    const names = this.expect(/\w+|\([\w\s,]*\)/y, 'a name').match(/\w+/g) ?? [];
    this.expect(/in\b/y, '"in"');
    const list = this.expression();
    this.expect(/:/y, 'a colon');
    const body = this.body();
    this.expect(/]/y, 'a closing square bracket', true);
    return { kind: 'for', names, list, body, start, end: this.at };
  }

  private array(start: number): BicepExpression {
    const items = this.listOf(/]/y, (): BicepExpression => {
      const from = this.next();
      if (!this.take(/\.\.\./y)) return this.expression();
      return { kind: 'spread', value: this.expression(), start: from, end: this.at };
    });
    return { kind: 'array', items, start, end: this.at };
  }

  private object(start: number): BicepExpression {
    const properties: Property[] = [];
    const resources: Deployable[] = [];
    this.listOf(/}/y, () => {
      const from = this.next();
      const decorators = this.decorators();
      if (this.take(/resource(?=[ \t]+\w)/y)) resources.push(this.deployable('resource', from, decorators));
      else properties.push({ key: this.key(), value: this.expression(), start: from, end: this.at });
    });
    return { kind: 'object', properties, resources, start, end: this.at };
  }

  private key(): BicepExpression | undefined {
    if (this.take(/\.\.\./y)) return undefined;
    const start = this.next();
    const key: BicepExpression = this.peek(/'/y)
      ? this.string()
      : { kind: 'literal', value: this.name(), start, end: this.at };
    this.expect(/:/y, 'a colon');
    return key;
  }

  private string(): BicepExpression {
    const start = this.next();
    const tall = this.take(/\$*'''[^]*?'''+/y);
    if (tall?.startsWith('$')) return { kind: 'call', name: "$'''", args: [], start, end: this.at };
    if (tall) return { kind: 'literal', value: tall.slice(3, -3).replace(/^\r?\n/, ''), start, end: this.at };
    this.expect(/'/y, 'a quote');
    const parts: BicepExpression[] = [];
    for (;;) {
      const from = this.at;
      while (this.takeAt(/[^'\\$\r\n]+|\\.|\$(?!\{)/y));
      const value = unescaped(this.text.slice(from, this.at));
      if (value) parts.push({ kind: 'fragment', value, start: from, end: this.at });
      if (this.takeAt(/'/y))
        return from === start + 1
          ? { kind: 'literal', value, start, end: this.at }
          : { kind: 'interpolation', parts, start, end: this.at };
      if (!this.takeAt(/\$\{/y)) this.fail('A string has no closing quote.');
      parts.push(this.expression());
      this.expect(/}/y, 'a closing brace', true);
    }
  }
}

/** Reads a `.bicep` or `.bicepparam` file. Whether its names and types are right is for Bicep to say. */
export function parseBicep(text: string, path: string): BicepFile {
  const parser = new BicepParser(text);
  let problem: BicepFile['problem'];
  try {
    parser.readFile();
  } catch (error) {
    if (!(error instanceof SyntaxProblem)) throw error;
    problem = { offset: error.offset, cause: error.message };
  }
  const { declarations, links } = parser;
  return {
    path,
    text,
    declarations,
    targetScope: links.get('targetScope'),
    using: links.get('using'),
    extended: links.get('extends'),
    problem,
  };
}
