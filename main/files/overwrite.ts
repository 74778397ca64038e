import { stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { ProjectFile } from '../../shared/project/schema';
import { joinPath } from '../../shared/support/paths';
import { UserError } from '../../shared/support/user-error';
import { realLocation } from './confine';

/** Letter case does not count on any system, because Windows and macOS would hold one file for both spellings. */
async function spellingOf(path: string): Promise<string> {
  const place = await realLocation(resolve(path)).catch(() => resolve(path));
  return place.normalize().toLowerCase();
}

/** It tells hard links, and Windows' short names. Some network drives number every file 0. */
async function numberOf(path: string): Promise<string | null> {
  const stats = await stat(path, { bigint: true }).catch(() => null);
  return stats?.ino ? `${stats.dev} ${stats.ino}` : null;
}

const identitiesOf = (path: string): Promise<(string | null)[]> =>
  Promise.all([spellingOf(path), numberOf(path)]);

/** Refuses to write or delete a file that is one of `read`, however its path is spelt. No flag lifts this. */
export async function refuseToOverwrite(written: readonly string[], read: readonly string[]): Promise<void> {
  const taken = new Set((await Promise.all(read.map(identitiesOf))).flat());
  for (const path of written) {
    if ((await identitiesOf(path)).some((identity) => identity !== null && taken.has(identity)))
      throw new UserError(
        `Nothing was written: ${path} is a file that the source reads. Write somewhere else.`,
      );
  }
}

/** A project file with its machine list and var-files, which count even for a command that does not open them. */
export function filesOfProject({ inventory, roots = {} }: ProjectFile, path: string): string[] {
  const named = [inventory ?? '', ...Object.values(roots).flatMap(({ varFiles = [] }) => varFiles)];
  return [
    path,
    ...named.flatMap((each) => (each.trim() ? resolve(dirname(path), joinPath(each.trim())) : [])),
  ];
}
