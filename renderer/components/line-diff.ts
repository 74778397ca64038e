import { Change, diff } from '@codemirror/merge';
import { linesWithEnds } from '../../shared/support/text';
import { hunksBetween } from '../../shared/workspace/effect/unified-diff';

/** Where each line starts, and where the text ends. */
function offsetsOf(lines: readonly string[]): number[] {
  let offset = 0;
  return [0, ...lines.map((line) => (offset += line.length))];
}

/**
 * The changes between two texts, found by lines first as Git finds them. CodeMirror's own search is by characters, and
 * in a long file it gives up and shows all between two edits as changed.
 */
export function changesByLine(before: string, after: string): Change[] {
  const [oldLines, newLines] = [linesWithEnds(before), linesWithEnds(after)];
  const [oldOffsets, newOffsets] = [offsetsOf(oldLines), offsetsOf(newLines)];
  return hunksBetween(oldLines, newLines).flatMap(({ oldStart, newStart, lines }) => {
    let [old, now] = [oldStart - 1, newStart - 1];
    const signs = lines.map(([sign]) => sign).join('');
    return [...signs.replaceAll('\\', '').matchAll(/ |[-+]+/g)].flatMap(([run]) => {
      const [fromA = 0, fromB = 0] = [oldOffsets[old], newOffsets[now]];
      old += run.replaceAll('+', '').length;
      now += run.replaceAll('-', '').length;
      const [removed, added] = [before.slice(fromA, oldOffsets[old]), after.slice(fromB, newOffsets[now])];
      return diff(removed, added, { scanLimit: 500 }).map(
        (each) => new Change(each.fromA + fromA, each.toA + fromA, each.fromB + fromB, each.toB + fromB),
      );
    });
  });
}
