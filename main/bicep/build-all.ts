import { copyFile, mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, join, parse, relative, resolve } from 'node:path';
import type { BicepBuild } from '../../shared/code/read/bicep/build';
import { filesBehind } from '../../shared/code/read/bicep/files';
import { buildFrom } from '../../shared/code/read/bicep/outcome';
import { filesToBuild } from '../../shared/code/read/bicep/roots';
import { snapshotOf } from '../../shared/code/read/files';
import { withChanges, type TextChange } from '../../shared/modules/tree/editor';
import type { Source } from '../../shared/modules/tree/tree';
import { unique } from '../../shared/support/collections';
import { UserError } from '../../shared/support/user-error';
import { foldersAround } from '../files/repository';
import { buildBicep } from './build';

type Builds = Map<string, BicepBuild>;

/** Each run of Bicep takes some seconds, and a few hundred megabytes. */
const atOnce = Math.min(4, availableParallelism());

async function buildOnDisk(folder: string, source: Source, paths: readonly string[]): Promise<Builds> {
  const builds: Builds = new Map();
  const waiting = paths.values();
  const work = async (): Promise<void> => {
    for (const path of waiting) builds.set(path, buildFrom(source, path, await buildBicep(folder, path)));
  };
  await Promise.all(Array.from({ length: atOnce }, work));
  return builds;
}

/** For texts that are not on disk. They are built in a temporary folder, with a copy of each file that they need. */
async function buildInCopy(folder: string, source: Source, paths: readonly string[]): Promise<Builds> {
  const base = await realpath(await mkdtemp(join(tmpdir(), 'patchwindow-bicep-')));
  const twinOf = (place: string): string => join(base, relative(parse(place).root, place));
  try {
    const needed = unique(paths.flatMap((path) => filesBehind(snapshotOf(source), path)));
    const folders = unique(needed.flatMap((path) => foldersAround(dirname(resolve(folder, path)))));
    const settings = folders.map((each) => relative(folder, join(each, 'bicepconfig.json')));
    for (const path of [...needed, ...settings]) {
      const [place, text] = [resolve(folder, path), source.files.get(path)];
      await mkdir(dirname(twinOf(place)), { recursive: true });
      // Bicep itself says which of the missing files it needs.
      if (text === undefined) await copyFile(place, twinOf(place)).catch(() => undefined);
      else await writeFile(twinOf(place), text);
    }
    return await buildOnDisk(twinOf(resolve(folder)), source, paths);
  } finally {
    await rm(base, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Builds what may deploy a schedule, an assignment or a machine, or only that one root. */
export function buildBicepFiles(
  folder: string,
  source: Source,
  only: string | undefined,
  isOnDisk: boolean,
): Promise<Builds> {
  return (isOnDisk ? buildOnDisk : buildInCopy)(folder, source, filesToBuild(source, only));
}

/** Builds all that the changes reach, before they are written. An error that was there before does not count. */
export async function requireBuildable(
  folder: string,
  source: Source,
  changes: readonly TextChange[],
): Promise<void> {
  const edited = withChanges(source, changes);
  const snapshot = snapshotOf(edited);
  const isReached = (root: string): boolean =>
    filesBehind(snapshot, root).some((each) => changes.some(({ path }) => path === each));
  const paths = filesToBuild(edited).filter(isReached);
  const errorsOf = async (texts: Source): Promise<BicepBuild['errors']> =>
    [...(await buildInCopy(folder, texts, paths)).values()].flatMap(({ errors }) => errors);
  const errors = paths.length > 0 ? await errorsOf(edited) : [];
  const old = new Set(errors.length > 0 ? (await errorsOf(source)).map(({ message }) => message) : []);
  const added = errors.find(({ message }) => !old.has(message));
  if (added) throw new UserError(`After this change, ${added.message}`, added.place);
}
