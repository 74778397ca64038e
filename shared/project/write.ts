import { getNodeValue, type Node } from 'jsonc-parser';
import { groupBy } from '../support/collections';
import { isList, isRecord } from '../support/json';
import { endOf, JsonSource, keyOf } from '../syntax/json/source';
import { isFormat1, migrateFormat1, withPausesUntil } from './format-1';
import type { ProjectFile } from './schema';

// A save rewrites the old text instead of printing the value afresh. Whatever has not changed keeps
// its bytes: layout, key order, comments, line ends and the spelling of numbers.

const longestInlineValue = 100;

interface Style {
  readonly text: string;
  readonly unit: string;
  readonly newline: string;
}

/** One member of an object or list, with the text around it. */
interface Slot {
  /** Blank space, and comments on the lines above. */
  readonly lead: string;
  /** The key and its colon, in an object. */
  readonly key: string;
  /** Between the value and its comma. */
  readonly pad: string;
  /** A comment on the rest of its line. */
  readonly trail: string;
}

type Member = readonly [key: string | null, value: unknown];

function membersOf(value: unknown): Member[] {
  if (isList(value)) return value.map((item) => [null, item]);
  return isRecord(value) ? Object.entries(value).filter(([, item]) => item !== undefined) : [];
}

const keyLead = (key: string | null): string => (key === null ? '' : `${JSON.stringify(key)}: `);

function printInline(value: unknown): string {
  if (!isList(value) && !isRecord(value)) return JSON.stringify(value);
  const inner = membersOf(value)
    .map(([key, item]) => keyLead(key) + printInline(item))
    .join(', ');
  if (isList(value)) return `[${inner}]`;
  return inner ? `{ ${inner} }` : '{}';
}

function print(value: unknown, indent: string, style: Style): string {
  const inline = printInline(value);
  const members = membersOf(value);
  const holdsObjects = members.some(([, item]) => isRecord(item));
  if (members.length === 0 || (!holdsObjects && inline.length <= longestInlineValue)) return inline;
  const inner = indent + style.unit;
  const lines = members.map(
    ([key, item]) => style.newline + inner + keyLead(key) + print(item, inner, style),
  );
  return `${inline.at(0)}${lines.join(',')}${style.newline}${indent}${inline.at(-1)}`;
}

const valueNodeOf = (member: Node): Node => (member.type === 'property' && member.children?.[1]) || member;

// A comment matches only as a whole, so a comma inside one is never taken for a separator.
const comment = String.raw`//[^\r\n]*(?![^\r\n])|/\*(?:[^*]|\*(?!/))*\*/`;
const upToComma = new RegExp(String.raw`^(?:\s|${comment})*,`);
const restOfLine = new RegExp(String.raw`^(?:[ \t]*(?:${comment}))*(?=[\r\n])`);

/** Cuts a container into its members and what stands before the first and after the last. */
function slotsOf(
  container: Node,
  text: string,
): { head: string; slots: Slot[]; comma: string; tail: string } {
  const members = container.children ?? [];
  const gapAfter = (from: number, index: number): string =>
    text.slice(from, members[index]?.offset ?? endOf(container) - 1);
  let rest = gapAfter(container.offset + 1, 0);
  const cut = (pattern: RegExp): string => {
    const [found = ''] = pattern.exec(rest) ?? [];
    rest = rest.slice(found.length);
    return found;
  };
  const head = cut(restOfLine);
  let comma = '';
  const slots = members.map((member, index) => {
    const value = valueNodeOf(member);
    const lead = rest;
    rest = gapAfter(endOf(member), index + 1);
    const separator = cut(upToComma);
    comma = separator.slice(-1);
    return {
      lead,
      key: text.slice(member.offset, value.offset),
      pad: separator.slice(0, -1),
      trail: cut(restOfLine),
    };
  });
  return { head, slots, comma, tail: rest };
}

function resembles(member: Node, after: unknown): boolean {
  const before: unknown = getNodeValue(valueNodeOf(member));
  if (member.type === 'property') return printInline(before) === printInline(after);
  if (!isRecord(before) || !isRecord(after)) return true;
  const kept = Object.keys(before).filter((key) => printInline(before[key]) === printInline(after[key]));
  return 2 * kept.length >= Object.keys(before).length;
}

/** For each new member, the index of the old one that it continues, if any. */
function matchMembers(container: Node, members: readonly Member[]): (number | undefined)[] {
  const old = container.children ?? [];
  const matches: (number | undefined)[] = members.map(() => undefined);
  const taken = new Set<number>();
  const matchBy = (oldKey: (node: Node) => unknown, newKey: (member: Member) => unknown): void => {
    const free = groupBy(
      [...old.entries()].filter(([index]) => !taken.has(index)),
      ([, node]) => oldKey(node),
    );
    members.forEach((member, position) => {
      if (matches[position] !== undefined) return;
      const key = newKey(member);
      const index = key === undefined ? undefined : free.get(key)?.shift()?.[0];
      matches[position] = index;
      if (index !== undefined) taken.add(index);
    });
  };
  const nameOf = (value: unknown): unknown => (isRecord(value) ? value['name'] : undefined);
  if (container.type === 'object') {
    matchBy(keyOf, ([key]) => key);
  } else {
    matchBy(
      (node) => printInline(getNodeValue(node)),
      ([, item]) => printInline(item),
    );
    matchBy(
      (node) => nameOf(getNodeValue(node)),
      ([, item]) => nameOf(item),
    );
  }
  // What is left was renamed or edited if it has the same neighbour before it and is mostly the same.
  members.forEach(([, item], position) => {
    const index = position === 0 ? 0 : (matches[position - 1] ?? old.length) + 1;
    const node = old[index];
    if (matches[position] !== undefined || !node || taken.has(index) || !resembles(node, item)) return;
    matches[position] = index;
    taken.add(index);
  });
  return matches;
}

function rewrite(node: Node, value: unknown, indent: string, style: Style): string {
  const { text } = style;
  const original = text.slice(node.offset, endOf(node));
  if (printInline(getNodeValue(node)) === printInline(value)) return original;
  const members = membersOf(value);
  const sameShape = node.type === (isList(value) ? 'array' : isRecord(value) ? 'object' : null);
  if (!sameShape || /^.\s*.$/.test(original)) return print(value, indent, style);

  const { head, slots, comma, tail } = slotsOf(node, text);
  if (members.length === 0 && !(head + tail).trim()) return printInline(value);
  const spaceOf = (slot: Slot | undefined): string => /^\s*/.exec(slot?.lead ?? '')?.[0] ?? '';
  const onOwnLines = spaceOf(slots.at(-1)).includes('\n') || tail.includes('\n');
  const inner = /\n([ \t]*)$/.exec(spaceOf(slots.at(-1)))?.[1] ?? (onOwnLines ? indent + style.unit : indent);
  const freshSpace = (position: number): string =>
    onOwnLines ? style.newline + inner : position === 0 ? spaceOf(slots[0]) : ' ';

  const matches = matchMembers(node, members);
  const placed = members.map((member, position) => ({ member, index: matches[position] }));
  // JavaScript lists numeric keys first, so an object's order is taken from the text.
  if (node.type === 'object') {
    const oldOrder = placed.flatMap((entry) => (entry.index === undefined ? [] : [entry]));
    oldOrder.sort((a, b) => Number(a.index) - Number(b.index));
    placed.forEach((entry, position) => {
      if (entry.index !== undefined) placed[position] = oldOrder.shift() ?? entry;
    });
  }
  const parts = placed.map(({ member: [key, item], index = -1 }, position) => {
    const separator = position < members.length - 1 ? ',' : comma;
    const [slot, old] = [slots[index], node.children?.[index]];
    if (!slot || !old)
      return { code: freshSpace(position) + keyLead(key) + print(item, inner, style) + separator, trail: '' };
    const changedEnd = (index === 0) !== (position === 0) && !spaceOf(slot).includes('\n');
    const lead = changedEnd ? freshSpace(position) + slot.lead.trimStart() : slot.lead;
    const name = key === null || key === keyOf(old) ? slot.key : keyLead(key);
    return {
      code: lead + name + rewrite(valueNodeOf(old), item, inner, style) + slot.pad + separator,
      trail: slot.trail,
    };
  });
  const pieces = [
    { code: original.charAt(0), trail: head },
    ...parts,
    { code: tail + original.slice(-1), trail: '' },
  ];
  return pieces
    .map(({ code, trail }, position) => {
      // A line comment must not swallow whatever now follows it.
      const needsBreak = trail !== '' && !/^[\r\n]/.test(pieces[position + 1]?.code ?? '');
      return code + trail + (needsBreak ? style.newline : '');
    })
    .join('');
}

/** A file in an older format stays as it is until there is a change to save. */
function textToRewrite(file: ProjectFile, source: JsonSource): string | null {
  const value: unknown = source.root && getNodeValue(source.root);
  if (!isFormat1(value)) return source.text;
  return printInline(migrateFormat1(value)) === printInline(file) ? null : withPausesUntil(source);
}

/** The text to save: the previous text with only the changes made, or a fresh file when there is none. */
export function writeProject(file: ProjectFile, previousText: string | null): string {
  const previous = new JsonSource(previousText ?? '');
  const text = previous.problem ? previous.text : textToRewrite(file, previous);
  if (text === null) return previous.text;
  const style = {
    text,
    unit: /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ',
    newline: text.includes('\r\n') ? '\r\n' : '\n',
  };
  const { root, problem } = text === previous.text ? previous : new JsonSource(text);
  if (root && !problem) {
    return text.slice(0, root.offset) + rewrite(root, file, '', style) + text.slice(endOf(root));
  }
  return print(file, '', style) + style.newline;
}
