import { child, textAt } from '../../../evaluate/arm/value';
import { once } from '../../../support/remember';
import { LimitReached } from '../../../syntax/budget';
import { wantsMachines } from '../../dialects/machines';
import type { ReadProblem, Root, RootEnvironment, Wants } from '../../resource-instance';
import type { Allowance } from '../allowance';
import { FileMemo } from '../file-memo';
import type { CodeFiles, Snapshot } from '../files';
import { emptyRoot, type RootJob } from '../root-job';
import { fileDocument, openDocument, readOnly, type JsonDocument, type Opened } from './document';
import { isBicep, isCandidate, kindOf, lineOfWanted, type Kind } from './file-kinds';
import { hasParameterFileName, rootArguments } from './parameter-files';
import { TemplateReader } from './resources';
import { savedResources } from './saved';

export { looksLikeArm } from './file-kinds';

const startOf = (file: string): ReadProblem['place'] => ({ file, line: 1, column: 1 });

function documentOf(path: string, text: string): JsonDocument {
  const document = fileDocument(path, text);
  const reason = 'This is built from Bicep. Make the change in the Bicep file.';
  // The lines of the built JSON are not those of the file.
  if (isBicep(path)) return readOnly({ ...document, placeAt: () => startOf(path) }, reason);
  const opened = openDocument(document);
  return 'value' in opened && textAt(opened.value, 'metadata', '_generator', 'name') === 'bicep'
    ? readOnly(document, reason)
    : document;
}

const kinds = new FileMemo<Kind | undefined>();

export function kindAt(from: Snapshot | CodeFiles, path: string): Kind | undefined {
  return kinds.get(from, path, (files) => {
    const text = isCandidate(path) ? files.read(path) : undefined;
    if (text !== undefined) return kindOf(path, text);
    return files.problemWith(path) !== undefined && hasParameterFileName(path) ? 'parameters' : undefined;
  });
}

const opened = new FileMemo<Opened>();
const bicepParametersUnread =
  'A .bicepparam file is not read. Turn it into JSON with `bicep build-params`, and choose that.';

export function openAt(from: Snapshot | CodeFiles, path: string): Opened {
  return opened.get(from, path, (files) => {
    const lost = (message: string): Opened => ({ problem: { message, place: startOf(path) } });
    if (/\.bicepparam$/i.test(path)) return lost(bicepParametersUnread);
    const text = files.read(path);
    if (text !== undefined) return openDocument(documentOf(path, text));
    return lost(files.problemWith(path) ?? `${path} was not found in the folder.`);
  });
}

function readSaved(file: Opened, at: RootEnvironment, wants: Wants, namesWanted: boolean): Root | undefined {
  if ('problem' in file) return namesWanted ? emptyRoot(at, [file.problem]) : undefined;
  try {
    const resources = savedResources(file.value, wants);
    return resources.length > 0 ? { ...emptyRoot(at), resources } : undefined;
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    return emptyRoot(at, [{ message: `This file was not read. ${error.message}`, place: startOf(at.path) }]);
  }
}

function readTemplate(files: CodeFiles, at: RootEnvironment, job: RootJob): Root | undefined {
  const { path, inputs } = at;
  const template = openAt(files, path);
  if ('problem' in template) return emptyRoot(at, [template.problem]);
  // A template spec or a policy only holds a template.
  if (!child(template.value, 'resources') && !child(template.value, '$schema'))
    return readSaved(template, at, job.wants, false);
  const parameterFiles = inputs.varFiles.map((file) => openAt(files, file));
  const readFor = (wants: Wants, allowance: Allowance): TemplateReader => {
    const reader = new TemplateReader(
      wants,
      (link) =>
        kindAt(files, link) === 'template' || files.problemWith(link) ? openAt(files, link) : undefined,
      allowance,
    );
    reader.read(reader.templates.deploy(template.value, rootArguments(parameterFiles, inputs), [path]), null);
    return reader;
  };
  const { resources, problems, linked } = readFor(job.wants, job.allowance);
  const unread = parameterFiles.flatMap((file) => ('problem' in file ? [file.problem] : []));
  return {
    ...emptyRoot(at, [...unread, ...problems]),
    resources,
    linked,
    varFiles: inputs.varFiles,
    consulted: inputs.varFiles,
    takes: (name) => child(template.value, 'parameters', name) !== undefined,
    machines: once(() => ({
      resources: readFor(wantsMachines, job.machineAllowance).resources,
      limit: job.machineAllowance.end,
    })),
  };
}

/** A template, or a file saved from Azure. Undefined if the file is neither, or holds nothing that is wanted. */
export function readArmRoot(files: CodeFiles, at: RootEnvironment, job: RootJob): Root | undefined {
  const { path } = at;
  const kind = kindAt(files, path);
  if (kind === 'template') return readTemplate(files, at, job);
  const unreadable = kind ? undefined : files.problemWith(path);
  if (unreadable) return emptyRoot(at, [{ message: unreadable, place: startOf(path) }]);
  if (kind !== 'bicep' && kind !== 'saved') return undefined;
  const line = lineOfWanted(files.read(path) ?? '', job.wants);
  if (kind === 'saved') return readSaved(openAt(files, path), at, job.wants, line !== undefined);
  const message = 'This Bicep file was not read. Pass --bicep to build it with the Bicep command line.';
  return line ? emptyRoot(at, [{ message, place: { file: path, line, column: 1 } }]) : undefined;
}
