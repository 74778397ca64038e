import { lstat, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { UserError } from '../../shared/support/user-error';
import { causeOf, hasCode } from './files';

/** Where a path really leads, even if its last parts do not exist yet. */
export async function realLocation(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (!hasCode(error, 'ENOENT') || dirname(path) === path) throw error;
    // Writing through a dangling link would create its target, wherever that is.
    if (await lstat(path).catch(() => null))
      throw new Error('it is a link that leads nowhere', { cause: error });
    return join(await realLocation(dirname(path)), basename(path));
  }
}

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

export const withForwardSlashes = (path: string): string => path.split(sep).join('/');

/** The real location of a path, or null if that is not within the folder. */
export async function placeInside(folder: string, path: string, label = path): Promise<string | null> {
  const [realFolder, real] = await Promise.all([
    realLocation(resolve(folder)),
    realLocation(resolve(folder, path)),
  ]).catch((error: unknown) => {
    throw new UserError(`Cannot use ${label} in ${folder}: ${causeOf(error)}.`);
  });
  if (!isInside(realFolder, real)) return null;
  // It holds hooks, and in a pipeline the token of the checkout.
  if (/(^|[\\/])\.git([\\/]|$)/i.test(relative(realFolder, real)))
    throw new UserError(`${label} leads into Git's own folder, so it is not used.`);
  return real;
}

/** The real location of a path within a folder. One that leaves it, by `..` or through a link, is refused. */
export async function resolveInside(folder: string, path: string, otherwise?: string): Promise<string> {
  const real = await placeInside(folder, path);
  if (real !== null) return real;
  const advice = otherwise ? `Move it inside, or ${otherwise}.` : 'Move it inside.';
  throw new UserError(`${path} leads outside ${folder}, so it is not used. ${advice}`);
}
