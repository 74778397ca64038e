import type { TextChange } from '../../modules/tree/editor';
import type { Source } from '../../modules/tree/tree';
import type { Range } from '../../syntax/hcl/syntax';
import { isBicepCode } from '../read/arm/file-kinds';
import {
  isSecretName,
  isVarFile,
  mayHoldSecret,
  outlined,
  wordsIn,
  secretNamesIn,
  secretRanges,
  type OutlinedFile,
} from './secret-places';

/** Terraform's own words for it. */
const mask = '(sensitive value)';

/** They name a secret or a type, and so give nothing away. */
const harmless = [
  /^(null|true|false|""|string|number|any|(list|set|map)\(\w+\))$/,
  /^(var|local|each|data|module|[a-z]+_\w+)(\.[\w-]+)+$/,
  /^"\$\{(secret:\w+|[\w.-]+)\}"$/,
  /^"\[(parameters|variables)\('\w+'\)[\w.]*\]"$/,
];

const nameInBicep = /^([a-z_][\w.]*|'')$/i;

/** A value that was replaced is often kept in a comment. */
function commentedOut({ comments, text }: OutlinedFile, names: ReadonlySet<string>): Range[] {
  return comments.flatMap(({ start, end }) => {
    const keys = [...text.slice(start, end).matchAll(/(?<![\w-])([\w-]+)"?[ \t]*[=:][ \t]*/g)];
    const found = keys.find(([, key = '']) => isSecretName(key, names));
    return found ? [{ start: start + found.index + found[0].length, end }] : [];
  });
}

/** A webhook's or a blob's address is its own key, whatever it is called. */
function keysInAddresses(text: string): Range[] {
  return Array.from(text.matchAll(/(?<=[?&](?:token|sig|code)=)[\w%+/=.~-]+/gi), ({ 0: key, index }) => ({
    start: index,
    end: index + key.length,
  }));
}

/**
 * A file's text with the values of secrets masked, for printing. Each line keeps its number.
 * `text` may be another version of the file than the source has.
 */
export function withSecretsMasked(path: string, text: string, source: Source): string {
  const names = secretNamesIn(source);
  const keys = keysInAddresses(text);
  if (names.size + keys.length === 0 && !text.includes('sensitive') && !mayHoldSecret(wordsIn(text), names))
    return text;
  const file = outlined(path, text);
  // A var-file takes no reference, so what looks like one there is a value that lacks its quotes.
  const patterns = isBicepCode(path) ? [nameInBicep] : isVarFile(path) ? harmless.slice(0, 1) : harmless;
  const ranges = [...secretRanges(file, names), ...commentedOut(file, names), ...keys].filter(
    ({ start, end }) => !patterns.some((pattern) => pattern.test(text.slice(start, end))),
  );
  let [shown, offset] = ['', 0];
  for (const { start, end } of ranges.sort((a, b) => a.start - b.start)) {
    if (end <= offset) continue;
    const from = Math.max(start, offset);
    shown += text.slice(offset, from) + text.slice(from, end).replace(/\S[^\r\n]*/g, mask);
    offset = end;
  }
  return shown + text.slice(offset);
}

/** For the review of a save. A secret that the user has just edited is shown, or its change could not be seen. */
export function withContextMasked({ path, before, after }: TextChange, source: Source): TextChange {
  const bare = (line: string): string => line.replace(/\s/g, '');
  const masked = (text: string, other: string | null): string => {
    const [lines, unchanged] = [text.split('\n'), new Set(other?.split('\n').map(bare))];
    return withSecretsMasked(path, text, source)
      .split('\n')
      .map((line, index) => (unchanged.has(bare(lines[index] ?? '')) ? line : lines[index]))
      .join('\n');
  };
  return { path, before: before && masked(before, after), after: after && masked(after, before) };
}
