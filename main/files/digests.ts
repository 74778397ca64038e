import { digestOf, isNamedBy, type Digests, type FilePattern } from '../../shared/modules/bump/read-files';
import { resolveInside } from './confine';
import { readBytes } from './files';
import { readFilesAtTag } from './git';
import { listFiles } from './module-source';

/** Of the files in and below the folder that the patterns name: as they were at a tag, or with null as they are. */
export async function readDigests(
  folder: string,
  tag: string | null,
  patterns: readonly FilePattern[],
): Promise<Digests> {
  const digests = new Map<string, string | null>();
  if (patterns.length === 0) return digests;
  const isWanted = (path: string): boolean => isNamedBy(patterns, path);
  if (tag !== null) {
    for (const [path, bytes] of await readFilesAtTag(folder, tag, isWanted))
      digests.set(path, bytes && digestOf(bytes));
    return digests;
  }
  for (const path of await listFiles(folder, isWanted)) {
    const bytes = await resolveInside(folder, path)
      .then((place) => readBytes(place, path))
      .catch(() => null);
    digests.set(path, bytes && digestOf(bytes));
  }
  return digests;
}
