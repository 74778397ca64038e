import { join, posix, relative, resolve } from 'node:path';
import { downloadFolders } from '../../shared/modules/tree/tree';
import { groupBy } from '../../shared/support/collections';
import { inMegabytes, limits } from '../../shared/support/limits';
import { decodeText } from '../../shared/support/text';
import { UserError } from '../../shared/support/user-error';
import { isInside, withForwardSlashes } from './confine';
import { realDisk, type Disk } from './disk';
import { listIgnored, listRevision, readBlobs } from './git';

const mostLinksFollowed = 40;

/** Asks Git once for all the files that are wanted at the same moment. */
function blobReader(top: string): (id: string) => Promise<Buffer | undefined> {
  let batch: { ids: string[]; blobs: Promise<Map<string, Buffer>> } | undefined;
  return async (id) => {
    if (!batch) {
      const ids: string[] = [];
      const blobs = new Promise(setImmediate).then(() => {
        batch = undefined;
        return readBlobs(top, ids);
      });
      batch = { ids, blobs };
    }
    batch.ids.push(id);
    return (await batch.blobs).get(id);
  };
}

/**
 * The repository at `top` as it was. What has no history there is read as it is today: files outside it,
 * and those that Git ignores, such as the modules that `terraform init` has fetched.
 */
export async function diskAtRevision(top: string, revision: string): Promise<Disk> {
  const [stored, ignoredPaths] = await Promise.all([listRevision(top, revision), listIgnored(top)]);
  const entries = new Map(stored.map((entry) => [entry.path, entry]));
  const ignored = new Set(ignoredPaths.filter((path) => !entries.has(path)));
  const children = groupBy([...entries.keys(), ...ignored], (path) => posix.dirname(path));
  const links = await readBlobs(
    top,
    stored.flatMap(({ kind, id }) => (kind === 'link' ? id : [])),
  );
  const readBlob = blobReader(top);
  const inRepository = (place: string): string => withForwardSlashes(relative(top, place)) || '.';

  /** Where a path led, through the links of that time. */
  const followed = (path: string, hops = 0): string => {
    const steps = inRepository(resolve(path)).split('/');
    for (let count = 1; count <= steps.length && hops < mostLinksFollowed; count++) {
      const entry = entries.get(steps.slice(0, count).join('/'));
      const target = entry?.kind === 'link' && links.get(entry.id);
      if (target)
        return followed(
          resolve(top, ...steps.slice(0, count - 1), target.toString(), ...steps.slice(count)),
          hops + 1,
        );
    }
    return resolve(path);
  };
  const hasNoHistory = (place: string): boolean =>
    !isInside(top, place) ||
    inRepository(place)
      .split('/')
      .some(
        (step, index, steps) =>
          downloadFolders.includes(step) || ignored.has(steps.slice(0, index + 1).join('/')),
      );

  const kindAt: Disk['kindAt'] = async (path) => {
    const place = followed(path);
    if (place === top || hasNoHistory(place)) return realDisk.kindAt(place);
    const kind = entries.get(inRepository(place))?.kind;
    return kind === 'folder' || kind === 'file' ? kind : null;
  };

  return {
    kindAt,
    entriesOf: async (folder) => {
      const place = followed(folder);
      if (hasNoHistory(place)) return realDisk.entriesOf(place);
      const listed = (children.get(inRepository(place)) ?? []).map(async (path) => ({
        name: posix.basename(path),
        isFolder: entries.get(path)?.kind !== 'link' && (await kindAt(join(top, path))) === 'folder',
      }));
      return [...(await Promise.all(listed)), ...(place === top ? [{ name: '.git', isFolder: true }] : [])];
    },
    readText: async (path, label) => {
      const place = followed(path);
      if (hasNoHistory(place)) return realDisk.readText(place, label);
      const entry = entries.get(inRepository(place));
      if (!entry) return null;
      if (entry.kind !== 'file' || entry.size > limits.fileBytes)
        throw new UserError(
          `Cannot read ${label}: it is not a file of at most ${inMegabytes(limits.fileBytes)} MB.`,
        );
      const bytes = await readBlob(entry.id);
      if (!bytes) throw new UserError(`This clone lacks ${label} of ${revision}. Fetch its files first.`);
      return decodeText(bytes, label);
    },
    placeInside: async (folder, path, label) => {
      const place = followed(resolve(folder, path));
      if (hasNoHistory(place)) return realDisk.placeInside(folder, place, label);
      return isInside(followed(folder), place) ? place : null;
    },
  };
}
