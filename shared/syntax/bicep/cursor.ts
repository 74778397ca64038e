import { limits, pastLimit } from '../../support/limits';

export class SyntaxProblem extends Error {
  constructor(
    readonly offset: number,
    cause: string,
  ) {
    super(cause);
  }
}

/** Spaces, comments and directives such as `#disable-next-line`. */
const blank = /[^\S\n]+|\/\/.*|#.*|\/\*[^]*?\*\//y;
const identifier = /[a-z_]\w*/iy;

/** A position in Bicep code. A line end is a sign there, so it is passed over only when asked. */
export class Cursor {
  /** The end of what was last taken. */
  at = 0;
  private depth = 0;

  constructor(readonly text: string) {}

  private matchAt(pattern: RegExp, offset: number): string | undefined {
    pattern.lastIndex = offset;
    return pattern.exec(this.text)?.[0];
  }

  /** Where the next sign starts. */
  next(acrossLines = false): number {
    for (let offset = this.at; ;) {
      const length = acrossLines && this.text[offset] === '\n' ? 1 : this.matchAt(blank, offset)?.length;
      if (!length) return offset;
      offset += length;
    }
  }

  skipLines(): void {
    this.at = this.next(true);
  }

  peek(pattern: RegExp, acrossLines = false): string | undefined {
    return this.matchAt(pattern, this.next(acrossLines));
  }

  take(pattern: RegExp, acrossLines = false): string | undefined {
    return this.takeAt(pattern, this.next(acrossLines));
  }

  /** Inside a string, where nothing is blank. */
  takeAt(pattern: RegExp, offset = this.at): string | undefined {
    const sign = this.matchAt(pattern, offset);
    if (sign !== undefined) this.at = offset + sign.length;
    return sign;
  }

  expect(pattern: RegExp, what: string, acrossLines = false): string {
    return this.take(pattern, acrossLines) ?? this.fail(`Bicep needs ${what} here.`);
  }

  name(): string {
    return this.expect(identifier, 'a name');
  }

  fail(cause: string): never {
    throw new SyntaxProblem(this.next(), cause);
  }

  /** Up to the closing sign, with commas or line ends between the items. */
  listOf<T>(close: RegExp, item: () => T): T[] {
    const items: T[] = [];
    while (!this.take(close, true)) {
      this.skipLines();
      items.push(item());
      if (!this.take(/,/y, true) && !this.peek(close)) this.expect(/\n/y, 'a comma or a new line');
    }
    return items;
  }

  /** For what holds all that was read before it in a row, as `a.b.c` and `a + b + c` do. */
  checkDepth(more: number): void {
    if (this.depth + more > limits.depth) this.fail(pastLimit(limits.depth, 'levels of nesting'));
  }

  deeper<T>(read: () => T): T {
    this.checkDepth(1);
    this.depth++;
    const result = read();
    this.depth--;
    return result;
  }
}
