import { attributesOf, blocksOf, codeOf, plainText } from '../../shared/syntax/hcl/query';

// Our trees and HashiCorp's, each brought to one form of nested lists, and our files as hcl2json's JSON.

const operatorNames = {
  '||': 'logicalOr',
  '&&': 'logicalAnd',
  '==': 'equal',
  '!=': 'notEqual',
  '<': 'lessThan',
  '<=': 'lessThanOrEqual',
  '>': 'greaterThan',
  '>=': 'greaterThanOrEqual',
  '+': 'add',
  '-': 'subtract',
  '*': 'multiply',
  '/': 'divide',
  '%': 'modulo',
};
/** HashiCorp's tree does not describe a bare key, an index that is `true`, `false` or `null`, or the element of a splat. */
const blank = ['blank'];

/** HashiCorp's tree has text as written, not decoded, so text is left to `probeOf`. */
const template = (parts) => ['template', ...parts.filter((part) => part !== '')];
/** It rounds an index to ten digits. The JSON has numbers in full. */
const number = (value) => ['number', Number(value).toPrecision(10)];

export function ourShape(node) {
  const all = (...nodes) => nodes.filter(Boolean).map(ourShape);
  const parts = (nodes) => template(all(...nodes));
  const loop = (groups, ...rest) => [
    'for',
    node.keyName ?? '',
    node.valueName,
    groups,
    ...all(node.collection),
    ...rest,
  ];
  return {
    literal: () => [String(node.value)],
    number: () => number(node.value),
    text: () => '',
    template: () => parts(node.parts),
    interpolation: () => ourShape(node.expression),
    parentheses: () => ourShape(node.expression),
    templateIf: () => ['conditional', ourShape(node.condition), parts(node.whenTrue), parts(node.whenFalse)],
    templateFor: () => loop(false, parts(node.parts)),
    variable: () => ['variable', node.name],
    member: () => ['member', ourShape(node.target), node.name],
    index: () => ['index', ourShape(node.target), node.key.kind === 'literal' ? blank : ourShape(node.key)],
    splat: () => ['splat', ...all(node.target, node.each)],
    element: () => blank,
    call: () => ['call', node.name, node.expandsLast, ...all(...node.args)],
    tuple: () => ['tuple', ...all(...node.items)],
    object: () => [
      'object',
      ...node.entries.flatMap(({ key, value }) => [
        key.kind === 'text' ? blank : ourShape(key),
        ourShape(value),
      ]),
    ],
    for: () => loop(node.groups, ...all(node.key, node.value, node.condition)),
    conditional: () => ['conditional', ...all(node.condition, node.whenTrue, node.whenFalse)],
    binary: () => [operatorNames[node.operator], ...all(node.left, node.right)],
    unary: () => [node.operator === '-' ? 'negate' : 'logicalNot', ourShape(node.operand)],
  }[node.kind]();
}

function withStep(target, { type, segment }) {
  if (segment === undefined) return ['index', target, blank];
  if (type === 'nameTraversal') return target ? ['member', target, segment] : ['variable', segment];
  if (segment.startsWith('"')) return ['index', target, template([])];
  return ['index', target, number(segment)];
}

export function theirShape({ type, meta, children }) {
  const inner = children.map(theirShape);
  if (type === '' || type === 'templateJoin') return inner[0] ?? blank;
  if (type === 'template' || type === 'templateWrap') return template(inner);
  if (type.endsWith('Traversal')) return meta.traversal.reduce(withStep, inner[0]);
  if (type.endsWith('Op')) return [meta.operator, ...inner];
  if (type === 'function') return ['call', meta.name, meta.expandedFinalArgument, ...inner];
  if (type === 'for') return ['for', meta.keyVar, meta.valVar, meta.groupedValue, ...inner];
  if (type !== 'literalValue') return [type, ...inner];
  if (meta.type === 'string') return '';
  return meta.type === 'number' ? number(meta.value) : [meta.value];
}

const isPlain = (node) => node.kind === 'text' || (node.kind === 'template' && node.parts.every(isPlain));
const textOf = (node) =>
  plainText(node)
    .normalize()
    .replace(/([$%])\{/g, '$1$1{');

const embeddedIn = (parts) =>
  parts.flatMap((part) => {
    if (part.kind === 'text') return [];
    if (part.kind === 'interpolation') return [part.expression];
    return [
      part.condition ?? part.collection,
      ...embeddedIn(part.parts ?? [...part.whenTrue, ...part.whenFalse]),
    ];
  });

function spelled(parts) {
  const spell = (part) => {
    if (part.kind === 'text') return textOf(part);
    if (part.kind === 'interpolation') return '${x}';
    if (part.kind === 'templateFor')
      return `%{for ${part.keyName ? `${part.keyName}, ` : ''}${part.valueName} in x}${spelled(part.parts)}%{endfor}`;
    const otherwise = spelled(part.whenFalse);
    return `%{if x}${spelled(part.whenTrue)}${otherwise && `%{else}${otherwise}`}%{endif}`;
  };
  return parts.map(spell).join('');
}

/** A string's code with `x` for all that is computed in it, and the JSON that our decoding of it implies. */
export function probeOf(file, { parts, start, end }) {
  const holes = embeddedIn(parts);
  const pieces = [...holes, { start: end }].map((hole, index) =>
    codeOf(file, { start: holes[index - 1]?.end ?? start, end: hole.start }),
  );
  return { code: pieces.join(' x '), json: spelled(parts) };
}

/** What is computed has no JSON of its own, so it is taken from `theirs`. The trees cover it. */
function valueJson(node, theirs) {
  if (node.kind === 'literal' || node.kind === 'number') return node.value;
  if (isPlain(node)) return textOf(node);
  if (node.kind === 'tuple') return node.items.map((item, index) => valueJson(item, theirs?.[index]));
  if (node.kind !== 'object' || !node.entries.every(({ key }) => isPlain(key))) return theirs;
  return Object.fromEntries(
    node.entries.map(({ key, value }) => [textOf(key), valueJson(value, theirs?.[textOf(key)])]),
  );
}

export function ourJson(container, theirs) {
  const json = {};
  for (const block of blocksOf(container)) {
    const path = [block.type, ...block.labels.map(({ value }) => value)];
    const bodies = path.reduce((at, key, index) => (at[key] ??= index < path.length - 1 ? {} : []), json);
    bodies.push(ourJson(block, path.reduce((at, key) => at?.[key], theirs)?.[bodies.length]));
  }
  for (const { name, value } of attributesOf(container)) json[name] = valueJson(value, theirs?.[name]);
  return json;
}
