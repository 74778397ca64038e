import type { TemplateArguments } from '../../../evaluate/arm/template-scope';
import { child, textAt } from '../../../evaluate/arm/value';
import { lastPartOf } from '../../../support/paths';
import { once } from '../../../support/remember';
import { sameIgnoringCase } from '../../../support/spelling';
import { LimitReached } from '../../../syntax/budget';
import { wantsMachines } from '../../dialects/machines';
import type { DeploymentLevel, ReadProblem, Root, RootEnvironment, Wants } from '../../resource-instance';
import type { Allowance } from '../allowance';
import { notBuilt } from '../bicep/build';
import { openModule } from '../bicep/deployment';
import { bicepAt, buildOf, filesBehind } from '../bicep/files';
import { openParameters } from '../bicep/parameter-file';
import { BicepResources } from '../bicep/resources';
import { firstWantedIn } from '../bicep/roots';
import { unseenCallsIn } from '../bicep/unseen';
import type { CodeFiles } from '../files';
import { emptyRoot, type RootJob } from '../root-job';
import type { Opened } from './document';
import { isBicepCode, isBicepParameters, lineOfWanted } from './file-kinds';
import { isBuiltFromBicep, kindAt, openAt, startOf } from './open';
import { rootArguments } from './parameter-files';
import { TemplateReader } from './resources';
import { savedResources } from './saved';

export { looksLikeArm } from './file-kinds';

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

type Reading = (reader: TemplateReader, args: TemplateArguments, wants: Wants) => void;

function parameterFileAt(files: CodeFiles, path: string): Opened {
  return isBicepParameters(path) && !buildOf(files, path) && files.read(path) !== undefined
    ? { problem: { message: notBuilt, place: startOf(path) } }
    : openParameters(files, path);
}

function levelOf(scope: string): DeploymentLevel {
  if (/(managementGroup|tenant)($|DeploymentTemplate)/i.test(scope)) return 'above';
  return /subscription($|DeploymentTemplate)/i.test(scope) ? 'subscription' : 'group';
}

/** A template in either language, with its parameter files. `scope` is its `$schema` or its `targetScope`. */
function deployedRoot(
  files: CodeFiles,
  at: RootEnvironment,
  job: RootJob,
  scope: string,
  read: Reading,
): Root {
  const { path, inputs } = at;
  const parameterFiles = inputs.varFiles.map((file) => parameterFileAt(files, file));
  const readFor = (wants: Wants, allowance: Allowance): TemplateReader => {
    const reader = new TemplateReader(
      wants,
      (link) =>
        kindAt(files, link) === 'template' || files.problemWith(link) ? openAt(files, link) : undefined,
      allowance,
      levelOf(scope),
    );
    read(reader, rootArguments(parameterFiles, inputs), wants);
    return reader;
  };
  const { resources, problems, linked } = readFor(job.wants, job.allowance);
  const unread = parameterFiles.flatMap((file) => ('problem' in file ? [file.problem] : []));
  const errors = [path, ...inputs.varFiles]
    .filter(isBicepCode)
    .flatMap((file) => buildOf(files, file)?.errors ?? []);
  // A template that turns out to deploy nothing that is wanted cannot hide any of it.
  const isRelevant =
    !isBicepCode(path) || firstWantedIn(files, path, job.wants) !== undefined || resources.length > 0;
  const all = new Map(
    [...unread, ...errors].map((each): [string, ReadProblem] => [JSON.stringify(each), each]),
  );
  return {
    ...emptyRoot(at, [...(isRelevant ? all.values() : []), ...problems]),
    resources,
    linked,
    varFiles: inputs.varFiles,
    consulted: inputs.varFiles,
    machines: once(() => ({
      resources: readFor(wantsMachines, job.machineAllowance).resources,
      limit: job.machineAllowance.end,
    })),
  };
}

function readTemplate(files: CodeFiles, at: RootEnvironment, job: RootJob): Root | undefined {
  const { path } = at;
  const template = openAt(files, path);
  if ('problem' in template) return emptyRoot(at, [template.problem]);
  // A template spec or a policy only holds a template.
  if (!child(template.value, 'resources') && !child(template.value, '$schema'))
    return readSaved(template, at, job.wants, false);
  const read: Reading = (reader, args) =>
    reader.read(reader.templates.deploy(template.value, args, [path]), null);
  return {
    ...deployedRoot(files, at, job, textAt(template.value, '$schema') ?? '', read),
    takes: (name) => child(template.value, 'parameters', name) !== undefined,
  };
}

/** The templates among the files behind a root, and those that were built from the others. They are no roots. */
function templatesOf(files: CodeFiles, behind: readonly string[]): string[] {
  const isTemplate = (path: string): boolean => kindAt(files, path) === 'template';
  const beside = behind.map((path) => path.replace(/\.bicep$/i, '.json')).filter(isTemplate);
  return beside.filter((path) => behind.includes(path) || isBuiltFromBicep(openAt(files, path)));
}

/** A `.bicep` file, or a parameter file for a module in a registry. */
function readBicep(files: CodeFiles, at: RootEnvironment, job: RootJob): Root | undefined {
  const { path } = at;
  const file = bicepAt(files, path)?.file;
  const behind = filesBehind(files, path);
  // Asking for them has the host fetch those that are not at hand.
  for (const each of behind) files.read(each);
  const build = buildOf(files, path);
  const unseen = unseenCallsIn(files, path, build?.modules).filter(({ kind, type }) => job.wants(kind, type));
  if (!file || !build) {
    const place = firstWantedIn(files, path, job.wants);
    if (place) return emptyRoot(at, [{ message: notBuilt, place }]);
    return unseen.length > 0 ? { ...emptyRoot(at), resources: unseen } : undefined;
  }
  const read: Reading = (reader, args, wants) => {
    const reading = { files, reader, restored: build.modules };
    const call = {
      caller: file,
      source: file.using ?? lastPartOf(path),
      place: startOf(path),
      args,
      target: {},
      chain: [],
    };
    new BicepResources(reading, wants).read(openModule(reading, call), null);
  };
  const root = deployedRoot(files, at, job, file.targetScope ?? '', read);
  return {
    ...root,
    resources: [...root.resources, ...unseen],
    linked: new Set([...(root.linked ?? []), ...templatesOf(files, behind)]),
    takes: (name) =>
      file.declarations.some((each) => each.kind === 'param' && sameIgnoringCase(each.name, name)),
  };
}

/** A template, or a file saved from Azure. Undefined if the file is neither, or holds nothing that is wanted. */
export function readArmRoot(files: CodeFiles, at: RootEnvironment, job: RootJob): Root | undefined {
  const { path } = at;
  const kind = kindAt(files, path);
  if (kind === 'template') return readTemplate(files, at, job);
  const unreadable = kind ? undefined : files.problemWith(path);
  if (unreadable) return emptyRoot(at, [{ message: unreadable, place: startOf(path) }]);
  if (isBicepCode(path)) return readBicep(files, at, job);
  if (kind !== 'saved') return undefined;
  return readSaved(
    openAt(files, path),
    at,
    job.wants,
    lineOfWanted(files.read(path) ?? '', job.wants) !== undefined,
  );
}
