import type { TextEdit } from '../../syntax/hcl/edit';
import { printKey, quote } from '../../syntax/hcl/print';
import { argumentOf, childrenOf, plainText, unwrapped } from '../../syntax/hcl/query';
import { asTraversal, dottedNameOf, keysOf } from '../../syntax/hcl/references';
import type { Container, Expression, HclFile } from '../../syntax/hcl/syntax';
import { named, type Module } from '../tree/module';
import { eachItem } from './validation';

// Finds where code names one part of a value, such as the `size` of each entry of `var.disks`.

/** From a root name such as `var`, with `eachItem` for any item of a collection. */
type Path = readonly string[];

/** What the names of loops stand for. Null is something that we do not follow. */
type Aliases = ReadonlyMap<string, Path | null>;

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

function pathOf(module: Module, written: Expression | undefined, aliases: Aliases, depth = 0): Path | null {
  if (!written || depth > longestChain) return null;
  const node = unwrapped(written);
  const below = (target: Expression | undefined, ...steps: Path): Path | null => {
    const path = pathOf(module, target, aliases, depth + 1);
    return path && [...path, ...steps];
  };
  const dotted = aliasNameOf(node);
  if (aliases.has(dotted)) return aliases.get(dotted) ?? null;
  const local = dotted.startsWith('local.') ? named(module.locals, dotted.slice('local.'.length)) : undefined;
  if (local) return pathOf(module, local.attribute.value, new Map(), depth + depthOfLocal);
  if (node.kind === 'variable') return [node.name];
  if (node.kind === 'member') return below(node.target, node.name);
  if (node.kind === 'index') return below(node.target, plainText(node.key) ?? eachItem);
  if (node.kind === 'splat') return node.each.kind === 'element' ? below(node.target) : null;
  if (node.kind !== 'call') return null;
  if (node.name === 'lookup') return below(node.args[0], eachItem);
  return passesOn.has(node.name) ? below(node.args[0]) : null;
}

/** A splat makes a list of a single object, so a path may have items where the pattern has none. */
function fits(path: Path, pattern: Path): boolean {
  let matched = 0;
  for (const step of path) {
    if (pattern[matched] === eachItem || pattern[matched] === step) matched++;
    else if (step !== eachItem) return false;
  }
  return matched === pattern.length;
}

/** Renames the last step of the pattern wherever the file reads it, also through loops, `each` and locals. */
export function renamedReads(module: Module, file: HclFile, pattern: Path, to: string): TextEdit[] {
  const edits: TextEdit[] = [];
  const from = pattern.at(-1) ?? '';
  const withItems = (
    aliases: Aliases,
    name: string,
    collection: Expression | undefined,
  ): Map<string, Path | null> => {
    const path = pathOf(module, collection, aliases);
    return new Map(aliases).set(name, path && [...path, eachItem]);
  };
  const search = (root: Expression, outer: Aliases): void => {
    const pending = [{ node: root, aliases: outer }];
    for (const { node, aliases } of pending) {
      const isNamed =
        node.kind === 'member' ? node.name === from : node.kind === 'index' && plainText(node.key) === from;
      if (isNamed && fits(pathOf(module, node, aliases) ?? [], pattern))
        edits.push(
          node.kind === 'index'
            ? { start: node.key.start, end: node.key.end, text: quote(to) }
            : { start: node.end - from.length, end: node.end, text: to },
        );
      const loop = node.kind === 'for' || node.kind === 'templateFor' ? node : null;
      const source = loop?.collection ?? (node.kind === 'splat' ? node.target : undefined);
      const inner = source
        ? withItems(aliases, loop?.valueName ?? eachItem, source).set(loop?.keyName ?? '.', null)
        : aliases;
      for (const child of childrenOf(node))
        pending.push({ node: child, aliases: child === source ? aliases : inner });
    }
  };
  const visit = ({ items }: Container, aliases: Aliases): void => {
    for (const item of items) {
      if (item.kind === 'attribute') {
        search(item.value, aliases);
        continue;
      }
      const collection = argumentOf(item, 'for_each');
      const iterator =
        item.type === 'dynamic'
          ? (keysOf(asTraversal(argumentOf(item, 'iterator')))[0] ?? item.labels[0]?.value)
          : 'each';
      visit(item, collection ? withItems(aliases, `${iterator}.value`, collection) : aliases);
    }
  };
  if (file.text.includes(from)) visit(file, new Map());
  return edits;
}

/** Renames the last step of a path within a value that is written out. */
export function renamedKeys(value: Expression | undefined, [step, ...rest]: Path, to: string): TextEdit[] {
  const node = value && unwrapped(value);
  if (node?.kind === 'tuple')
    return step === eachItem ? node.items.flatMap((item) => renamedKeys(item, rest, to)) : [];
  if (node?.kind !== 'object') return [];
  return node.entries
    .filter(({ key }) => step === eachItem || plainText(key) === step)
    .flatMap(({ key, value: inner }) =>
      rest.length > 0
        ? renamedKeys(inner, rest, to)
        : [{ start: key.start, end: key.end, text: printKey(to) }],
    );
}
