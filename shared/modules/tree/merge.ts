import { diff3Merge } from 'node-diff3';
import { linesWithEnds } from '../../support/text';
import { changesBetween } from './editor';

type Texts = ReadonlyMap<string, string>;

export interface Merged {
  readonly files: Map<string, string>;
  /** Changed both here and on disk, in the same lines. They stay as they were edited here. */
  readonly conflicts: readonly string[];
}

function mergeText(edited: string, base: string, disk: string): string | undefined {
  const regions = diff3Merge(linesWithEnds(edited), linesWithEnds(base), linesWithEnds(disk));
  return regions.every(({ ok }) => ok) ? regions.flatMap(({ ok = [] }) => ok).join('') : undefined;
}

/** Brings what has changed on disk since `base` into the edited files. */
export function mergeFromDisk(edited: Texts, base: Texts, disk: Texts): Merged {
  const files = new Map(edited);
  const conflicts: string[] = [];
  for (const { path, before, after } of changesBetween(base, disk)) {
    const own = edited.get(path) ?? null;
    if (own === after) continue;
    const text =
      own === before
        ? after
        : own !== null && before !== null && after !== null
          ? mergeText(own, before, after)
          : undefined;
    if (text === undefined) conflicts.push(path);
    else if (text === null) files.delete(path);
    else files.set(path, text);
  }
  return { files, conflicts };
}
