import { marginOf, trimStart } from './blanks';
import type { TextEdit } from './edit-apply';
import { indentAt, indented, lineEndOf, midLine, tokenFrom } from './layout';
import { parseExpression } from './parse';
import { quote } from './print';
import { codeOf, plainText } from './query';
import type { Expression, HclFile, Range } from './syntax';

export function replaceCode(file: HclFile, { start, end }: Range, code: string): TextEdit[] {
  const next = tokenFrom(file, end, () => false);
  const endsLine = next?.kind === 'newline' && next.gap === '';
  return [{ start, end, text: indented(endsLine ? code : midLine(code), indentAt(file, start)) }];
}

const linesOf = (text: string): string[] => text.split(/\r?\n/);

/** The heredoc with another text in it. Lines that it already has stay as they were written. */
function refilled(heredoc: string, oldText: string | undefined, text: string): string[] {
  const [opener = '', ...lines] = linesOf(heredoc);
  const closer = lines.pop() ?? '';
  const margins = opener.startsWith('<<-') ? lines.filter(trimStart).map(marginOf) : [''];
  const margin = margins.reduce(
    (shortest, each) => (each.length < shortest.length ? each : shortest),
    margins[0] ?? marginOf(closer),
  );
  const oldLines = oldText === undefined ? [] : linesOf(oldText).slice(0, -1);
  const written = new Map(
    oldLines.length === lines.length ? oldLines.map((line, index) => [line, lines[index]]) : [],
  );
  const write = (line: string, index: number): string =>
    (oldLines[index] === line && written.size > 0 ? lines[index] : written.get(line)) ??
    (trimStart(line) ? margin : '') + line.replace(/[$%]\{/g, (found) => found.charAt(0) + found);
  return [opener, ...linesOf(text).slice(0, -1).map(write), closer];
}

/**
 * Gives a string another value. A heredoc stays one wherever it can hold the text. Its line ends are the
 * file's, so in a CRLF file a text from a form, with LF only, reads back with CRLF.
 */
export function replaceText(file: HclFile, string: Expression, text: string): TextEdit[] {
  const { start, end } = string;
  if (string.kind === 'template' && string.form === 'heredoc') {
    const lineEnd = lineEndOf(file);
    const heredoc = refilled(codeOf(file, string), plainText(string), text).join(lineEnd);
    const wanted = text.includes('\r') ? text : text.replaceAll('\n', lineEnd);
    if (plainText(parseExpression(heredoc).expression ?? undefined) === wanted)
      return [{ start, end, text: heredoc }];
  }
  return [{ start, end, text: quote(text) }];
}
