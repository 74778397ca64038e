import { childrenOf, plainText, unwrapped } from '../../syntax/hcl/query';
import { dottedNameOf } from '../../syntax/hcl/references';
import type { Expression } from '../../syntax/hcl/syntax';
import { named, type Module } from '../tree/module';
import { eachItem } from './validation';

// Says which part of a variable or a module an expression stands for.

/** From a root name such as `var`, with `eachItem` for any item of a collection. */
export type Path = readonly string[];

/** The root of a path into a value that was built anew, and that may hold the object in question. */
export const rebuilt = '?';

/** What the names of loops stand for. Null is something that we do not follow. */
export type Aliases = ReadonlyMap<string, Path | null>;

const passesOn = new Set(['values', 'tolist', 'toset', 'tomap', 'try', 'coalesce', 'one', 'nonsensitive']);
const longestChain = 50;
/** A local counts for several steps, so that locals in a circle end soon. */
const depthOfLocal = 10;

/** `item` or `each.value`. Empty for anything longer, which no loop can name. */
function aliasNameOf(node: Expression): string {
  if (node.kind === 'element') return eachItem;
  const isShort = node.kind === 'variable' || (node.kind === 'member' && node.target.kind === 'variable');
  return isShort ? dottedNameOf(node) : '';
}

function localBehind(module: Module, node: Expression): Expression | undefined {
  const dotted = aliasNameOf(node);
  return dotted.startsWith('local.')
    ? named(module.locals, dotted.slice('local.'.length))?.attribute.value
    : undefined;
}

const onlyFilters = ({ value, valueName, groups }: Expression<'for'>): boolean =>
  !groups && value.kind === 'variable' && value.name === valueName;

const isEmpty = (node: Expression): boolean =>
  ['literal', 'tuple', 'object'].includes(node.kind) && childrenOf(node).length === 0;

export function pathOf(
  module: Module,
  written: Expression | undefined,
  aliases: Aliases,
  depth = 0,
): Path | null {
  if (!written || depth > longestChain) return null;
  const node = unwrapped(written);
  const below = (target: Expression | undefined, ...steps: Path): Path | null => {
    const path = pathOf(module, target, aliases, depth + 1);
    return path && [...path, ...steps];
  };
  const dotted = aliasNameOf(node);
  if (aliases.has(dotted)) return aliases.get(dotted) ?? null;
  const local = localBehind(module, node);
  if (local) return pathOf(module, local, new Map(), depth + depthOfLocal);
  if (node.kind === 'variable') return [node.name];
  if (node.kind === 'member') return below(node.target, node.name);
  if (node.kind === 'index') return below(node.target, plainText(node.key) ?? eachItem);
  if (node.kind === 'splat') return node.each.kind === 'element' ? below(node.target) : null;
  if (node.kind === 'for') return onlyFilters(node) ? below(node.collection) : null;
  if (node.kind === 'conditional') {
    const [side, other] = [node.whenTrue, node.whenFalse].filter((each) => !isEmpty(each));
    return other ? null : below(side);
  }
  if (node.kind !== 'call') return null;
  if (node.name === 'lookup') return below(node.args[0], plainText(node.args[1]) ?? eachItem);
  return passesOn.has(node.name) ? below(node.args[0]) : null;
}

/** A splat makes a list of a single object, so a path may have items where the pattern has none. */
export function fits(path: Path, pattern: Path): boolean {
  let matched = 0;
  for (const step of path) {
    if (pattern[matched] === eachItem || pattern[matched] === step) matched++;
    else if (step !== eachItem) return false;
  }
  return matched === pattern.length;
}

/** Follows one object, such as each entry of `var.disks`, also into values that are built from it. */
export class Tracer {
  private readonly inLocals = new Map<Expression, boolean>();
  private depth = 0;

  constructor(
    private readonly module: Module,
    private readonly object: Path,
  ) {}

  /** With `name` standing for each item of the collection. */
  withItems(aliases: Aliases, name: string, collection: Expression): Map<string, Path | null> {
    const path =
      pathOf(this.module, collection, aliases) ?? (this.mayHold(collection, aliases) ? [rebuilt] : null);
    return new Map(aliases).set(name, path && [...path, eachItem]);
  }

  /** Whether the value may be the object, or have it inside. */
  mayHold(written: Expression, aliases: Aliases): boolean {
    const node = unwrapped(written);
    const path = pathOf(this.module, node, aliases);
    if (path)
      return (
        path[0] === rebuilt || this.object.some((_, index) => fits(path, this.object.slice(0, index + 1)))
      );
    const local = localBehind(this.module, node);
    if (local) return this.mayHoldInLocal(local);
    if (node.kind === 'for')
      return this.mayHold(node.value, this.withItems(aliases, node.valueName, node.collection));
    return partsOf(node).some((part) => this.mayHold(part, aliases));
  }

  private mayHoldInLocal(value: Expression): boolean {
    // A chain that is too long to follow, or a circle, may hold anything.
    this.depth++;
    const answer = this.inLocals.get(value) ?? (this.depth > longestChain || this.mayHold(value, new Map()));
    this.depth--;
    this.inLocals.set(value, answer);
    return answer;
  }
}

/** The expressions whose values can end up whole in this one's. */
function partsOf(node: Expression): readonly Expression[] {
  if ('target' in node) return [node.target];
  if (node.kind === 'conditional') return [node.whenTrue, node.whenFalse];
  if (node.kind === 'call') return ['length', 'keys', 'can', 'contains'].includes(node.name) ? [] : node.args;
  return node.kind === 'tuple' || node.kind === 'object' ? childrenOf(node) : [];
}
