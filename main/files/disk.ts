import { readdir, stat } from 'node:fs/promises';
import { placeInside } from './confine';
import { readText } from './files';

export interface FolderEntry {
  readonly name: string;
  /** False for a link, wherever it leads. */
  readonly isFolder: boolean;
}

/** Where a source is read from: the files as they are, or as they were at a Git revision. */
export interface Disk {
  readonly kindAt: (path: string) => Promise<'folder' | 'file' | null>;
  /** Empty for a folder that cannot be listed, which so hides only itself. */
  readonly entriesOf: (folder: string) => Promise<readonly FolderEntry[]>;
  readonly readText: typeof readText;
  readonly placeInside: typeof placeInside;
}

export const realDisk: Disk = {
  kindAt: (path) =>
    stat(path).then(
      (stats) => (stats.isDirectory() ? 'folder' : 'file'),
      () => null,
    ),
  entriesOf: (folder) =>
    readdir(folder, { withFileTypes: true }).then(
      (entries) => entries.map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() })),
      () => [],
    ),
  readText,
  placeInside,
};
