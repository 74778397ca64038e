import { csvRowsOf } from '../../syntax/csv';
import { lineStartOf, nextLineOf } from '../../syntax/data';
import type { Range } from '../../syntax/hcl/syntax';
import type { Assignment, Outline } from './assignments';

export const isYaml = (path: string): boolean => /\.ya?ml(\.(tftpl|tpl|tmpl))?$/i.test(path);
export const isCsv = (path: string): boolean => /\.csv$/i.test(path);

/** From its lines alone, so that a template is masked too. A value goes on for as long as lines stand further in than its key. */
export function yamlOutline(text: string): Outline {
  const assignments = Array.from(
    text.matchAll(/(?<![\w-])([\w-]+)["']?:(?:[ \t]+|$)/gm),
    ({ 0: head, 1: key = '', index }): Assignment => {
      const column = index - lineStartOf(text, index);
      const goesOn = new RegExp(
        String.raw`(?:(?: {${column + 1}}| {${column}}- |[ \t]*(?=\r?\n))[^\n]*\n?)*`,
        'y',
      );
      const lineEnd = nextLineOf(text, index);
      return {
        key,
        parent: undefined,
        start: index + head.length,
        get end() {
          goesOn.lastIndex = lineEnd;
          return lineEnd + (goesOn.exec(text)?.[0].length ?? 0);
        },
      };
    },
  );
  return { assignments, comments: [], marked: [] };
}

/** The values that these take by an alias. */
export function anchorsBehind(
  values: readonly Range[],
  { assignments, text }: Outline & { readonly text: string },
): Assignment[] {
  const nameAt = (sign: RegExp, { start }: Range): string | undefined =>
    sign.exec(text.slice(start, nextLineOf(text, start)))?.[1];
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
