import posix from 'path-browserify';

// Paths from the top of the open folder, with forward slashes. The top itself is ".".

export const folderOf = (path: string): string => posix.dirname(path);
export const lastPartOf = (path: string): string => posix.basename(path);

export function joinPath(...parts: readonly string[]): string {
  return posix.join(...parts.map((part) => part.replaceAll('\\', '/'))).replace(/(.)\/$/, '$1');
}

/** The way from a folder to a path, starting with ./ or ../ as a module source must. */
export function routeBetween(folder: string, path: string): string {
  const route = posix.relative(`/${folder}`, `/${path}`);
  return /^\.\.(\/|$)/.test(route) ? route : `./${route}`;
}
