import { Document, isScalar, Scalar, visit } from 'yaml';
import type { Json } from '../../support/json';
import { resolvePlain } from './scalars';

const options = { lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true, directives: false };

/** Lines without their ends. A list of scalars takes one line, and with `isFlow` everything does. */
export function printYaml(json: Json, isFlow: boolean): string[] {
  // What either version of YAML would take for another type gets quotes.
  const document = new Document(json, { version: '1.1', compat: 'core', aliasDuplicateObjects: false });
  visit(document, {
    Map: (_, node) => void (node.flow = isFlow),
    Seq: (_, node) => void (node.flow = isFlow || node.items.every(isScalar)),
    Scalar: (_, node) => {
      const { value } = node;
      if (
        typeof value === 'string' &&
        (resolvePlain(value) !== value || /[\n\r\u0085\u2028\u2029?:]/.test(value))
      )
        node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return document.toString(options).trimEnd().split('\n');
}

/** On one line, in a way that is also safe between brackets. */
export const printInline = (json: Json): string => printYaml([json], true).join(' ').slice(1, -1);

/** A text in the place of another, with the same quotes if they can hold it. */
export function printLike(old: Scalar, text: string): string {
  if (old.type === Scalar.QUOTE_DOUBLE) return JSON.stringify(text);
  if (old.type === Scalar.QUOTE_SINGLE && !/\p{Cc}/u.test(text)) return `'${text.replaceAll("'", "''")}'`;
  const shapeOf = (each: unknown): string => String(each).replace(/\d/g, '0');
  const isAlike =
    old.type === Scalar.PLAIN && shapeOf(old.value) === shapeOf(text) && resolvePlain(text) === text;
  return isAlike ? text : printInline(text);
}
