import { checkDepth, checkSize } from '../limits';

export const jsonTokens = /"[^"\\]*(?:\\[^][^"\\]*)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)|[[\]{},\uffff\ufeff]/g;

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
