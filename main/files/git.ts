import { execFile } from 'node:child_process';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { newestFirst } from '../../shared/modules/bump/tags';
import { isModulePath, type Source } from '../../shared/modules/tree/tree';
import { valueAt } from '../../shared/support/json';
import { decodeText } from '../../shared/support/text';
import { messageOf, UserError } from '../../shared/support/user-error';
import { quoted } from '../../shared/support/words';
import { locateProgram } from './programs';
import { repositoryOf } from './repository';

const mostBytes = 256 * 2 ** 20;

/** Only for commands that read stored objects. Those run no hook or filter, and here cannot fetch either. */
async function git(folder: string, args: readonly string[], input = ''): Promise<Buffer> {
  const path = await locateProgram('git');
  if (!path) throw new UserError('Git is not installed, or not on PATH.');
  // Inside a Git hook, these would point at the hook's repository.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  // The repository's own settings could name a command to run, or another folder as its files.
  const guards = ['-c', 'core.fsmonitor=false', '-c', 'safe.bareRepository=explicit'];
  const where = ['-C', folder, '--work-tree', repositoryOf(folder) ?? folder];
  const running = promisify(execFile)(path, [...where, ...guards, ...args], {
    env: { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' },
    encoding: 'buffer',
    maxBuffer: mostBytes,
    windowsHide: true,
  });
  // Git may end before it reads, and its exit status then says why.
  running.child.stdin?.on('error', () => undefined).end(input);
  try {
    return (await running).stdout;
  } catch (error) {
    const said = String(valueAt(error, ['stderr']))
      .trim()
      .split('\n')
      .at(-1);
    throw new UserError(`Git cannot read ${folder}: ${said || messageOf(error)}`);
  }
}

const linesFrom = (folder: string, args: readonly string[]): Promise<string[]> =>
  git(folder, args).then(
    (output) => output.toString().split('\n').filter(Boolean),
    () => [],
  );

type StoredObject = Buffer | 'broken-link' | 'missing';

/** One for each name, in their order. */
async function readObjects(folder: string, names: readonly string[]): Promise<StoredObject[]> {
  const input = names.map((name) => `${name}\n`).join('');
  const output = await git(folder, ['cat-file', '--follow-symlinks', '--batch=%(objectsize)'], input);
  let offset = 0;
  return names.map(() => {
    const start = output.indexOf('\n', offset) + 1;
    const [, fault, digits] = /^(?:(\w+) )?(\d+)\n$/.exec(output.toString('ascii', offset, start)) ?? [];
    offset = digits === undefined ? start : start + Number(digits) + 1;
    if (digits === undefined) return 'missing';
    return fault ? 'broken-link' : output.subarray(start, offset - 1);
  });
}

/** Newest version first. Empty outside a repository, or without Git. */
export async function listTags(folder: string): Promise<string[]> {
  return newestFirst(await linesFrom(folder, ['for-each-ref', '--format=%(refname:strip=2)', 'refs/tags']));
}

/** By path. Null is a link that leads to no file. Nothing is checked out. */
export async function readFilesAtTag(
  folder: string,
  tag: string,
  isWanted: (path: string) => boolean,
): Promise<(readonly [string, Buffer | null])[]> {
  if (!(await listTags(folder)).includes(tag))
    throw new UserError(`There is no tag ${quoted(tag)} in ${folder}.`);
  const listing = await git(folder, ['ls-tree', '-r', '-z', `refs/tags/${tag}`]);
  const entries = listing
    .toString()
    .split('\0')
    .flatMap((line) => {
      const [, isLink, id, path] = /^(?:(120)|100)\d+ blob (\w+)\t(.*)$/.exec(line) ?? [];
      // Git follows a link when it is asked by path.
      return id && path && isWanted(path) ? { id: isLink ? `refs/tags/${tag}:./${path}` : id, path } : [];
    });
  const objects = await readObjects(
    folder,
    entries.map(({ id }) => id),
  );
  return entries.map(({ path }, index) => {
    const object = objects[index] ?? 'missing';
    if (object === 'missing')
      throw new UserError(
        `This clone lacks the file ${path} of the tag ${tag}. Run git fetch to download the tag's files.`,
      );
    return [path, object === 'broken-link' ? null : object];
  });
}

/** The files that `readModuleSource` would have given at that tag. */
export async function readSourceAtTag(folder: string, tag: string): Promise<Source> {
  const files = new Map<string, string>();
  const unreadable = new Map<string, string>();
  for (const [path, object] of await readFilesAtTag(folder, tag, isModulePath)) {
    try {
      if (!object) throw new UserError(`${path} is a link that leads to no file of ${tag}.`);
      files.set(path, decodeText(object, path));
    } catch (error) {
      unreadable.set(path, messageOf(error));
    }
  }
  return { name: basename(folder), files, unreadable };
}

export interface StoredEntry {
  /** From the top of the repository. */
  readonly path: string;
  readonly kind: 'file' | 'folder' | 'link';
  readonly id: string;
  readonly size: number;
}

/** All that a commit holds. A submodule's files are in another repository, so it is an empty folder. */
export async function listRevision(top: string, revision: string): Promise<StoredEntry[]> {
  await git(top, ['rev-parse', '--git-dir']);
  const [id] = await linesFrom(top, ['rev-parse', '--verify', '--quiet', '--end-of-options', revision]);
  if (!id || !/^\w+$/.test(id))
    throw new UserError(
      `There is no revision ${quoted(revision)} in ${top}. In a shallow clone, fetch it first.`,
    );
  const listing = await git(top, ['ls-tree', '-r', '-t', '-l', '-z', id]);
  return Array.from(
    listing.toString().matchAll(/(\d+) (\w+) (\w+) +(\S+)\t([^\0]+)/g),
    ([, mode, type, object = '', size, path = '']) => ({
      path,
      kind: type !== 'blob' ? 'folder' : mode === '120000' ? 'link' : 'file',
      id: object,
      size: Number(size),
    }),
  );
}

/** The files and folders of the working tree that Git ignores, from its top. */
export async function listIgnored(top: string): Promise<string[]> {
  const listing = await git(top, [
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
  ]);
  return listing.toString().split(/\/?\0/).filter(Boolean);
}

/** By ID. One that the clone lacks is left out. */
export async function readBlobs(top: string, ids: readonly string[]): Promise<Map<string, Buffer>> {
  const objects = await readObjects(top, ids);
  return new Map(
    ids.flatMap((id, index) => {
      const object = objects[index];
      return typeof object === 'object' ? [[id, object] as const] : [];
    }),
  );
}
