import { structuredPatch, type StructuredPatchHunk } from 'diff';
import type { TextChange } from '../../modules/tree/editor';
import { groupBy } from '../../support/collections';
import { linesWithEnds } from '../../support/text';

const context = 2;
/** The search takes time with the square of the edits, except for lines that only one side has. */
const mostEditsSearched = 1000;

type Lines = readonly string[];
/** Puts a label before each line. Lines match only under the same label, which narrows the search. */
type Labelling = (lines: Lines) => Lines;

const labelled = (label: number, line: string): string => `${label} ${line}`;
const unlabelled: Labelling = (lines) => lines.map((line) => labelled(0, line));
const byPosition: Labelling = (lines) => lines.map((line, index) => labelled(index, line));

/** By the last line above that each side has once, such as a schedule's name. */
function byLandmark(before: Lines, after: Lines): Labelling {
  const positionsIn = (lines: Lines): Map<string | undefined, number[]> =>
    groupBy(lines.keys(), (index) => lines[index]);
  const [old, now] = [positionsIn(before), positionsIn(after)];
  return (lines) => {
    let landmark = -1;
    return lines.map((line) => {
      const [position, again] = old.get(line) ?? [];
      if (position !== undefined && again === undefined && now.get(line)?.length === 1) landmark = position;
      return labelled(landmark, line);
    });
  };
}

function countMissing(lines: Lines, from: Lines): number {
  const present = new Set(from);
  return lines.filter((line) => !present.has(line)).length;
}

function search(before: Lines, after: Lines, label: Labelling): StructuredPatchHunk[] | undefined {
  const [old, now] = [label(before), label(after)];
  const maxEditLength = mostEditsSearched + countMissing(old, now) + countMissing(now, old);
  return structuredPatch('', '', old.join(''), now.join(''), '', '', { context, maxEditLength })?.hunks;
}

/** The shortest diff if that is quick to find, and otherwise a longer one. By position there is always one. */
export function hunksBetween(before: Lines, after: Lines): StructuredPatchHunk[] {
  const hunks =
    search(before, after, unlabelled) ??
    search(before, after, byLandmark(before, after)) ??
    search(before, after, byPosition);
  if (!hunks) throw new Error('No diff was found');
  return hunks;
}

const span = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;

/** The lines of a hunk, taken by their numbers from the texts that are shown. */
function linesOf(hunk: StructuredPatchHunk, before: Lines, after: Lines): string[] {
  let [old, now] = [hunk.oldStart - 1, hunk.newStart - 1];
  return hunk.lines.flatMap(([sign]) => {
    if (sign === '\\') return [];
    const line = sign === '-' ? before[old] : after[now];
    if (sign !== '+') old++;
    if (sign !== '-') now++;
    return `${sign}${line?.replace(/^\ufeff|\r?\n?$/g, '')}`;
  });
}

/**
 * For reading, so line ends, the note on a missing one, and a byte order mark are left out.
 * `shown` masks a text and keeps its lines. The real texts are compared, so a masked line that changes is still listed.
 */
export function unifiedDiff(
  { path, before, after }: TextChange,
  shown = (text: string): string => text,
): string {
  const [old, now] = [linesWithEnds(shown(before ?? '')), linesWithEnds(shown(after ?? ''))];
  const hunks = hunksBetween(linesWithEnds(before ?? ''), linesWithEnds(after ?? '')).flatMap((hunk) => [
    `@@ -${span(hunk.oldStart, hunk.oldLines)} +${span(hunk.newStart, hunk.newLines)} @@`,
    ...linesOf(hunk, old, now),
  ]);
  const [from, to] = [before, after].map((text) => (text === null ? '/dev/null' : path));
  return [`--- ${from}`, `+++ ${to}`, ...hunks].join('\n');
}
