import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { UserError } from './user-error';

// Node and the page both have it, but the core is compiled with the types of neither.
declare const TextDecoder: new (
  encoding: string,
  options: { fatal: boolean; ignoreBOM: boolean },
) => { decode: (bytes: Uint8Array) => string };

/** Terraform and its relatives refuse these in UTF-16, so what such a file says is never deployed. */
const onlyUtf8 = /\.(tf|tofu|tfvars|hcl)(\.json)?$/i;

/** What the byte order mark says, and UTF-8 without one. */
export function encodingOf(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  return getBOMEncoding(bytes) ?? 'utf-8';
}

/** Null for bytes that are not text. The byte order mark stays in the text, so that a save keeps it. */
export function textIn(bytes: Uint8Array, name: string): string | null {
  try {
    const encoding = onlyUtf8.test(name) ? 'utf-8' : encodingOf(bytes);
    const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.includes('\0') ? null : text;
  } catch {
    return null;
  }
}

/** `label` ends in the file's name. */
export function decodeText(bytes: Uint8Array, label: string, advice = 'Save it as UTF-8.'): string {
  const text = textIn(bytes, label);
  if (text !== null) return text;
  const reason = onlyUtf8.test(label) ? ', which is all that Terraform reads' : '';
  throw new UserError(`Cannot read ${label}: it is not UTF-8 text${reason}. ${advice}`);
}

/** Each line keeps its end, so that joining them gives the text back. */
export const linesWithEnds = (text: string): string[] => (text ? text.split(/(?<=\n)/) : []);
