import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { environmentsNamed, readingsOf, type CodeSchedule } from '../../shared/code/code-schedule';
import { problemsOf } from '../../shared/code/code-schedules';
import { looksLikeArm } from '../../shared/code/read/arm/roots';
import { unitFileName } from '../../shared/code/read/files';
import { unseenIn } from '../../shared/code/unread';
import { isCode } from '../../shared/modules/tree/file-names';
import { type Source as CodeSource } from '../../shared/modules/tree/tree';
import { projectFileName } from '../../shared/project/schema';
import { UserError } from '../../shared/support/user-error';
import { parseHcl } from '../../shared/syntax/hcl/parse';
import { parseTemplateText } from '../../shared/syntax/json/template-text';
import type { Contents } from '../../shared/workspace/contents';
import { TooMuchCode } from '../../shared/workspace/load';
import { projectAlone, type Workspace } from '../../shared/workspace/workspace';
import { foldersUpToTop, reachOf } from '../files/allowed-folders';
import { withForwardSlashes } from '../files/confine';
import { realDisk, type Disk } from '../files/disk';
import { readInto } from '../files/module-source';
import { loadInFull } from '../files/wanted-files';
import { locateVarFile, undeclared } from './inputs';
import type { SourceOptions } from './options';
import { loadProject, readNamed, type LoadedProject } from './project-source';
import { pathFrom, readSource } from './read-source';
import { printError } from './terminal';

export class EmptySource extends UserError {}

export type { LoadedProject };

/** A workspace, with where it lies on disk. */
export interface LoadedSource extends Workspace {
  /** SOURCE as it was given. */
  readonly argument: string;
  /** The folder that the source's paths start from. It may lie above SOURCE. */
  readonly folder: string;
  /** The folder of SOURCE, from there. */
  readonly base: string;
  readonly projects: readonly LoadedProject[];
  /** The project file that gives the rings and freezes. It may lie above SOURCE, and is then not in `projects`. */
  readonly settings: LoadedProject | undefined;
}

/** A path of the source for messages: from the working folder, unless SOURCE was given in full. */
export function shownPath(folder: string, path: string, argument: string): string {
  const place = resolve(folder, path);
  return isAbsolute(argument) ? withForwardSlashes(place) : pathFrom('.', place);
}

/** The environments that tell a schedule from others. One that goes by its file has the path from SOURCE. */
export function environmentsShown({ base }: LoadedSource, code: CodeSchedule): string[] {
  const files = readingsOf(code).flatMap(({ root }) => root.inputs.varFiles);
  return environmentsNamed(code).map((name) => (files.includes(name) ? pathFrom(base, name) : name));
}

async function kindOf(
  argument: string,
  disk: Disk,
  allowed?: readonly string[],
): Promise<'folder' | 'module' | 'template' | 'project'> {
  if ((await disk.kindAt(argument)) === 'folder') return 'folder';
  const text = await readNamed(argument, disk, allowed);
  if (isCode(argument) || basename(argument) === unitFileName) return 'module';
  if (/\.tfvars(\.json)?$/.test(argument))
    throw new UserError(`${argument} holds only inputs. Give the folder of its module, with --var-file.`);
  if (/\.bicepparam$/i.test(argument))
    throw new UserError(`${argument} holds only inputs. Give its Bicep file or its folder, with --var-file.`);
  const isProject = basename(argument) === projectFileName || text.includes('"formatVersion"');
  return /\.bicep$/i.test(argument) || (!isProject && looksLikeArm(text)) ? 'template' : 'project';
}

/** The project file in a folder, or else the nearest above it in its repository. */
async function projectFolderFor(base: string, disk: Disk): Promise<string | undefined> {
  for (const folder of foldersUpToTop(base))
    if (await disk.kindAt(join(folder, projectFileName))) return folder;
  return undefined;
}

function isBroken(path: string, { files, unreadable }: CodeSource): boolean {
  const text = files.get(path);
  if (text === undefined) return unreadable?.has(path) === true;
  if (/\.(tf|tofu|tfvars|hcl)$/.test(path)) return parseHcl(text, path).problems.length > 0;
  return /\.json$/i.test(path) && parseTemplateText(text).problem !== undefined;
}

/** An answer of "no schedules" would be wrong if the files that hold them could not be read. */
function refuseIfEmpty({ argument, folder, source, inCode, projects }: LoadedSource): void {
  if (projects.length > 0 || inCode.schedules.length > 0) return;
  if (inCode.roots.length === 0)
    throw new EmptySource(`${argument} holds no ${projectFileName}, Terraform code or ARM template.`);
  const broken = problemsOf(inCode).filter(({ place }) => isBroken(place.file, source));
  if (broken.length === 0) return;
  const lines = broken.map(
    ({ message, place }) => `${shownPath(folder, place.file, argument)}:${place.line}: ${message}`,
  );
  throw new UserError(lines.join('\n'));
}

async function loadProjectAlone(
  argument: string,
  disk: Disk,
  allowed?: readonly string[],
): Promise<LoadedSource> {
  const folder = resolve(dirname(argument));
  const settings = await loadProject(argument, disk, allowed);
  const { file } = settings.project;
  const workspace = projectAlone({ name: basename(folder), file });
  return { ...workspace, argument, folder, base: '.', projects: [settings], settings };
}

/** Any SOURCE: a project file, a Terraform or ARM file, or a folder. */
export async function loadSource(
  argument: string,
  options: SourceOptions,
  disk: Disk = realDisk,
): Promise<LoadedSource> {
  const kind = await kindOf(argument, disk, options.allow);
  if (kind === 'project') return loadProjectAlone(argument, disk, options.allow);
  const place = resolve(kind === 'folder' ? argument : dirname(argument));
  const home = await projectFolderFor(place, disk);
  const isInSource = kind === 'folder' && home === place;
  const settings =
    home === undefined ? undefined : await loadProject(isInSource ? argument : home, disk, options.allow);
  const varFiles = await Promise.all((options.varFile ?? []).map((path) => locateVarFile(path, place)));

  const file = settings?.project.file ?? null;
  const saved = isInSource ? file : null;
  const reach = reachOf(place, options.allow);
  const { folder, source, locate, untouched } = await readSource(place, varFiles, disk, reach, saved?.name);
  const base = pathFrom(folder, place);
  const only = { folder: undefined, module: base, template: pathFrom(folder, argument) }[kind];
  const inputs = {
    varFiles: varFiles.map((path) => pathFrom(folder, path)),
    values: options.var ?? {},
    filesBefore: options.filesBefore,
  };
  const isPartial = file !== null && !isInSource;
  const contents: Contents = {
    name: basename(place),
    source,
    file,
    saved,
    machines: null,
    selection: { home: pathFrom(folder, home ?? place), base, only, isPartial, inputs, untouched },
  };
  const loadAll = (given: Contents): Promise<Workspace> =>
    loadInFull(given, (into, paths) => readInto(into, paths, locate, disk)).catch((error: unknown) => {
      throw error instanceof TooMuchCode ? new UserError(`${argument}: ${error.message}`) : error;
    });
  let workspace = await loadAll(contents);
  if (options.bicep) {
    const { buildBicepFiles } = await import('../bicep/build-all');
    const built = await buildBicepFiles(folder, workspace.contents.source, only, disk === realDisk);
    workspace = await loadAll({ ...workspace.contents, built });
  }
  const projects = settings && isInSource ? [settings] : [];
  const loaded = { ...workspace, argument, folder, base, projects, settings };
  if (!options.mayBeEmpty) refuseIfEmpty(loaded);
  for (const name of undeclared(Object.keys(options.var ?? {}), loaded.inCode.roots))
    printError(`--var ${name} is not used: ${argument} has no variable or parameter of that name.`);
  return loaded;
}

/** A line for whatever may hide a schedule. */
export function readingWarnings(loaded: LoadedSource, withUnseen = true): string[] {
  return [...problemsOf(loaded.inCode), ...(withUnseen ? unseenIn(loaded.inCode.roots) : [])].map(
    ({ message, place }) =>
      `${shownPath(loaded.folder, place.file, loaded.argument)}:${place.line}: ${message}`,
  );
}
