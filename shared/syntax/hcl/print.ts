import { once } from '../../support/remember';
import { CallNode, Reference, type Attributes, type BodyNode, type Item, type ValueNode } from './nodes';

const indentUnit = '  ';
const longestInlineList = 72;
const longestSegmented = 256;
const keywords = new Set(['for', 'if', 'in', 'null', 'true', 'false']);
const escapes: Readonly<Record<string, string>> = {
  '\\': '\\\\',
  '"': '\\"',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '${': '$${',
  '%{': '%%{',
};
const graphemes = once(() => new Intl.Segmenter('en'));

/** The one place where text becomes an HCL string. */
export function quote(text: string): string {
  const escaped = text.replace(
    /[$%]\{|["\\\p{Cc}\u2028\u2029\ufeff]/gu,
    (found) => escapes[found] ?? `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `"${escaped}"`;
}

/** Text with references in it, as one string. */
export function template(parts: readonly (string | Reference)[]): ValueNode {
  const [only = ''] = parts;
  if (parts.length <= 1) return only;
  const printed = parts.map((part, index) => {
    if (part instanceof Reference) return `\${${part.code}}`;
    const text = quote(part).slice(1, -1);
    // A dollar sign just before an interpolation would escape it.
    return index < parts.length - 1 ? text.replace(/\$+$/, (signs) => `\${"${signs}"}`) : text;
  });
  return new Reference(`"${printed.join('')}"`);
}

export function printKey(key: string): string {
  return /^[A-Za-z_][\w-]*$/.test(key) && !keywords.has(key) ? key : quote(key);
}

// `terraform fmt` counts what the eye sees as one character.
export function widthOf(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  // The segmenter takes quadratic time, so it gets short pieces. Each starts with the last one's cut-off end.
  let width = 0;
  for (let start = 0; ;) {
    const end = start + longestSegmented;
    const segments = [...graphemes().segment(text.slice(start, end))];
    if (end >= text.length) return width + segments.length;
    const whole = Math.max(1, segments.length - 2);
    width += whole;
    start += segments[whole]?.index ?? longestSegmented;
  }
}

function isValueList(value: ValueNode): value is readonly ValueNode[] {
  return Array.isArray(value);
}

function printList(items: readonly ValueNode[], indent: string): string {
  const inner = indent + indentUnit;
  const printed = items.map((item) => printValue(item, inner));
  const inline = printed.join(', ');
  if (inline.length <= longestInlineList && !inline.includes('\n')) return `[${inline}]`;
  return `[\n${printed.map((item) => `${inner}${item},\n`).join('')}${indent}]`;
}

export function printValue(value: ValueNode, indent = ''): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Reference) return value.code.replace(/\n(?=[^\n])/g, `\n${indent}`);
  if (value instanceof CallNode)
    return `${value.name}(${value.args.map((arg) => printValue(arg, indent)).join(', ')})`;
  if (isValueList(value)) return printList(value, indent);
  const lines = printAttributes(value, indent + indentUnit);
  return lines ? `{\n${lines}${indent}}` : '{}';
}

/** Aligns the equals signs of neighbouring one-line attributes, as `terraform fmt` does. */
function printAttributes(attributes: Attributes, indent: string): string {
  const groups: { key: string; value: string }[][] = [[]];
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    const line = { key: printKey(name), value: printValue(value, indent) };
    if (line.value.includes('\n')) groups.push([line], []);
    else groups.at(-1)?.push(line);
  }
  return groups
    .flatMap((group) => {
      const column = group.reduce((widest, { key }) => Math.max(widest, widthOf(key)), 0);
      return group.map(
        ({ key, value }) => `${indent}${key}${' '.repeat(column - widthOf(key))} = ${value}\n`,
      );
    })
    .join('');
}

function commentLines(text: string): string[] {
  return text
    .split(/[\p{Cc}\u2028\u2029]+/u)
    .filter((line) => line.trim())
    .map((line) => line.trimEnd());
}

function printItem(item: Item, indent: string): string {
  if (item.kind === 'attributes') return printAttributes(item.attributes, indent);
  if (item.kind === 'comment')
    return commentLines(item.text)
      .map((line) => `${indent}# ${line}\n`)
      .join('');
  const head = [item.type, ...item.labels.map(quote)].join(' ');
  const body = printHcl(item.body, indent + indentUnit);
  return body ? `${indent}${head} {\n${body}${indent}}\n` : `${indent}${head} {}\n`;
}

/** Prints a file, or a block's body, already in the form that `terraform fmt` leaves alone. */
export function printHcl(body: BodyNode, indent = ''): string {
  let text = '';
  let gap = '';
  for (const item of body) {
    const printed = item && printItem(item, indent);
    if (!item || !printed) continue;
    text += gap + printed;
    gap = item.kind === 'comment' ? '' : '\n';
  }
  return text;
}

function printOnOneLine(value: ValueNode): string {
  if (typeof value !== 'object' || value === null || value instanceof Reference) return printValue(value);
  if (value instanceof CallNode) return `${value.name}(${value.args.map(printOnOneLine).join(', ')})`;
  if (isValueList(value)) return `[${value.map(printOnOneLine).join(', ')}]`;
  const pairs = Object.entries(value).flatMap(([key, each]) =>
    each === undefined ? [] : `${printKey(key)} = ${printOnOneLine(each)}`,
  );
  return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
}

/** However long it is, so that a change to it is one line of a diff. */
export function oneLine(value: ValueNode): Reference {
  return new Reference(printOnOneLine(value));
}

/** An object that is laid out as a block's body is, with its comments and blank lines. */
export function objectOf(body: BodyNode): Reference {
  const lines = printHcl(body, indentUnit);
  return new Reference(lines ? `{\n${lines}}` : '{}');
}

/** A list with one line for each item, and a comment at the end of each line. */
export function notedList(items: readonly { readonly value: ValueNode; readonly note: string }[]): Reference {
  const rows = items.map(({ value, note }) => ({ text: `${printOnOneLine(value)},`, note }));
  const column = rows.reduce((widest, { text }) => Math.max(widest, widthOf(text)), 0);
  const lines = rows.map(
    ({ text, note }) =>
      `${indentUnit}${text}${' '.repeat(column - widthOf(text))} # ${commentLines(note).join(' ')}\n`,
  );
  return new Reference(`[\n${lines.join('')}]`);
}

/** Looks up a key, which may be any text. */
export function indexed({ code }: Reference, key: string): Reference {
  return new Reference(`${code}[${quote(key)}]`);
}
