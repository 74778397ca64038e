import { nearestSpelling } from '../../support/spelling';
import { quoted } from '../../support/words';

/** Findings about the files and comments that the rules depend on. They cannot be suppressed or turned off. */
export const syntaxCode = 'syntax';
export const suppressionCode = 'suppression';
export const isAlwaysOn = (code: string): boolean => code === syntaxCode || code === suppressionCode;

/** Why a code cannot be suppressed or turned off, if it cannot. */
export function refusalOf(code: string, known: readonly string[]): string | undefined {
  if (isAlwaysOn(code)) return `${quoted(code)} is always on.`;
  if (known.includes(code)) return undefined;
  const near = nearestSpelling(code, known) ?? known.find((each) => code && each.includes(code));
  return `There is no rule ${quoted(code)}.${near ? ` Did you mean ${quoted(near)}?` : ''}`;
}
