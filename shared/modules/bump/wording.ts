import { groupBy, sortedBy } from '../../support/collections';
import type { Json, JsonKey } from '../../support/json';
import { childrenOf, plainText, unwrapped } from '../../syntax/hcl/query';
import type { Attribute, BinaryOperator, Block, Container, Expression } from '../../syntax/hcl/syntax';
import type { Print, Prints } from './prints';

type Link = Expression<'binary' | 'member' | 'index'>;

const unorderedLists = new Set(['depends_on', 'ignore_changes', 'replace_triggered_by']);
const unorderedBlocks = new Set(['validation', 'precondition', 'postcondition']);

export const ascending = (prints: readonly Print[]): Print[] => prints.toSorted((a, b) => a - b);

/** A `dynamic` block goes by the name of the blocks that it makes. */
function nameOf(item: Attribute | Block): string {
  if (item.kind === 'attribute') return item.name;
  return item.type === 'dynamic' ? (item.labels[0]?.value ?? '') : item.type;
}

/** What tells a node from others of its kind, besides its children. */
function detailOf(node: Expression): Json {
  switch (node.kind) {
    case 'literal':
      return node.value;
    case 'number':
      return node.digits;
    case 'variable':
      return node.name;
    case 'unary':
      return node.operator;
    case 'call':
      return [node.name, node.expandsLast];
    case 'templateIf':
      return node.whenTrue.length;
    case 'templateFor':
      return [node.keyName, node.valueName];
    case 'for':
      return [node.keyName, node.valueName, node.groups, node.key === null];
    default:
      return null;
  }
}

/** Prints of code as it is written, less comments, layout and any order that has no effect. */
export class Wording {
  constructor(readonly prints: Prints) {}

  of(expression: Expression | undefined): Print {
    if (!expression) return this.prints.of('null', null);
    // Chains have no limit on their length, so they take a loop.
    const links: Link[] = [];
    let root = unwrapped(expression);
    while (root.kind === 'binary' || root.kind === 'member' || root.kind === 'index') {
      links.push(root);
      root = unwrapped(root.kind === 'binary' ? root.left : root.target);
    }
    return links.reduceRight((inner, link) => this.ofLink(inner, link), this.ofNode(root));
  }

  /** By name, since only blocks of one type have an order. */
  itemsOf({ items }: Container): Map<string, Print> {
    const found = new Map<string, Print>();
    for (const [name, group] of groupBy(items, nameOf)) {
      const prints = group.flatMap((item) => this.ofItem(item) ?? []);
      const [first] = prints;
      if (first === undefined) continue;
      const ordered = unorderedBlocks.has(name) ? ascending(prints) : prints;
      found.set(name, prints.length > 1 ? this.prints.of('blocks', ordered) : first);
    }
    return found;
  }

  ofBlock(block: Block): Print {
    const labels = block.labels.map(({ value }) => value);
    return this.prints.of(
      'block',
      block.type,
      labels,
      sortedBy(this.itemsOf(block), ([name]) => name),
    );
  }

  /** Undefined for one that is as good as absent. */
  protected ofItem(item: Attribute | Block): Print | undefined {
    if (item.kind === 'block') return this.ofBlock(item);
    const { name, value } = item;
    return unorderedLists.has(name) && value.kind === 'tuple'
      ? this.prints.of('tuple', ascending(value.items.map((each) => this.of(each))))
      : this.of(value);
  }

  protected ofStep(target: Print, key: JsonKey): Print {
    return this.prints.ofStep(target, key);
  }

  protected ofOperation(operator: BinaryOperator, left: Print, right: Print): Print {
    return this.prints.of(operator, left, right);
  }

  protected ofNode(node: Expression): Print {
    const text = plainText(node);
    if (text !== undefined) return this.prints.ofText(text);
    if (node.kind === 'object' && node.entries.every(({ key }) => plainText(key) !== undefined))
      return this.prints.ofObject(
        new Map(node.entries.map(({ key, value }) => [plainText(key) ?? '', this.of(value)])),
      );
    return this.prints.of(
      node.kind,
      detailOf(node),
      childrenOf(node).map((child) => this.of(child)),
    );
  }

  private ofLink(inner: Print, link: Link): Print {
    if (link.kind === 'binary') return this.ofOperation(link.operator, inner, this.of(link.right));
    if (link.kind === 'member') return this.ofStep(inner, link.name);
    const key = link.key.kind === 'number' ? link.key.value : plainText(link.key);
    return key === undefined ? this.prints.of('index', inner, this.of(link.key)) : this.ofStep(inner, key);
  }
}
