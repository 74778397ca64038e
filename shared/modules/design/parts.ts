import { UserError } from '../../support/user-error';
import type { TextEdit } from '../../syntax/hcl/edit';
import { printKey, quote } from '../../syntax/hcl/print';
import { argumentOf, childrenOf, pathAndLineOf, plainText, unwrapped } from '../../syntax/hcl/query';
import { asTraversal, keysOf } from '../../syntax/hcl/references';
import type { Block, Expression, HclFile, Range } from '../../syntax/hcl/syntax';
import type { Module } from '../tree/module';
import { eachItem } from './validation';
import { fits, pathOf, rebuilt, Tracer, type Aliases, type Path } from './value-paths';

// Finds where code names one part of a value, such as the `size` of each entry of `var.disks`.

/** If the node reads an attribute of this name: the value that it is read from, and the edit that renames it. */
function readOf(node: Expression, name: string, to: string): [Expression, TextEdit] | undefined {
  if (node.kind === 'member' && node.name === name)
    return [node.target, { start: node.end - name.length, end: node.end, text: to }];
  const [target, key] =
    node.kind === 'index'
      ? [node.target, node.key]
      : node.kind === 'call' && node.name === 'lookup'
        ? node.args
        : [];
  return target && key && plainText(key) === name
    ? [target, { start: key.start, end: key.end, text: quote(to) }]
    : undefined;
}

/**
 * Renames the last step of the pattern wherever the file reads it, also through loops, `each` and locals. It refuses
 * where it cannot tell, because `try` and `optional` would hide a read that was missed.
 */
export function renamedReads(
  module: Module,
  file: HclFile,
  pattern: Path,
  to: string,
  keepsOldName: (call: Block) => boolean = () => false,
): TextEdit[] {
  const edits: TextEdit[] = [];
  const from = pattern.at(-1) ?? '';
  const tracer = new Tracer(module, pattern.slice(0, -1));
  const giveUp = (range: Range, why: string): never => {
    throw new UserError(`${from} was not renamed, because ${pathAndLineOf(file, range)} ${why}`);
  };
  const search = (root: Expression, outer: Aliases): void => {
    const pending = [{ node: root, aliases: outer }];
    for (const { node, aliases } of pending) {
      const [target, edit] = readOf(node, from, to) ?? [];
      if (target && edit) {
        const path = pathOf(module, target, aliases);
        if (path && fits([...path, from], pattern)) edits.push(edit);
        else if (path ? path[0] === rebuilt : tracer.mayHold(target, aliases))
          giveUp(
            node,
            'may read it from a value that is built anew, as with merge or for. Rename it in the code.',
          );
      }
      const loop = node.kind === 'for' || node.kind === 'templateFor' ? node : null;
      const source = loop?.collection ?? (node.kind === 'splat' ? node.target : undefined);
      const inner = source
        ? tracer.withItems(aliases, loop?.valueName ?? eachItem, source).set(loop?.keyName ?? '.', null)
        : aliases;
      for (const child of childrenOf(node))
        pending.push({ node: child, aliases: child === source ? aliases : inner });
    }
  };
  const visit = (container: Block | HclFile, aliases: Aliases): void => {
    const isStale = container.kind === 'block' && container.type === 'module' && keepsOldName(container);
    for (const item of container.items) {
      if (item.kind === 'attribute') {
        if (isStale && item.name !== 'for_each' && tracer.mayHold(item.value, aliases))
          giveUp(
            item,
            'hands it to a module that may expect the old name. Rename it in that module, and its callers follow.',
          );
        search(item.value, aliases);
        continue;
      }
      const collection = argumentOf(item, 'for_each');
      const iterator =
        item.type === 'dynamic'
          ? (keysOf(asTraversal(argumentOf(item, 'iterator')))[0] ?? item.labels[0]?.value)
          : 'each';
      visit(item, collection ? tracer.withItems(aliases, `${iterator}.value`, collection) : aliases);
    }
  };
  visit(file, new Map());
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
