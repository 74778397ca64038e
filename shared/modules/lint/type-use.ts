import { isPrimitive, partAt, readType, type Type } from '../../evaluate/terraform/type';
import { argumentOf, childrenOf, plainText, unwrapped } from '../../syntax/hcl/query';
import type { Expression } from '../../syntax/hcl/syntax';
import { definitionsOf } from '../tree/definitions';
import type { Module } from '../tree/module';

/** A value that is used in a way that its declared type rules out. */
export interface Misuse {
  readonly value: Expression;
  readonly type: Type;
  /** The attribute that is read and is not there, if that is the fault. */
  readonly attribute?: string;
}

/** The types of a loop's names, and of `each.value`. */
type Bound = ReadonlyMap<string | null, Type | undefined>;

/** By function, which argument must be text. */
const textArguments = new Map([
  ...'lower upper trimspace startswith endswith strcontains substr replace cidrhost cidrnetmask tonumber'
    .split(' ')
    .map((name) => [name, 0] as const),
  ...['regex', 'regexall', 'split'].map((name) => [name, 1] as const),
]);

/** Longer chains than this are not followed. */
const mostSteps = 20;

function typeOf(module: Module, written: Expression | undefined, bound: Bound, steps = 0): Type | undefined {
  const node = written && steps < mostSteps ? unwrapped(written) : undefined;
  if (node?.kind === 'variable') return bound.get(node.name);
  if (node?.kind !== 'member' && node?.kind !== 'index') return undefined;
  const key = node.kind === 'member' ? node.name : (plainText(node.key) ?? '');
  const root = node.target.kind === 'variable' && !bound.has(node.target.name) ? node.target.name : '';
  if (root === 'var') return readType(argumentOf(definitionsOf(module).variables.get(key), 'type'));
  if (root === 'each') return bound.get(`each.${key}`);
  const outer = typeOf(module, node.target, bound, steps + 1);
  return outer && partAt(outer, key);
}

const elementOf = (type: Type | undefined): Type | undefined =>
  type && 'element' in type ? type.element : undefined;

/** Each value that the node itself works on, with the test of whether a type will do. */
function demandsOf(node: Expression): [Expression | undefined, (type: Type) => boolean][] {
  if (node.kind === 'member')
    return [
      [
        node.target,
        (type) => type.kind === 'map' || (type.kind === 'object' && type.attributes.has(node.name)),
      ],
    ];
  if (node.kind === 'for') return [[node.collection, (type) => !isPrimitive(type)]];
  if (node.kind === 'binary' && /^[<>]/.test(node.operator))
    return [node.left, node.right].map((side) => [
      side,
      ({ kind }) => kind === 'number' || kind === 'string',
    ]);
  if (node.kind !== 'call') return [];
  const [first, second] = node.args;
  if (node.name === 'length') return [[first, ({ kind }) => kind !== 'number' && kind !== 'bool']];
  if (node.name === 'contains' && first?.kind === 'tuple') {
    // It converts nothing, so a number is never among texts.
    const isNever = ({ kind }: Type): boolean =>
      first.items.length > 0 &&
      first.items.every(
        (item) =>
          (item.kind === 'template' && kind !== 'string') || (item.kind === 'number' && kind !== 'number'),
      );
    return [[second, (type) => !isNever(type)]];
  }
  const position = textArguments.get(node.name);
  return position === undefined ? [] : [[node.args[position], isPrimitive]];
}

/** `lenient` are the functions inside which a failure is intended. `forEach` is that of the block around it. */
export function misusesIn(
  module: Module,
  expression: Expression,
  lenient: readonly string[],
  forEach?: Expression,
): Misuse[] {
  const found: Misuse[] = [];
  const start: Bound = new Map([['each.value', elementOf(typeOf(module, forEach, new Map()))]]);
  const pending = [{ node: expression, bound: start }];
  for (const { node, bound } of pending) {
    if (node.kind === 'call' && lenient.includes(node.name)) continue;
    for (const [value, willDo] of demandsOf(node)) {
      const type = typeOf(module, value, bound);
      if (value && type && type.kind !== 'any' && !willDo(type))
        found.push({ value, type, ...(node.kind === 'member' && { attribute: node.name }) });
    }
    const loop = node.kind === 'for' || node.kind === 'templateFor' ? node : undefined;
    const inner = loop
      ? new Map(bound)
          .set(loop.keyName, undefined)
          .set(loop.valueName, elementOf(typeOf(module, loop.collection, bound)))
      : bound;
    for (const child of childrenOf(node))
      pending.push({ node: child, bound: child === loop?.collection ? bound : inner });
  }
  return found;
}
