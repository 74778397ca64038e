import { once } from '../../support/remember';
import { csvRowsOf } from '../../syntax/csv';
import type { Range } from '../../syntax/hcl/syntax';
import type { Assignment, Outline } from './assignments';

export const isYaml = (path: string): boolean => /\.ya?ml(\.(tftpl|tpl|tmpl))?$/i.test(path);
export const isCsv = (path: string): boolean => /\.csv$/i.test(path);

/** A value goes on for as long as lines stand further in than the line of its key. */
function assignmentsOnLine(text: string, line: string, lineStart: number): Assignment[] {
  const keys = [...line.matchAll(/(?<![\w-])([\w-]+)["']?:(?:[ \t]+|$)/gm)];
  const endOfValues = once(() => {
    const column = /^[ \t-]*/.exec(line)?.[0].length ?? 0;
    const goesOn = new RegExp(
      String.raw`(?:(?: {${column + 1}}| {${column}}- |[ \t]*(?=\r?\n))[^\n]*\n?)*`,
      'y',
    );
    goesOn.lastIndex = lineStart + line.length;
    return goesOn.lastIndex + (goesOn.exec(text)?.[0].length ?? 0);
  });
  return keys.map(({ 0: head, 1: key = '', index }) => ({
    key,
    parent: undefined,
    start: lineStart + index + head.length,
    get end() {
      return endOfValues();
    },
  }));
}

/** From its lines alone, so that a template is masked too. */
export function yamlOutline(text: string): Outline {
  const assignments = [...text.matchAll(/[^\n]+\n?/g)].flatMap(({ 0: line, index }) =>
    assignmentsOnLine(text, line, index),
  );
  return { assignments, comments: [], marked: [] };
}

/** The values that these take by an alias. */
export function anchorsBehind(
  values: readonly Range[],
  { assignments }: Outline,
  text: string,
): Assignment[] {
  const nameAt = (sign: RegExp, { start }: Range): string | undefined => sign.exec(text.slice(start))?.[1];
  const aliases = new Set(values.flatMap((value) => nameAt(/^\*([\w-]+)/, value) ?? []));
  return aliases.size > 0 ? assignments.filter((each) => aliases.has(nameAt(/^&([\w-]+)/, each) ?? '')) : [];
}

export function csvOutline(text: string): Outline {
  const rows = csvRowsOf(text);
  if (typeof rows === 'number')
    return { assignments: [], comments: [], marked: [{ start: 0, end: text.length }] };
  const [header, ...others] = rows;
  const assignments = others.flatMap(({ cells }) =>
    cells.map(({ start, end }, column) => ({
      start,
      end,
      key: header?.cells[column]?.text.trim() ?? '',
      parent: undefined,
    })),
  );
  return { assignments, comments: [], marked: [] };
}
