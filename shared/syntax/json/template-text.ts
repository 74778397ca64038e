import type { Node } from 'jsonc-parser';
import { LimitReached } from '../budget';
import { endOf, JsonSource } from './source';
import { checkJsonLimits, stringsAndComments } from './tokens';

const escapes = /\\u[\da-f]{4}|\\.|\r\n?/gi;
const decodeUnit = (unit: string): string => (unit.startsWith('\r') ? '\n' : String(JSON.parse(`"${unit}"`)));

/** JSON as Azure takes it, where a string may run over several lines. */
class TemplateText extends JsonSource {
  constructor(
    override readonly text: string,
    mayBreakAfter: string,
  ) {
    // Spaces keep every offset true. Strings are then read from the text as written.
    super(
      text.replace(stringsAndComments, (token) =>
        token.replace(token.startsWith(mayBreakAfter) ? /[^ -\uffff]/g : /[^\r\n -\uffff]/g, ' '),
      ),
    );
  }
}

export function parseTemplateText(text: string): JsonSource {
  try {
    checkJsonLimits(text);
    const source = new TemplateText(text, '"');
    // A missing quote turns all after it inside out. Letting only expressions break finds where it began.
    return source.problem ? new TemplateText(text, '"[') : source;
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    return Object.assign(new JsonSource(''), {
      problem: { offset: 0, cause: error.message, isLimit: true },
    });
  }
}

const insideOf = (text: string, node: Node): string => text.slice(node.offset + 1, endOf(node) - 1);

export function stringOf(text: string, node: Node): string {
  return insideOf(text, node).replace(escapes, decodeUnit);
}

/** The string's new code. What it shares with the old at each end keeps its line breaks and escapes. */
export function respell(text: string, node: Node, wanted: string): string {
  const units = insideOf(text, node).match(new RegExp(`${escapes.source}|[^]`, 'gi')) ?? [];
  const old = stringOf(text, node);
  const shorter = Math.min(old.length, wanted.length);
  let head = 0;
  while (head < shorter && old[head] === wanted[head]) head++;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  const middle = JSON.stringify(wanted.slice(head, wanted.length - tail)).slice(1, -1);
  return `"${units.slice(0, head).join('')}${middle}${units.slice(units.length - tail).join('')}"`;
}
