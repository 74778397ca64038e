import { basename, join, posix } from 'node:path';
import { glob } from 'tinyglobby';
import { ModuleTree, type Source } from '../../shared/module/tree';
import { messageOf, UserError } from '../../shared/support/user-error';
import { readText } from './files';

/** Far past the largest public repository that we know, which has under 3,000. */
const mostFiles = 50_000;
const openAtOnce = 64;

/** What the designer reads, and so all that it may write. Hidden folders, such as `.terraform`, are left out. */
export const modulePatterns = ['*.{tf,tf.json,tfvars,tftest.hcl}', '[Rr][Ee][Aa][Dd][Mm][Ee].[Mm][Dd]'];

export function listModuleFiles(folder: string): Promise<string[]> {
  return glob(
    modulePatterns.map((pattern) => `**/${pattern}`),
    { cwd: folder, followSymbolicLinks: false, ignore: ['**/node_modules/**'] },
  );
}

interface Texts {
  readonly files: Map<string, string>;
  readonly unreadable: Map<string, string>;
}

async function readInto(
  { files, unreadable }: Texts,
  folder: string,
  paths: readonly string[],
): Promise<void> {
  if (files.size + paths.length > mostFiles)
    throw new UserError(
      `${folder} holds more than ${mostFiles} Terraform files, which is the limit. Choose a folder further in.`,
    );
  for (let first = 0; first < paths.length; first += openAtOnce) {
    await Promise.all(
      paths.slice(first, first + openAtOnce).map((path) =>
        readText(join(folder, path), path).then(
          (text) => text !== null && files.set(path, text),
          (error: unknown) => unreadable.set(path, messageOf(error)),
        ),
      ),
    );
  }
}

/** The Terraform files in and below a folder. One that cannot be read does not hide the others. */
export async function readModuleSource(folder: string): Promise<Source & Texts> {
  const texts: Texts = { files: new Map(), unreadable: new Map() };
  await readInto(texts, folder, await listModuleFiles(folder));
  return { name: basename(folder), ...texts };
}

/** For the command line: also reads the modules that are called from beside the folder, as `../brick`. */
export async function readModuleTree(folder: string): Promise<ModuleTree> {
  const source = await readModuleSource(folder);
  let tree = new ModuleTree(source);
  const pending = new Set(tree.modules.map((module) => module.folder));
  for (const next of pending) {
    if (!tree.at(next) && next.startsWith('..')) {
      const names = await glob('*.{tf,tf.json}', { cwd: join(folder, next) });
      await readInto(
        source,
        folder,
        names.map((name) => posix.join(next, name)),
      );
      tree = new ModuleTree(source, tree);
    }
    for (const { address } of tree.at(next)?.calls ?? [])
      if (address.kind === 'local') pending.add(address.folder);
  }
  return tree;
}
