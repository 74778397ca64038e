import { getNodeValue } from 'jsonc-parser';
import { jsonTreeOf } from '../../evaluate/terraform/json-syntax';
import type { Source } from '../../modules/tree/tree';
import { modulesFolder } from '../../project/export-roots';
import type { ProjectFile } from '../../project/schema';
import { withoutDateEnding } from '../../schedule/extra-runs';
import { valueAt } from '../../support/json';
import { folderOf, joinPath } from '../../support/paths';
import { rememberingEach } from '../../support/remember';
import type { CodeSchedule } from '../code-schedule';
import { outermost, type ResourceInstance, type Root } from '../resource-instance';
import { FileMemo } from './file-memo';
import { snapshotOf, type CodeFiles } from './files';

// How the code that an export wrote is told from the user's own.

/** An exported template takes each Automation start as a parameter, and goes on from there to a coming run. */
export function hasSuppliedStart({ language, path }: Root, { files }: Source): boolean {
  return language === 'arm' && files.get(path)?.includes('`patchwindow next` lists them') === true;
}

/** The record of an export. */
export interface Manifest {
  /** The name of the project, followed by " as " and the format. */
  readonly export: string;
  /** By each path from the top of the source. */
  readonly hashes: ReadonlyMap<string, unknown>;
  /** The folder of the modules that it wrote. */
  readonly modules: string;
}

const manifests = new FileMemo<Manifest>();

function readManifest(path: string, files: CodeFiles): Manifest {
  const tree = jsonTreeOf(files.read(path) ?? '');
  const json: unknown = 'type' in tree && getNodeValue(tree);
  const folder = folderOf(path);
  const listed = Object.entries(valueAt(json, ['files']) ?? {});
  return {
    export: String(valueAt(json, ['export'])),
    hashes: new Map(listed.map(([file, hash]) => [joinPath(folder, file), hash])),
    modules: joinPath(folder, modulesFolder),
  };
}

export function manifestsIn(source: Source): Manifest[] {
  const snapshot = snapshotOf(source);
  return snapshot.listing.manifests.map((path) =>
    manifests.get(snapshot, path, (files) => readManifest(path, files)),
  );
}

/** The export that wrote each file. Its modules are left out, because the user's own code may call them. */
const exportsIn = rememberingEach((source: Source): ReadonlyMap<string, string> => {
  const innermostLast = manifestsIn(source).sort((a, b) => a.modules.length - b.modules.length);
  return new Map(
    innermostLast.flatMap(({ export: name, hashes, modules }) =>
      [...hashes.keys()].flatMap((path) => (path.startsWith(`${modules}/`) ? [] : [[path, name] as const])),
    ),
  );
});

const exportOf = (file: string, source: Source): string | undefined => exportsIn(source).get(file);

const fileOf = rememberingEach((resource: ResourceInstance) => outermost(resource).placeOf([]).file);

export const hasBanner = (text: string): boolean => text.trimStart().startsWith('# Written by Patchwindow');

export function isExportedFile(file: string, source: Source, projectName: string): boolean {
  return exportOf(file, source)?.startsWith(`${projectName} as `) === true;
}

/** Whether some project's export wrote it, and will write it again. */
export function isMarkedAsExport({ resource }: Pick<CodeSchedule, 'resource'>, source: Source): boolean {
  const file = fileOf(resource);
  return exportOf(file, source) !== undefined || hasBanner(source.files.get(file) ?? '');
}

/** Whether it is only the export of a project, and so is shown as that project's schedule. */
export function isExportedCode(code: CodeSchedule, source: Source, project: ProjectFile): boolean {
  const { resource, schedule } = code;
  const file = fileOf(resource);
  if (isExportedFile(file, source, project.name)) return true;
  // The project may have been renamed since, or the manifest left out of the repository.
  const names = [schedule.name, withoutDateEnding(schedule.name)];
  return isMarkedAsExport(code, source) && project.schedules.some(({ name }) => names.includes(name));
}
