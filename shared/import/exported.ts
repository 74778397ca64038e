import { parse } from 'jsonc-parser';
import type { Source } from '../module/tree';
import type { ProjectFile } from '../project/schema';
import { valueAt } from '../support/json';
import { folderOf, joinPath, lastPartOf } from '../support/paths';
import type { CodeSchedule } from './code-schedule';
import type { Files, Found, Root } from './found';

// How the code that an export wrote is told from the user's own.

/** Lists what the last export wrote, which is how a hand edit is told from an old export. */
export const manifestName = '.patchwindow-export.json';

/** An exported template takes each Automation start as a parameter, for whoever deploys it to give. */
export function hasSuppliedStart({ language, path }: Root, files: Files): boolean {
  return language === 'arm' && files.read(path)?.includes('`patchwindow next` lists them') === true;
}

const outermost = (found: Found): Found => (found.parent ? outermost(found.parent) : found);

/** Whether it is only the export of a project, and so is shown as that project's schedule. */
export function isExportedCode(
  { found, schedule }: CodeSchedule,
  source: Source,
  project: ProjectFile,
): boolean {
  const { file } = outermost(found).placeOf([]);
  const text = source.files.get(joinPath(folderOf(file), manifestName)) ?? '';
  const manifest: unknown = parse(text.trimStart());
  const isListed = valueAt(manifest, ['files', lastPartOf(file)]) !== undefined;
  if (isListed && String(valueAt(manifest, ['export'])).startsWith(`${project.name} as `)) return true;
  // The project may have been renamed since, or the manifest left out of the repository.
  const hasBanner = source.files.get(file)?.trimStart().startsWith('# Written by Patchwindow') === true;
  return (isListed || hasBanner) && project.schedules.some(({ name }) => name === schedule.name);
}
