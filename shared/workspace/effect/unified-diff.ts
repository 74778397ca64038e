import { diffIndices } from 'node-diff3';
import type { TextChange } from '../../modules/tree/editor';

const contextLines = 2;
/** The comparison is slow on many equal lines, so a longer stretch is compared line for line, or shown as replaced whole. */
const longestCompared = 2000;

/** Lines `from` up to `to` of the old text give way to `lines`. */
interface Replacement {
  readonly from: number;
  readonly to: number;
  readonly lines: readonly string[];
}

const linesOf = (text: string | null): string[] => (text ? text.split(/(?<=\n)/) : []);

function replacements(before: readonly string[], after: readonly string[]): Replacement[] {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const old = before.slice(head, before.length - tail);
  const lines = after.slice(head, after.length - tail);
  if (Math.max(old.length, lines.length) > longestCompared) {
    if (old.length !== lines.length) return [{ from: head, to: head + old.length, lines }];
    return lines.flatMap((line, at) =>
      line === old[at] ? [] : { from: head + at, to: head + at + 1, lines: [line] },
    );
  }
  return diffIndices(old, lines).map(({ buffer1: [start, length], buffer2Content }) => ({
    from: head + start,
    to: head + start + length,
    lines: buffer2Content,
  }));
}

/** Replacements whose context would touch share a hunk. */
function inHunks(all: readonly Replacement[]): [Replacement, ...Replacement[]][] {
  const hunks: [Replacement, ...Replacement[]][] = [];
  for (const each of all) {
    const hunk = hunks.at(-1);
    if (hunk && each.from - (hunk.at(-1)?.to ?? 0) <= 2 * contextLines) hunk.push(each);
    else hunks.push([each]);
  }
  return hunks;
}

const marked = (mark: string, lines: readonly string[]): string[] =>
  lines.map((line) => mark + line.replace(/^\ufeff|\r?\n$/g, ''));
const span = (start: number, count: number): string => `${count === 0 ? start : start + 1},${count}`;

/** For reading: line ends and a byte order mark are left out. */
export function unifiedDiff({ path, before, after }: TextChange): string {
  const old = linesOf(before);
  let shift = 0;
  const hunks = inHunks(replacements(old, linesOf(after))).map((hunk) => {
    const start = Math.max(0, hunk[0].from - contextLines);
    const newStart = start + shift;
    let at = start;
    const body = hunk.flatMap(({ from, to, lines }) => {
      const kept = old.slice(at, from);
      at = to;
      shift += lines.length - (to - from);
      return [...marked(' ', kept), ...marked('-', old.slice(from, to)), ...marked('+', lines)];
    });
    const end = Math.min(old.length, at + contextLines);
    const heading = `@@ -${span(start, end - start)} +${span(newStart, end + shift - newStart)} @@`;
    return [heading, ...body, ...marked(' ', old.slice(at, end))].join('\n');
  });
  const [from, to] = [before, after].map((text) => (text === null ? '/dev/null' : path));
  return [`--- ${from}`, `+++ ${to}`, ...hunks].join('\n');
}
