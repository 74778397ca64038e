import { parseTree, type Node, type ParseError } from 'jsonc-parser';
import { isJsonCode } from '../../modules/tree/file-names';
import { LimitReached } from '../../syntax/budget';
import { Cursor, SyntaxFailure } from '../../syntax/hcl/cursor';
import { grammar } from '../../syntax/hcl/parse-expression';
import { parseTemplate } from '../../syntax/hcl/parse-template';
import { scan } from '../../syntax/hcl/scan';
import type {
  Attribute,
  Block,
  Expression,
  HclFile,
  Label,
  Range,
  SyntaxProblem,
} from '../../syntax/hcl/syntax';
import { parsableText } from './decode';

// Terraform's JSON syntax, read into the tree of the native one, with ranges in the JSON text.

interface Property extends Range {
  readonly key: Node;
  readonly name: string;
  readonly value: Node;
}

const labelCounts = new Map(
  Object.entries({ resource: 2, data: 2, module: 1, variable: 1, output: 1, locals: 0 }),
);

export const rangeOf = ({ offset, length }: Node): Range => ({ start: offset, end: offset + length });

function propertiesOf(node: Node): Property[] {
  return (node.type === 'object' ? (node.children ?? []) : []).flatMap((property) => {
    const [key, value] = property.children ?? [];
    return key && value ? [{ key, name: String(key.value), value, ...rangeOf(property) }] : [];
  });
}

/** Wherever an object stands for blocks, a list of objects may. */
const objectsIn = (node: Node): Node[] =>
  (node.type === 'array' ? (node.children ?? []) : [node]).filter(({ type }) => type === 'object');

/** Only a provider's schema tells a block from a map. In azurerm, few arguments are maps. */
function isBlock({ name, value }: Property, owner: string, depth: number): boolean {
  if (objectsIn(value).length === 0) return false;
  if (['lifecycle', 'dynamic', 'timeouts'].includes(name) && owner.includes('_')) return true;
  return owner.startsWith('azurerm_') && name !== 'parameters' && (name !== 'tags' || depth > 0);
}

class JsonReader {
  readonly problems: SyntaxProblem[] = [];

  constructor(private readonly text: string) {}

  file(top: Node): Block[] {
    return objectsIn(top)
      .flatMap(propertiesOf)
      .flatMap((property) => {
        const count = labelCounts.get(property.name);
        return count === undefined ? [] : this.blocks(property.name, property, count, [], undefined, 0);
      });
  }

  attribute({ name, value, start, end }: Property, strings: 'text' | 'template' | 'code'): Attribute {
    return { kind: 'attribute', name, value: this.expression(value, strings), start, end };
  }

  private blocks(
    type: string,
    property: Property,
    labelCount: number,
    labels: readonly Label[],
    resourceType: string | undefined,
    depth: number,
  ): Block[] {
    const bodies = objectsIn(property.value);
    if (labels.length < labelCount) {
      return bodies.flatMap(propertiesOf).flatMap((inner) => {
        const label = { value: inner.name, ...rangeOf(inner.key) };
        return this.blocks(type, inner, labelCount, [...labels, label], resourceType, depth);
      });
    }
    const owner = resourceType ?? (labelCount === 2 ? labels[0]?.value : undefined) ?? type;
    return bodies.map((body) => {
      const items = propertiesOf(body).flatMap((inner): (Attribute | Block)[] => {
        if (inner.name === '//') return [];
        if (type === 'dynamic' ? inner.name === 'content' : isBlock(inner, owner, depth))
          return this.blocks(inner.name, inner, Number(inner.name === 'dynamic'), [], owner, depth + 1);
        if (type === 'variable') return [this.attribute(inner, inner.name === 'type' ? 'code' : 'text')];
        return [this.attribute(inner, 'template')];
      });
      const range = body === property.value ? property : rangeOf(body);
      return { kind: 'block', type, labels, items, open: body.offset, start: range.start, end: range.end };
    });
  }

  private expression(node: Node, strings: 'text' | 'template' | 'code'): Expression {
    const range = rangeOf(node);
    const inner = (child: Node): Expression => this.expression(child, strings);
    if (node.type === 'array') return { kind: 'tuple', items: (node.children ?? []).map(inner), ...range };
    if (node.type === 'object') {
      const entries = propertiesOf(node).map(({ key, value, start, end }) => ({
        key: inner(key),
        value: inner(value),
        start,
        end,
      }));
      return { kind: 'object', entries, ...range };
    }
    if (node.type === 'number')
      return {
        kind: 'number',
        value: Number(node.value),
        digits: this.text.slice(range.start, range.end),
        ...range,
      };
    if (node.type !== 'string')
      return { kind: 'literal', value: node.type === 'null' ? null : node.value === true, ...range };
    const text: Expression = {
      kind: 'text',
      value: String(node.value),
      start: range.start + 1,
      end: range.end - 1,
    };
    if (strings === 'text') return { kind: 'template', form: 'quoted', parts: [text], ...range };
    return this.parsed(text, range, strings);
  }

  private parsed(
    { value, start, end }: Expression<'text'>,
    range: Range,
    strings: 'template' | 'code',
  ): Expression {
    const offsets = Array.from(
      this.text.slice(start, end).matchAll(/\\u.{4}|\\.|[^]/g),
      ({ index }) => start + index,
    );
    const tokens = (strings === 'code' ? scan(value) : scan(value, 'template')).map((token) => ({
      ...token,
      start: offsets[token.start] ?? end,
      end: offsets[token.end] ?? end,
    }));
    const cursor = new Cursor(tokens);
    try {
      if (strings === 'code') return cursor.nested('ignored', () => grammar.expression(cursor));
      return { ...parseTemplate(cursor, null, grammar), form: 'quoted', ...range };
    } catch (error) {
      if (!(error instanceof SyntaxFailure)) throw error;
      this.problems.push(error.problem);
      return { kind: 'element', ...range };
    }
  }
}

/** The tree of a JSON text, or what is wrong with it. */
export function jsonTreeOf(text: string): Node | SyntaxProblem {
  try {
    const errors: ParseError[] = [];
    const tree = parseTree(parsableText(text), errors, { allowTrailingComma: true });
    const start = errors[0]?.offset ?? 0;
    return tree && errors.length === 0 ? tree : { message: 'This is not valid JSON.', start, end: start };
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    return { message: error.message, start: 0, end: 0 };
  }
}

export function parseJsonSyntax(text: string, path: string): Pick<HclFile, 'items' | 'problems'> {
  const tree = jsonTreeOf(text);
  if ('message' in tree) return { items: [], problems: [tree] };
  const reader = new JsonReader(text);
  const items = isJsonCode(path)
    ? reader.file(tree)
    : propertiesOf(tree).map((property) => reader.attribute(property, 'text'));
  return { items, problems: reader.problems };
}
