import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { UserError } from '../../shared/support/user-error';
import { isInside } from './confine';
import { realDisk, type Disk } from './disk';
import { foldersAround, repositoryOf } from './repository';

/** A path's place on disk. It refuses one that may not be read. */
export type Locate = (path: string) => Promise<string> | string;

/** The command line may be given one root of a repository, whose modules then lie above it. */
export function topOf(base: string): string {
  const repository = repositoryOf(base);
  // A home folder that is kept in Git does not make a download part of the user's own code.
  return repository === undefined || isInside(repository, homedir()) ? base : repository;
}

export function foldersUpToTop(base: string): string[] {
  const top = topOf(base);
  return foldersAround(base).filter((folder) => isInside(top, folder));
}

/** The folders that the code in `base` may read: its own, and those that the user allows. */
export function reachOf(base: string, allowed: readonly string[] = []): string[] {
  return [topOf(base), ...allowed.map((folder) => resolve(folder))];
}

/** For paths from `folder`. */
export function locatorIn(reach: readonly string[], folder: string, disk: Disk = realDisk): Locate {
  return async (path) => {
    const place = resolve(folder, path);
    // What is outside by its very name is not even looked at. It may be a network share.
    const holders = reach.some((holder) => isInside(holder, place)) ? reach : [];
    for (const holder of holders) {
      const real = await disk.placeInside(holder, place, path);
      if (real !== null) return real;
    }
    throw new UserError(
      `${path} leads outside ${reach[0]}, so it is not read. To read it, pass --allow with the folder that holds it.`,
    );
  };
}
