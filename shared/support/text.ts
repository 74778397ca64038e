import { UserError } from './user-error';

// Node and the page both have it, but the core is compiled with the types of neither.
declare const TextDecoder: new (
  encoding: string,
  options: { fatal: boolean; ignoreBOM: boolean },
) => { decode: (bytes: Uint8Array) => string };

/** A byte order mark stays in the text, so that a save keeps it. */
export function decodeText(bytes: Uint8Array, label: string): string {
  try {
    // UTF-16 without a byte order mark is valid UTF-8, with a zero beside each letter.
    if (bytes.subarray(0, 2).includes(0)) throw new Error('UTF-16');
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new UserError(`Cannot read ${label}: it is not UTF-8 text. Save it as UTF-8.`);
  }
}

/** Each line keeps its end, so that joining them gives the text back. */
export const linesWithEnds = (text: string): string[] => (text ? text.split(/(?<=\n)/) : []);
