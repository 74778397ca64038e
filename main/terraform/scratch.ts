import { copyFile, mkdir, mkdtemp, readdir, realpath, rm, stat, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { repositoryOf } from '../files/repository';

/** A stand-in for a root module, where `init` can write its lock file and downloads. */
export interface Scratch {
  readonly root: string;
  readonly dataFolder: string;
  /** The user's file behind a path that Terraform reported. */
  readonly original: (path: string) => string;
  readonly remove: () => Promise<void>;
}

const leftOut = /^\.(terraform|git)$|\.tfstate(\.backup)?$/;

/** Module sources such as "../../modules" can climb as far as the top of the repository. */
function topOf(folder: string): string {
  const top = repositoryOf(folder);
  return top === undefined || dirname(top) === top ? folder : top;
}

/** Copies the files on the way down to the root module, and links every other folder. */
async function mirror(source: string, target: string, [next, ...below]: readonly string[]): Promise<void> {
  await mkdir(target);
  for (const name of await readdir(source)) {
    const [from, to] = [join(source, name), join(target, name)];
    const stats = leftOut.test(name) && name !== next ? null : await stat(from).catch(() => null);
    if (name === next) await mirror(from, to, below);
    // A junction is the kind of link that Windows allows without privileges.
    else if (stats?.isDirectory()) await symlink(from, to, 'junction');
    else if (stats?.isFile()) await copyFile(from, to);
  }
}

export async function makeScratch(folder: string, root: string): Promise<Scratch> {
  const top = topOf(folder);
  const base = await realpath(await mkdtemp(join(tmpdir(), 'patchwindow-validate-')));
  const tree = join(base, 'tree');
  const remove = (): Promise<void> => rm(base, { recursive: true, force: true, maxRetries: 5 });
  try {
    await mirror(top, tree, relative(top, root).split(sep).filter(Boolean));
  } catch (error) {
    await remove();
    throw error;
  }
  return {
    root: join(tree, relative(top, root)),
    dataFolder: join(base, 'data'),
    original: (path) => (path.startsWith(tree + sep) ? join(top, relative(tree, path)) : path),
    remove,
  };
}
