import { isJsonCode } from '../../modules/tree/file-names';
import { countTokens } from '../../syntax/hcl/scan';
import { isCandidate, kindOf } from './arm/file-kinds';

/** 1 for a sign, by character code. A string counts as its two quotes. */
const signs = new Uint8Array(128);
for (const sign of '"[]{}:,') signs[sign.charCodeAt(0)] = 1;
const comma = 0x2c;

/** It pays no heed to strings, where a stray quote could hide the rest of the text. */
function countJsonTokens(text: string): number {
  let count = 0;
  for (let index = 0, wasSign = 1; index < text.length; index++) {
    const code = text.charCodeAt(index);
    // A number or a word is counted at the comma after it.
    if (code === comma) count += 1 - wasSign;
    wasSign = signs[code] ?? 0;
    count += wasSign;
  }
  return count;
}

/** About how many tokens of a file are parsed and kept. Data that no reader takes has none. */
export function tokensIn(path: string, text: string): number {
  if (/\.(tf|tofu|tfvars|hcl)$/.test(path)) return countTokens(text);
  // Its strings are templates.
  if (isJsonCode(path)) return Math.max(countJsonTokens(text), countTokens(text, 'template'));
  const kind = isCandidate(path) ? kindOf(path, text) : undefined;
  return path.endsWith('.tfvars.json') || kind ? countJsonTokens(text) : 0;
}
