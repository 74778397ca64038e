import { resolve } from 'node:path';
import { filesOfProject } from '../files/overwrite';
import type { LoadedSource } from './source';

/** Where each file lies that a source reads: its code, inputs and data files, and its project file with all that names. */
export function filesReadBy({ folder, source, settings }: LoadedSource): string[] {
  const ofCode = [...source.files.keys(), ...(source.unreadable?.keys() ?? [])];
  return [
    ...ofCode.map((path) => resolve(folder, path)),
    ...(settings ? filesOfProject(settings.project.file, settings.path) : []),
  ];
}
