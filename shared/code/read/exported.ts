import { getNodeValue } from 'jsonc-parser';
import { jsonTreeOf } from '../../evaluate/terraform/json-syntax';
import type { Source } from '../../modules/tree/tree';
import { modulesFolder } from '../../project/export-roots';
import type { ProjectFile } from '../../project/schema';
import { withoutDateEnding } from '../../schedule/extra-runs';
import { valueAt } from '../../support/json';
import { rememberingLast } from '../../support/remember';
import type { CodeSchedule } from '../code-schedule';
import { outermost, type CodeFiles, type Root } from '../resource-instance';

// How the code that an export wrote is told from the user's own.

/** Lists what the last export wrote, which is how a hand edit is told from an old export. */
export const manifestName = '.patchwindow-export.json';

/** An exported template takes each Automation start as a parameter, and goes on from there to a coming run. */
export function hasSuppliedStart({ language, path }: Root, files: CodeFiles): boolean {
  return language === 'arm' && files.read(path)?.includes('`patchwindow next` lists them') === true;
}

// Every block of an export asks for the same one.
const parseManifest = rememberingLast((text: string): unknown => {
  const tree = jsonTreeOf(text);
  return 'type' in tree && getNodeValue(tree);
});

/** The name of the project whose export wrote a file, followed by " as " and the format. */
function exportOf(file: string, source: Source): string | undefined {
  const names = file.split('/');
  // Several roots have one record, in a folder above them.
  for (let depth = names.length - 1; depth >= 0; depth--) {
    const text = source.files.get([...names.slice(0, depth), manifestName].join('/'));
    if (text === undefined) continue;
    const manifest = parseManifest(text);
    const path = names.slice(depth).join('/');
    // The user's own code may call an exported module.
    const isListed =
      !path.startsWith(`${modulesFolder}/`) && valueAt(manifest, ['files', path]) !== undefined;
    if (isListed) return String(valueAt(manifest, ['export']));
  }
  return undefined;
}

export const hasBanner = (text: string): boolean => text.trimStart().startsWith('# Written by Patchwindow');

export function isExportedFile(file: string, source: Source, projectName: string): boolean {
  return exportOf(file, source)?.startsWith(`${projectName} as `) === true;
}

/** Whether some project's export wrote it, and will write it again. */
export function isMarkedAsExport({ resource }: CodeSchedule, source: Source): boolean {
  const { file } = outermost(resource).placeOf([]);
  return exportOf(file, source) !== undefined || hasBanner(source.files.get(file) ?? '');
}

/** Whether it is only the export of a project, and so is shown as that project's schedule. */
export function isExportedCode(code: CodeSchedule, source: Source, project: ProjectFile): boolean {
  const { resource, schedule } = code;
  const { file } = outermost(resource).placeOf([]);
  if (isExportedFile(file, source, project.name)) return true;
  // The project may have been renamed since, or the manifest left out of the repository.
  const names = [schedule.name, withoutDateEnding(schedule.name)];
  return isMarkedAsExport(code, source) && project.schedules.some(({ name }) => names.includes(name));
}
