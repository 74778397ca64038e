import { assertNever } from '../../support/assert-never';
import { lastIndexUpTo } from '../../support/collections';
import { fileAndLine } from '../../support/place';
import { rememberingEach } from '../../support/remember';
import type { Attribute, Block, Container, ObjectEntry, Expression, HclFile, Range } from './syntax';

export function attributesOf({ items }: Container): Attribute[] {
  return items.filter((item) => item.kind === 'attribute');
}

export function attributeOf(container: Container | undefined, name: string): Attribute | undefined {
  return container?.items.find((item): item is Attribute => item.kind === 'attribute' && item.name === name);
}

/** The expression of an attribute. */
export function argumentOf(container: Container | undefined, name: string): Expression | undefined {
  return attributeOf(container, name)?.value;
}

export function blocksOf(container: Container | undefined, type?: string): Block[] {
  return (container?.items ?? []).filter(
    (item): item is Block => item.kind === 'block' && (type === undefined || item.type === type),
  );
}

export function codeOf({ text }: Pick<HclFile, 'text'>, { start, end }: Range): string {
  return text.slice(start, end);
}

/** Without parentheses, and without the `"${…}"` that older code puts around everything. */
export function unwrapped(expression: Expression): Expression {
  if (expression.kind === 'parentheses') return unwrapped(expression.expression);
  const only =
    expression.kind === 'template' && expression.parts.length === 1 ? expression.parts[0] : undefined;
  return only?.kind === 'interpolation' ? unwrapped(only.expression) : expression;
}

/** The value of a string with nothing computed in it, or of a bare key. */
export function plainText(expression: Expression | undefined): string | undefined {
  const inner = expression && unwrapped(expression);
  if (inner?.kind === 'text') return inner.value;
  if (inner?.kind !== 'template' || inner.parts.length > 1) return undefined;
  return inner.parts.length === 0 ? '' : plainText(inner.parts[0]);
}

/** True for `true`, and for the `"true"` that Terraform converts to it. */
export function isTrue(expression: Expression | undefined): boolean {
  return (expression?.kind === 'literal' && expression.value === true) || plainText(expression) === 'true';
}

export function isFalse(expression: Expression | undefined): boolean {
  return (expression?.kind === 'literal' && expression.value === false) || plainText(expression) === 'false';
}

/** The last entry of an object with this key, which is the one that counts. */
export function entryOf(object: Expression | undefined, key: string): ObjectEntry | undefined {
  return object?.kind === 'object'
    ? object.entries.findLast((entry) => plainText(entry.key) === key)
    : undefined;
}

export function childrenOf(node: Expression): readonly Expression[] {
  switch (node.kind) {
    case 'literal':
    case 'number':
    case 'text':
    case 'variable':
    case 'element':
      return [];
    case 'template':
      return node.parts;
    case 'interpolation':
    case 'parentheses':
      return [node.expression];
    case 'templateIf':
      return [node.condition, ...node.whenTrue, ...node.whenFalse];
    case 'templateFor':
      return [node.collection, ...node.parts];
    case 'member':
      return [node.target];
    case 'index':
      return [node.target, node.key];
    case 'splat':
      return [node.target, node.each];
    case 'call':
      return node.args;
    case 'tuple':
      return node.items;
    case 'object':
      return node.entries.flatMap(({ key, value }) => [key, value]);
    case 'for':
      return [node.collection, node.key, node.value, node.condition].filter((child) => child !== null);
    case 'conditional':
      return [node.condition, node.whenTrue, node.whenFalse];
    case 'binary':
      return [node.left, node.right];
    case 'unary':
      return [node.operand];
    default:
      return assertNever(node);
  }
}

/** The expression and all inside it, in the order of the text. A long chain of operators is deep, so no recursion. */
export function descendantsOf(root: Expression): Expression[] {
  const found: Expression[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    found.push(node);
    for (const child of childrenOf(node).toReversed()) pending.push(child);
  }
  return found;
}

/** The attributes of a file or block and of all blocks inside it. */
export function allAttributesOf({ items }: Container): Attribute[] {
  return items.flatMap((item) => (item.kind === 'attribute' ? item : allAttributesOf(item)));
}

const lineStartsOf = rememberingEach(({ text }: Pick<HclFile, 'text'>) => [
  Number(text.startsWith('\ufeff')),
  ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1),
]);

/** As in `main.tf:12`. */
export const pathAndLineOf = (file: HclFile, { start }: Range): string =>
  fileAndLine({ file: file.path, ...positionOf(file, start) });

/** Both count from 1. */
export function positionOf(file: Pick<HclFile, 'text'>, offset: number): { line: number; column: number } {
  const starts = lineStartsOf(file);
  const line = lastIndexUpTo(starts, (start) => start, offset);
  return { line: line + 1, column: Math.max(1, offset - (starts[line] ?? 0) + 1) };
}
