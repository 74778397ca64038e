import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The folder, and each one above it. */
export function foldersAround(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersAround(dirname(folder))];
}

/** The top of the folder's Git repository, found without Git. In a worktree or submodule, `.git` is a file. */
export function repositoryOf(folder: string): string | undefined {
  return foldersAround(folder).find((each) => existsSync(join(each, '.git')));
}
