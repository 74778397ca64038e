import { groupBy } from '../../support/collections';
import type { Value } from './value-model';

/** By code point, as Go compares UTF-8. JavaScript's `<` puts emoji before some letters. */
export function compareText(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index += 1;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

/** Equal for equal values of one type. Terraform orders a set of collections by a text of this form. */
export function fingerprintOf(value: Value): string {
  const listed = (parts: Iterable<Value>): string =>
    Array.from(parts, (part) => `${fingerprintOf(part)};`).join('');
  switch (value.kind) {
    case 'unknown':
      return '?';
    case 'null':
      return '~';
    case 'bool':
      return value.value ? 'T' : 'F';
    case 'number':
    case 'string':
      return JSON.stringify(value.value);
    case 'tuple':
      return `<${listed(value.items)}>`;
    case 'object':
      return `<${listed(value.entries.values())}>`;
    case 'map':
      return `{${Array.from(value.entries, ([key, part]) => `${JSON.stringify(key)}:${listed([part])}`).join('')}}`;
    default:
      return `[${listed(value.items)}]`;
  }
}

/** Each item once, under its fingerprint, in the order of first appearance. */
export function byFingerprint(items: readonly Value[]): Map<string, Value> {
  return new Map(Array.from(groupBy(items, fingerprintOf), ([print, [first]]) => [print, first]));
}

/** Each item once, in the order in which Terraform goes through a set. */
export function setOrder(items: readonly Value[]): Value[] {
  return [...byFingerprint(items)]
    .sort(([printA, a], [printB, b]) => {
      if (a.kind === 'string' && b.kind === 'string') return compareText(a.value, b.value);
      return a.kind === 'number' && b.kind === 'number' ? a.value - b.value : compareText(printA, printB);
    })
    .map(([, item]) => item);
}
