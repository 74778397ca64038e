import { allAttributesOf, childrenOf, plainText, unwrapped } from './query';
import type { Container, Expression, Range } from './syntax';

export interface TraversalStep extends Range {
  /** A name, a literal index, or null for a splat or a computed index. */
  readonly key: string | number | null;
}

/** A name from outside the expression with the steps after it, such as `module.vm["db"].id`. */
export interface Traversal extends Range {
  /** The root name first. */
  readonly steps: readonly TraversalStep[];
}

/** The steps of a chain, the expression that it starts from, and the computed indexes in it. */
function unwind(expression: Expression): { root: Expression; steps: TraversalStep[]; indexes: Expression[] } {
  const steps: TraversalStep[] = [];
  const indexes: Expression[] = [];
  let root = expression;
  for (; root.kind === 'member' || root.kind === 'index' || root.kind === 'splat'; root = root.target) {
    if (root.kind === 'member') {
      steps.push({ key: root.name, start: root.end - root.name.length, end: root.end });
    } else if (root.kind === 'index') {
      const { key } = root;
      steps.push({
        key: key.kind === 'number' ? key.value : (plainText(key) ?? null),
        start: key.start,
        end: key.end,
      });
      indexes.push(key);
    } else {
      const inner = unwind(root.each);
      for (const step of inner.steps.reverse()) steps.push(step);
      for (const index of inner.indexes) indexes.push(index);
      steps.push({ key: null, start: root.target.end, end: root.each.start });
    }
  }
  return { root, steps: steps.reverse(), indexes };
}

function toTraversal(root: Expression<'variable'>, steps: readonly TraversalStep[], end: number): Traversal {
  return { steps: [{ key: root.name, start: root.start, end: root.end }, ...steps], start: root.start, end };
}

/** Defined when the whole expression is one traversal. */
export function asTraversal(expression: Expression | undefined): Traversal | undefined {
  if (!expression) return undefined;
  const inner = unwrapped(expression);
  const { root, steps } = unwind(inner);
  return root.kind === 'variable' ? toTraversal(root, steps, inner.end) : undefined;
}

/** `['var', 'tags']` for `var.tags`. Empty when there is no traversal. */
export function keysOf(traversal: Traversal | undefined): TraversalStep['key'][] {
  return traversal?.steps.map(({ key }) => key) ?? [];
}

/** `var.tags`, when the whole expression is that traversal. Empty when it is none. */
export function dottedNameOf(expression: Expression | undefined): string {
  return keysOf(asTraversal(expression)).join('.');
}

/** Every traversal in an expression, in the order of the text, less those of a `for`'s own names. */
export function traversalsIn(expression: Expression): Traversal[] {
  const found: Traversal[] = [];
  const pending: { node: Expression; bound: readonly (string | null)[] }[] = [
    { node: expression, bound: [] },
  ];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, bound } = next;
    const { root, steps, indexes } = unwind(node);
    if (root.kind === 'variable' && !bound.includes(root.name))
      found.push(toTraversal(root, steps, node.end));
    for (const index of indexes) pending.push({ node: index, bound });
    const loop = root.kind === 'for' || root.kind === 'templateFor' ? root : null;
    const inLoop = loop ? [...bound, loop.keyName, loop.valueName] : bound;
    for (const child of childrenOf(root))
      pending.push({ node: child, bound: child === loop?.collection ? bound : inLoop });
  }
  return found.sort((a, b) => a.start - b.start);
}

/** Every traversal in a file or block, at any depth. */
export function traversalsBelow(container: Container): Traversal[] {
  return allAttributesOf(container).flatMap(({ value }) => traversalsIn(value));
}

/** With the root `var`, the names of the variables that are used. */
export function namesUnder(root: string, traversals: readonly Traversal[]): string[] {
  return traversals.flatMap(({ steps: [first, second] }) =>
    first?.key === root && typeof second?.key === 'string' ? [second.key] : [],
  );
}
