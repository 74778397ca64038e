import { SyntaxFailure, type Cursor } from './cursor';
import { parseTemplate, type Grammar, type LoopHead } from './parse-template';
import type { Token, TokenKind } from './scan';
import type { BinaryOperator, ObjectEntry, Expression } from './syntax';

const loosestFirst: readonly (readonly BinaryOperator[])[] = [
  ['||'],
  ['&&'],
  ['==', '!='],
  ['<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '/', '%'],
];
const operators = new Map<TokenKind, { operator: BinaryOperator; level: number }>(
  loosestFirst.flatMap((group, level) => group.map((operator) => [operator, { operator, level }] as const)),
);
const literals = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

export const grammar: Grammar = { expression: parseAnyExpression, loopHead: parseLoopHead };

export function parseAnyExpression(cursor: Cursor): Expression {
  const condition = parseBinary(cursor, 0);
  if (!cursor.accept('?')) return condition;
  return cursor.nested('as-before', () => {
    const whenTrue = parseAnyExpression(cursor);
    cursor.expect(':', '":" and the value for false');
    const whenFalse = parseAnyExpression(cursor);
    return {
      kind: 'conditional',
      condition,
      whenTrue,
      whenFalse,
      start: condition.start,
      end: whenFalse.end,
    };
  });
}

function parseBinary(cursor: Cursor, loosest: number): Expression {
  let left = parseOperand(cursor);
  for (;;) {
    const next = operators.get(cursor.peek().kind);
    if (!next || next.level < loosest) return left;
    cursor.take();
    const right = parseBinary(cursor, next.level + 1);
    left = { kind: 'binary', operator: next.operator, left, right, start: left.start, end: right.end };
  }
}

function parseOperand(cursor: Cursor): Expression {
  const { kind, start } = cursor.peek();
  if (kind !== '-' && kind !== '!') return parseSteps(cursor, parseTerm(cursor));
  cursor.take();
  const operand = cursor.nested('as-before', () => parseOperand(cursor));
  return { kind: 'unary', operator: kind, operand, start, end: operand.end };
}

function toNumber({ text: digits, start, end }: Token): Expression {
  const value = Number(digits);
  if (Number.isNaN(value))
    throw new SyntaxFailure(`${digits} is not a number. Put text in quotes.`, { start, end });
  return { kind: 'number', value, digits, start, end };
}

/** What follows a dot: a name, or an index in the older spelling. */
function parseDotted(cursor: Cursor, target: Expression): Expression {
  const { start } = target;
  if (!cursor.sees('number'))
    return {
      kind: 'member',
      target,
      name: cursor.expect('name', 'an attribute name').text,
      start,
      end: cursor.end,
    };
  const token = cursor.take();
  if (token.text.includes('.'))
    throw new SyntaxFailure('Two indexes in a row need brackets, as in [0][1].', token);
  return { kind: 'index', target, key: toNumber(token), start, end: token.end };
}

const elementAt = ({ end }: Cursor): Expression => ({ kind: 'element', start: end, end });

function parseSteps(cursor: Cursor, root: Expression): Expression {
  const { start } = root;
  let target = root;
  for (;;) {
    if (cursor.accept('.')) {
      if (!cursor.accept('*')) {
        target = parseDotted(cursor, target);
        continue;
      }
      // The older splat reaches over dots only: an index after it applies to the whole list.
      let each = elementAt(cursor);
      while (cursor.accept('.')) each = parseDotted(cursor, each);
      target = { kind: 'splat', target, each, start, end: cursor.end };
    } else if (!cursor.accept('[')) {
      return target;
    } else if (cursor.accept('*')) {
      cursor.expect(']');
      const each = cursor.nested('as-before', () => parseSteps(cursor, elementAt(cursor)));
      target = { kind: 'splat', target, each, start, end: cursor.end };
    } else {
      target = { kind: 'index', target, key: parseEnclosed(cursor, ']'), start, end: cursor.end };
    }
  }
}

function parseEnclosed(cursor: Cursor, closer: TokenKind): Expression {
  return cursor.nested('ignored', () => {
    const expression = parseAnyExpression(cursor);
    cursor.expect(closer);
    return expression;
  });
}

function parseTerm(cursor: Cursor): Expression {
  const { kind, start } = cursor.peek();
  if (kind === 'name') return parseNamed(cursor);
  if (kind === 'openQuote' || kind === 'openHeredoc') return parseTemplate(cursor, cursor.take(), grammar);
  if (kind === 'number') return toNumber(cursor.take());
  if (cursor.accept('('))
    return { kind: 'parentheses', expression: parseEnclosed(cursor, ')'), start, end: cursor.end };
  if (cursor.accept('[')) return cursor.nested('ignored', () => parseTuple(cursor, start));
  if (cursor.accept('{')) return cursor.nested('matter', () => parseObject(cursor, start));
  throw cursor.unexpected('a value');
}

function parseNamed(cursor: Cursor): Expression {
  const { text, start, end } = cursor.take();
  if (!cursor.sees('(') && !cursor.sees('::')) {
    const value = literals.get(text);
    return value === undefined
      ? { kind: 'variable', name: text, start, end }
      : { kind: 'literal', value, start, end };
  }
  let name = text;
  while (cursor.accept('::')) name += `::${cursor.expect('name', 'a function name').text}`;
  cursor.expect('(');
  return cursor.nested('ignored', () => {
    const args: Expression[] = [];
    let expandsLast = false;
    while (!cursor.sees(')')) {
      args.push(parseAnyExpression(cursor));
      expandsLast = cursor.accept('...');
      if (expandsLast || !cursor.accept(',')) break;
    }
    return { kind: 'call', name, args, expandsLast, start, end: cursor.expect(')', '"," or ")"').end };
  });
}

function parseTuple(cursor: Cursor, start: number): Expression {
  if (cursor.acceptKeyword('for')) return parseFor(cursor, start, ']');
  const items: Expression[] = [];
  while (!cursor.sees(']')) {
    items.push(parseAnyExpression(cursor));
    if (!cursor.accept(',')) break;
  }
  return { kind: 'tuple', items, start, end: cursor.expect(']', '"," or "]"').end };
}

function parseEntry(cursor: Cursor): ObjectEntry {
  const first = cursor.peek();
  const written = parseAnyExpression(cursor);
  const isBare = written.kind === 'variable' || written.kind === 'literal';
  const key: Expression = isBare
    ? { kind: 'text', value: first.text, start: first.start, end: first.end }
    : written;
  if (!cursor.accept(':')) cursor.expect('=', '"=" and a value');
  const value = parseAnyExpression(cursor);
  return { key, value, start: key.start, end: value.end };
}

function parseObject(cursor: Cursor, start: number): Expression {
  while (cursor.accept('newline'));
  if (cursor.acceptKeyword('for')) return cursor.nested('ignored', () => parseFor(cursor, start, '}'));
  const entries: ObjectEntry[] = [];
  while (!cursor.accept('}')) {
    if (cursor.accept('newline')) continue;
    entries.push(parseEntry(cursor));
    if (!cursor.sees('}') && !cursor.accept(',')) cursor.expect('newline', '",", a new line or "}"');
  }
  return { kind: 'object', entries, start, end: cursor.end };
}

function parseLoopHead(cursor: Cursor): LoopHead {
  const first = cursor.expect('name', 'a name for the item').text;
  const second = cursor.accept(',') ? cursor.expect('name', 'a name for the item').text : null;
  if (!cursor.acceptKeyword('in')) throw cursor.unexpected('"in"');
  return { keyName: second && first, valueName: second ?? first, collection: parseAnyExpression(cursor) };
}

function parseFor(cursor: Cursor, start: number, closer: ']' | '}'): Expression {
  const head = parseLoopHead(cursor);
  cursor.expect(':');
  const key = closer === '}' ? parseAnyExpression(cursor) : null;
  if (key) cursor.expect('=>');
  const value = parseAnyExpression(cursor);
  const groups = key !== null && cursor.accept('...');
  const condition = cursor.acceptKeyword('if') ? parseAnyExpression(cursor) : null;
  return { kind: 'for', ...head, key, value, groups, condition, start, end: cursor.expect(closer).end };
}
