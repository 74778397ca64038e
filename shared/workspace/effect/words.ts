import { listInWords } from '../../support/words';
import type { MachineSet } from './machines';

/** Text that comes from the user's files. It is kept apart from our own, so that no writer takes it for markup. */
export interface UserText {
  readonly text: string;
}

/** A sentence or a part of one, as plain data. */
export type Words = readonly (string | UserText)[];

/** Every value passes through here on its way into a report or an objection, and through nowhere else. */
export const value = (text: string): Words => [{ text }];

/** A template whose gaps take words or numbers. A bare string does not compile, so no value can go around `value`. */
export function say(parts: TemplateStringsArray, ...gaps: readonly (Words | number)[]): Words {
  return parts.flatMap((part, index) => {
    const gap = gaps[index] ?? [];
    return [part, ...(typeof gap === 'number' ? [String(gap)] : gap)].filter((piece) => piece !== '');
  });
}

export const plainText = (words: Words): string =>
  words.map((piece) => (typeof piece === 'string' ? piece : piece.text)).join('');

/** "a, b and c". */
export function listOf(items: readonly Words[]): Words {
  const joints = listInWords(items.map(() => '|')).split('|');
  return items.flatMap((item, index) => (index === 0 ? item : [joints[index] ?? '', ...item]));
}

const mostNamed = 8;

/** "a, b, c and 40 more". */
export function firstOf(names: readonly string[], count = names.length): Words {
  const shown = names.slice(0, mostNamed).map(value);
  return listOf(count > shown.length ? [...shown, say`${count - shown.length} more`] : shown);
}

export const countOf = ({ count }: MachineSet): Words =>
  count === 1 ? say`1 machine` : say`${count} machines`;
export const namesOf = ({ count, names }: MachineSet): Words => firstOf(names(mostNamed), count);
