import { dirname, join, resolve } from 'node:path';
import { parseProject } from '../../shared/project/parse';
import { readProject, type Project } from '../../shared/project/read/project';
import { projectFileName } from '../../shared/project/schema';
import { UserError } from '../../shared/support/user-error';
import type { JsonSource } from '../../shared/syntax/json/source';
import { locatorIn, reachOf } from '../files/allowed-folders';
import { realDisk, type Disk } from '../files/disk';
import { existing } from '../files/files';

export interface LoadedProject {
  readonly path: string;
  readonly json: JsonSource;
  readonly project: Project;
}

/** Even a file that the user names may be a link that came with the repository. */
export async function readNamed(path: string, disk: Disk, allowed?: readonly string[]): Promise<string> {
  const place = await locatorIn(reachOf(resolve(dirname(path)), allowed), '.', disk)(path);
  return existing(await disk.readText(place, path), path);
}

/** A project file, or the one in a folder. */
export async function loadProject(
  argument: string,
  disk: Disk = realDisk,
  allowed?: readonly string[],
): Promise<LoadedProject> {
  const isFolder = (await disk.kindAt(argument)) === 'folder';
  const path = isFolder ? join(argument, projectFileName) : argument;
  if (/\.(tf|tofu|tfvars|hcl|bicep)(\.json)?$/i.test(path))
    throw new UserError(`${path} is not a project file. Give a ${projectFileName}.`);
  const { file, source } = parseProject(await readNamed(path, disk, allowed), path);
  return { path, json: source, project: readProject(file) };
}
