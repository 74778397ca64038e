import { checkDepth, checkSize } from '../budget';

/** The closing quote is optional, so that a search never starts again inside a string that is left open. */
export const jsonStrings = /"[^"\\]*(?:\\[^][^"\\]*)*"?/g;

/** The stretches where JSON's punctuation means nothing. */
export const stringsAndComments = new RegExp(String.raw`${jsonStrings.source}|//.*|/\*[^]*?(?:\*/|$)`, 'g');

export const jsonTokens = new RegExp(String.raw`${stringsAndComments.source}|[[\]{},\uffff\ufeff]`, 'g');

/** A JSON parser recurses, and keeps much for each value. */
export function checkJsonLimits(text: string): void {
  let [depth, count] = [0, 0];
  for (const [token] of text.matchAll(jsonTokens)) {
    if (token === ',') checkSize(++count);
    checkDepth((depth += Number(token === '[' || token === '{') - Number(token === ']' || token === '}')));
    // A parser skips a bracket that closes nothing.
    depth = Math.max(depth, 0);
  }
}
