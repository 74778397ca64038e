import { deepStrictEqual, equal, ok } from 'node:assert/strict';
import fc from 'fast-check';
import * as edit from '../../shared/syntax/hcl/edit';
import { formatHcl } from '../../shared/syntax/hcl/format';
import { parseExpression, parseHcl } from '../../shared/syntax/hcl/parse';
import { allAttributesOf, attributesOf, blocksOf, descendantsOf } from '../../shared/syntax/hcl/query';
import { validCode } from './hcl-generate';

/** A tree less its ranges and parentheses, with each node in `swaps` exchanged for another. */
export function withoutPlaces(node, swaps = new Map(), textOf = (text) => text) {
  const visit = (written) => {
    const each = swaps.get(written) ?? written;
    if (typeof each === 'string') return textOf(each);
    if (typeof each !== 'object' || each === null) return each;
    if (Array.isArray(each)) return each.map(visit);
    if (each.kind === 'parentheses') return visit(each.expression);
    const ignored = ['start', 'end', 'open', 'form', 'text', 'tokens'];
    const fields = Object.entries(each).filter(([key]) => !ignored.includes(key));
    return Object.fromEntries(fields.map(([key, value]) => [key, visit(value)]));
  };
  return visit(node);
}

const containersOf = (container) => [container, ...blocksOf(container).flatMap(containersOf)];
const nodesOf = (file, ...kinds) =>
  allAttributesOf(file)
    .flatMap(({ value }) => descendantsOf(value))
    .filter(({ kind }) => kinds.includes(kind));
const field = (node) => (node.kind === 'object' ? 'entries' : 'items');
const membersOf = (node) => node[field(node)];
const withMembers = (node, members) => [node, { ...node, [field(node)]: members }];
const valueOf = (code) => parseExpression(code).expression;
const itemOf = (code) => parseHcl(`${code}\n`).items[0];

function addition(file, container, code, index, edits) {
  const isOneLine =
    container.kind === 'block' && !/^\{\s*?(#|\/\/|\r?\n)/.test(file.text.slice(container.open));
  return {
    edits,
    swap: withMembers(container, container.items.toSpliced(index, 0, itemOf(code))),
    moved: isOneLine ? [container] : [],
  };
}

/**
 * Each gives the edits, the node that they should change with what it should become, and what may be
 * `moved` or `removed`. `pick` chooses from a list, and skips the case if that is empty.
 */
const plans = {
  setArgument(file, { code }, pick) {
    const container = pick(containersOf(file));
    const { name, value } = pick(attributesOf(container));
    return {
      edits: edit.setArgument(file, container, name, code),
      swap: [value, valueOf(code)],
      replaced: [value],
    };
  },
  addArgument(file, { code }, pick) {
    const container = pick(containersOf(file));
    const { items } = container;
    const index = container === file ? items.length : items.indexOf(attributesOf(container).at(-1)) + 1;
    return addition(
      file,
      container,
      `fresh = ${code}`,
      index,
      edit.setArgument(file, container, 'fresh', code),
    );
  },
  addItem(file, { code }, pick) {
    const container = pick(containersOf(file));
    const index = pick([...container.items.keys(), container.items.length]);
    const block = `fresh "x" {\n  a = ${code}\n}`;
    return addition(
      file,
      container,
      block,
      index,
      edit.addItem(file, container, block, container.items[index]),
    );
  },
  removeItem(file, _, pick) {
    const container = pick(containersOf(file));
    const item = pick(container.items);
    const swap = withMembers(
      container,
      container.items.filter((each) => each !== item),
    );
    return { edits: edit.removeItem(file, item), swap, removed: [item] };
  },
  replaceCode(file, { code }, pick) {
    const member = pick(membersOf(pick(nodesOf(file, 'tuple', 'object'))));
    const old = member.kind ? member : member.value;
    return { edits: edit.replaceCode(file, old, code), swap: [old, valueOf(code)], replaced: [old] };
  },
  addMembers(file, { code }, pick) {
    const node = pick(nodesOf(file, 'tuple', 'object'));
    const codes = [code, '1'].slice(0, pick([1, 2]));
    const isList = node.kind === 'tuple';
    const added = codes.map((each, index) =>
      isList ? valueOf(each) : valueOf(`{ new${index} = ${each}\n}`).entries[0],
    );
    return {
      edits: codes.flatMap((each, index) =>
        isList ? edit.addMember(file, node, each) : edit.setEntry(file, node, `new${index}`, each),
      ),
      swap: withMembers(node, [...membersOf(node), ...added]),
      moved: [{ start: membersOf(node).at(-1)?.end ?? node.start, end: node.end }],
    };
  },
  removeMembers(file, _, pick) {
    const node = pick(nodesOf(file, 'tuple', 'object'));
    const members = membersOf(node);
    const removed = members.filter(() => pick([true, false]));
    return {
      edits: edit.removeMembers(file, node, removed),
      swap: withMembers(
        node,
        members.filter((member) => !removed.includes(member)),
      ),
      removed,
      // Its comma may be on a later line.
      moved: removed.map((member) => ({
        start: member.end,
        end: members[members.indexOf(member) + 1]?.start ?? node.end,
      })),
    };
  },
  replaceText(file, { text }, pick) {
    const strings = nodesOf(file, 'template');
    const heredocs = strings.filter(({ form }) => form === 'heredoc');
    const old = pick(heredocs.length > 0 ? heredocs : strings);
    const parts = text === '' ? [] : [{ kind: 'text', value: text }];
    return {
      edits: edit.replaceText(file, old, text),
      swap: [old, { kind: 'template', parts }],
      replaced: [old],
    };
  },
};

export const awkwardText = fc
  .tuple(
    fc.string({
      unit: fc.constantFrom(...Array.from('ab $%{}~"\\\n\n\t\r\u2028\u0085\ufeff😀'), 'EOT', '${', '\r\n'),
      maxLength: 8,
    }),
    fc.constantFrom('', '\n', '\n', '\r\n'),
  )
  .map((parts) => parts.join(''));

export const editRequest = fc.record({
  plan: fc.constantFrom(...Object.keys(plans)),
  code: validCode,
  text: awkwardText,
  picks: fc.array(fc.nat(99), { minLength: 4, maxLength: 4 }),
});

function checkInOrder(wanted, found) {
  let reached = 0;
  for (const each of wanted)
    ok((reached = found.indexOf(each, reached) + 1), `${JSON.stringify(each)} is lost`);
}

const commentsOf = (file) => file.tokens.filter(({ kind }) => kind === 'comment');
const lineEndAfter = (file, offset) =>
  file.tokens.find(({ kind, start }) => start >= offset && (kind === 'newline' || kind === 'end')).start;

/** Makes the edit and checks all that an edit promises. Gives the new text, or the old if the edit has no target. */
export function checkEdit(text, request) {
  const file = parseHcl(text);
  const nothing = new Error('Nothing to pick');
  let picked = 0;
  const pick = (choices) => {
    if (choices.length === 0) throw nothing;
    return choices[request.picks[picked++ % request.picks.length] % choices.length];
  };
  try {
    const plan = plans[request.plan](file, request, pick);
    const after = edit.applyTextEdits(file, plan.edits);
    checkResult(file, after, plan);
    return after.text;
  } catch (error) {
    if (error !== nothing) throw error;
    return text;
  }
}

function checkResult(file, after, { swap, moved = [], replaced = [], removed = [] }) {
  const isCrlf = file.text.includes('\r\n');
  const textOf = (text) => (isCrlf ? text.replaceAll('\r\n', '\n') : text);
  deepStrictEqual(withoutPlaces(after, new Map(), textOf), withoutPlaces(file, new Map([swap]), textOf));
  equal(after.text.lastIndexOf('\ufeff', 0), file.text.lastIndexOf('\ufeff', 0));
  ok(!(isCrlf ? /(?<!\r)\n/ : /\r/).test(after.text), 'The line ends changed');

  const gone = [...replaced, ...removed.map(({ start, end }) => ({ start, end: lineEndAfter(file, end) }))];
  const kept = commentsOf(file).filter(
    (comment) => !gone.some(({ start, end }) => start <= comment.start && comment.start < end),
  );
  checkInOrder(
    kept.map(({ text }) => text),
    commentsOf(after).map(({ text }) => text),
  );

  if (formatHcl(file.text) === file.text) return equal(formatHcl(after.text), after.text);
  const linesOf = ({ text }) => Array.from(text.matchAll(/[^\r\n\ufeff]+/g));
  const touches = (line) =>
    [...gone, ...moved].some(({ start, end }) => start <= line.index + line[0].length && line.index <= end);
  const untouched = linesOf(file).filter((line) => line[0].trim() && !touches(line));
  checkInOrder(
    untouched.map(([line]) => line),
    linesOf(after).map(([line]) => line),
  );
}
