import { findNodeAtLocation, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { lastIndexUpTo } from '../../support/collections';
import type { JsonPath } from '../../support/json';
import type { Place } from '../../support/place';

export type Position = Required<Omit<Place, 'file'>>;

const syntaxProblems: Readonly<Record<string, string>> = {
  CommaExpected: 'a comma is missing',
  ColonExpected: 'a colon is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  PropertyNameExpected: 'a key in double quotes is missing',
  ValueExpected: 'a value is missing',
  EndOfFileExpected: 'there is text after the last }',
  UnexpectedEndOfString: 'a string has no closing quote',
  InvalidEscapeCharacter: 'a backslash in a string must be doubled',
  InvalidSymbol: 'this is not a JSON value. If it is text, put it in straight double quotes',
};

/** JSON text, with comments and trailing commas allowed, and the place of every value in it. */
export class JsonSource {
  readonly root: Node | undefined;
  readonly problem:
    | { readonly offset: number; readonly cause: string; readonly isLimit?: boolean }
    | undefined;
  private lineStarts: readonly number[] | undefined;

  /** `writtenKeys` gives the top-level keys that an older format spells otherwise. */
  constructor(
    readonly text: string,
    private readonly writtenKeys?: ReadonlyMap<string, string>,
  ) {
    const errors: ParseError[] = [];
    // A space in place of a byte order mark keeps every offset true.
    this.root = parseTree(text.replace(/^\ufeff/, ' '), errors, { allowTrailingComma: true });
    const [first] = errors;
    this.problem = first && {
      offset: first.offset,
      cause: syntaxProblems[printParseErrorCode(first.error)] ?? 'this is not valid JSON',
    };
  }

  positionAt(offset: number): Position {
    this.lineStarts ??= [
      0,
      ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
    ];
    const index = lastIndexUpTo(this.lineStarts, (start) => start, offset);
    return { line: index + 1, column: offset - (this.lineStarts[index] ?? 0) + 1 };
  }

  /** Where a value is written or, if it is absent, the nearest value around it. */
  positionOf(path: JsonPath): Position {
    const written = path.map((key, depth) => (depth === 0 && this.writtenKeys?.get(String(key))) || key);
    const node = this.root && findNodeAtLocation(this.root, written);
    return node || path.length === 0
      ? this.positionAt(node?.offset ?? 0)
      : this.positionOf(path.slice(0, -1));
  }
}

export const endOf = (node: Node): number => node.offset + node.length;

export function keyOf(property: Node): string {
  return String(property.children?.[0]?.value);
}
