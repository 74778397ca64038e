import { fail } from '../failure';
import { givesString, type BuiltIns } from './define';

// Node and Chromium both have these, but the core's types name neither platform.
declare function btoa(bytes: string): string;
declare function atob(base64: string): string;

const hexOf = (character: string): string => character.charCodeAt(0).toString(16).padStart(2, '0');

/** UTF-8 bytes as percent escapes, as Go writes them in a query. */
function escaped(text: string): string {
  return encodeURIComponent(text.replace(/\p{Surrogate}/gu, '\ufffd')).replace(
    /[!'()*]/g,
    (character) => `%${hexOf(character).toUpperCase()}`,
  );
}

export function encodeBase64(text: string): string {
  return btoa(
    escaped(text).replace(/%(..)/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16))),
  );
}

function decodeBase64(text: string): string {
  const packed = text.replace(/[\r\n]/g, '');
  // `atob` alone would let spaces and missing padding pass.
  if (packed.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(packed)) fail('the text is not Base64.');
  try {
    return decodeURIComponent(atob(packed).replace(/[^]/g, (byte) => `%${hexOf(byte)}`));
  } catch {
    return fail('the result is not UTF-8 text.');
  }
}

export const encodingFunctions: BuiltIns = {
  base64decode: givesString(1, (args) => decodeBase64(args.string(0))),
  base64encode: givesString(1, (args) => encodeBase64(args.string(0))),
  urlencode: givesString(1, (args) => escaped(args.string(0)).replaceAll('%20', '+')),
};
