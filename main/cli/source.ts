import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { JsonSource } from '../../shared/project/json-source';
import { parseProject } from '../../shared/project/parse';
import { readProject, type Project } from '../../shared/project/read/project';
import { projectFileName } from '../../shared/project/schema';
import { UserError } from '../../shared/support/user-error';
import { readText } from '../workspace/files';

export interface Source {
  readonly path: string;
  readonly json: JsonSource;
  readonly project: Project;
}

/** A project file, or the one in a folder. */
export async function loadSource(argument: string): Promise<Source> {
  const isFolder = (await stat(argument).catch(() => null))?.isDirectory();
  const path = isFolder ? join(argument, projectFileName) : argument;
  if (/\.(tf|tfvars|bicep)(\.json)?$/i.test(path))
    throw new UserError(`${path} is not a project file. Give a ${projectFileName}.`);
  const text = await readText(path, path);
  if (text === null) throw new UserError(`Cannot read ${path}: there is no such file.`);
  const { file, source } = parseProject(text, path);
  return { path, json: source, project: readProject(file) };
}
