import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import {
  noCodeSchedules,
  problemsOf,
  withoutExportOf,
  type CodeSchedules,
} from '../../shared/code/code-schedules';
import { codeLimits } from '../../shared/code/read/allowance';
import { looksLikeArm } from '../../shared/code/read/arm/roots';
import { rememberedInputs } from '../../shared/code/read/remembered';
import { withProject } from '../../shared/code/read/with-project';
import type { ReadProblem, RootInputs } from '../../shared/code/resource-instance';
import { isCode, type Source as CodeSource } from '../../shared/modules/tree/tree';
import { programmeOf, type Programme } from '../../shared/programme/programme';
import { projectFileName } from '../../shared/project/schema';
import { unique } from '../../shared/support/collections';
import { pastLimit } from '../../shared/support/limit';
import { UserError } from '../../shared/support/user-error';
import { parseHcl } from '../../shared/syntax/hcl/parse';
import { parseTemplateText } from '../../shared/syntax/json/template-text';
import { foldersUpToTop, reachOf } from '../files/allowed-folders';
import { withForwardSlashes } from '../files/confine';
import { realDisk, type Disk } from '../files/disk';
import { readInto } from '../files/module-source';
import { readCodeInFull } from '../files/wanted-files';
import { inputsFrom, locateVarFile, undeclared } from './inputs';
import type { SourceOptions } from './options';
import { loadProject, readNamed, type LoadedProject } from './project-source';
import { pathFrom, readSource } from './read-source';
import { printError } from './terminal';

export class EmptySource extends UserError {}

export type { LoadedProject };

export interface LoadedSource {
  /** SOURCE as it was given. */
  readonly argument: string;
  /** The folder that the source's paths start from. It may lie above SOURCE. */
  readonly folder: string;
  /** The folder of SOURCE, from there. */
  readonly base: string;
  readonly source: CodeSource;
  readonly inputsOf: (root: string) => RootInputs;
  readonly only?: string;
  /** Without the export of a project in `projects`. */
  readonly inCode: CodeSchedules;
  readonly projects: readonly LoadedProject[];
  /** The project file that gives the rings and freezes. It may lie above SOURCE, and is then not in `projects`. */
  readonly settings: LoadedProject | undefined;
}

/** A path of the source for messages: from the working folder, unless SOURCE was given in full. */
export function shownPath(folder: string, path: string, argument: string): string {
  const place = resolve(folder, path);
  return isAbsolute(argument) ? withForwardSlashes(place) : pathFrom('.', place);
}

async function kindOf(
  argument: string,
  disk: Disk,
  allowed?: readonly string[],
): Promise<'folder' | 'module' | 'template' | 'project'> {
  if ((await disk.kindAt(argument)) === 'folder') return 'folder';
  const text = await readNamed(argument, disk, allowed);
  if (isCode(argument)) return 'module';
  if (/\.tfvars(\.json)?$/.test(argument))
    throw new UserError(`${argument} holds only inputs. Give the folder of its module, with --var-file.`);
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
  if (/\.(tf|tfvars)$/.test(path)) return parseHcl(text, path).problems.length > 0;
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
  return {
    argument,
    folder,
    base: '.',
    source: { name: basename(folder), files: new Map() },
    inputsOf: () => ({ varFiles: [], values: {} }),
    inCode: noCodeSchedules,
    projects: [settings],
    settings,
  };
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

  const { folder, source, locate } = await readSource(place, varFiles, disk, reachOf(place, options.allow));
  const base = pathFrom(folder, place);
  const only = { folder: undefined, module: base, template: pathFrom(folder, argument) }[kind];
  if (options.bicep) {
    const { buildBicepFiles } = await import('../bicep/build-all');
    await buildBicepFiles(folder, source, only);
  }
  const file = settings?.project.file;
  const inputsOf = inputsFrom(
    file && home ? rememberedInputs(file.roots, pathFrom(folder, home)) : new Map(),
    {
      varFiles: varFiles.map((path) => pathFrom(folder, path)),
      values: options.var ?? {},
      filesBefore: options.filesBefore,
    },
    source,
    kind === 'folder' ? base : undefined,
  );

  const fetch = (paths: readonly string[]): Promise<void> => readInto(source, paths, locate, disk);
  const refuse = (cause: string): never => {
    throw new UserError(`${argument}: ${cause}`);
  };
  const projectName = isInSource ? file?.name : undefined;
  let inCode = await readCodeInFull(source, fetch, inputsOf, only, projectName, refuse);
  if (inCode.schedules.length > codeLimits.schedules) refuse(pastLimit(codeLimits.schedules, 'schedules'));
  if (file && isInSource) inCode = withoutExportOf(file, inCode, source);
  inCode = withProject(file ?? null, { ...inCode, home: pathFrom(folder, home ?? place) });
  const projects = settings && isInSource ? [settings] : [];
  const loaded = { argument, folder, base, source, inputsOf, only, inCode, projects, settings };
  if (!options.mayBeEmpty) refuseIfEmpty(loaded);
  for (const name of undeclared(Object.keys(options.var ?? {}), inCode.roots))
    printError(`--var ${name} is not used: ${argument} has no variable or parameter of that name.`);
  return loaded;
}

export function programmeIn({ folder, base, settings, projects, inCode }: LoadedSource): Programme {
  const own = projects.flatMap(({ project }) => project.schedules);
  const programme = programmeOf(basename(resolve(folder, base)), settings?.project ?? null, inCode, own);
  return { ...programme, isPartial: settings !== undefined && projects.length === 0 };
}

/** Without one of these, the runs that are listed may be those of the defaults, which nobody deploys. */
export function unreadInputs({ inCode, inputsOf }: LoadedSource): ReadProblem[] {
  const files = unique(inCode.schedules.map(({ root }) => root))
    .filter(({ path }) => inputsOf(path).varFiles.length === 0)
    .flatMap(({ varFiles }) => varFiles.offered);
  return unique(files).map((file) => ({
    message: 'These inputs were not read. Choose them with --var-file.',
    place: { file, line: 1, column: 1 },
  }));
}

/** A line for whatever may hide a schedule, or give it other dates than those deployed. */
export function readingWarnings(loaded: LoadedSource): string[] {
  return [...problemsOf(loaded.inCode), ...unreadInputs(loaded)].map(
    ({ message, place }) =>
      `${shownPath(loaded.folder, place.file, loaded.argument)}:${place.line}: ${message}`,
  );
}
