import { type Datum } from '../../../evaluate/datum';
import { itemOf } from '../../../evaluate/terraform/access';
import { stringValue } from '../../../evaluate/terraform/value';
import { type Value } from '../../../evaluate/terraform/value-model';
import { isCode } from '../../../modules/tree/file-names';
import { type JsonKey, type JsonPath } from '../../../support/json';
import { folderOf } from '../../../support/paths';
import { once } from '../../../support/remember';
import { mapInSteps, type Steps } from '../../../support/steps';
import type { Root, RootEnvironment } from '../../resource-instance';
import type { Allowance } from '../allowance';
import { isVarFile, type CodeFiles, type Snapshot } from '../files';
import { emptyRoot, type RootJob } from '../root-job';
import type { Configuration } from './configuration';
import { topOf } from './documents';
import { orUnknown, RootEvaluation } from './evaluation';
import { Finder } from './finder';
import { ModuleInstance } from './instance';
import { configurationAt, Library, rootsAmong } from './library';
import { readMachines } from './machines';
import { stateOf } from './referents';
import { survey } from './survey';
import { datumOf } from './unknowns';
import { RootVariables, varFilesOf } from './variables';

/** A root module, ready to be worked out. */
export interface Launch {
  readonly evaluation: RootEvaluation;
  readonly top: Configuration;
  readonly varFiles: readonly string[];
  readonly variables: () => RootVariables;
}

/** `again` gives the same root with other limits, and with problems of its own. */
export function readLaunched(
  launch: Launch,
  at: RootEnvironment,
  job: RootJob,
  again: (allowance: Allowance) => Launch,
): Root {
  const { evaluation, top, varFiles } = launch;
  const reaching = survey(evaluation, top, job.wants);
  const finder = new Finder(job.wants, reaching, job.skipped);
  const variables = reaching.has(top) ? launch.variables() : undefined;
  const module =
    variables && new ModuleInstance(evaluation, top, (declaration) => variables.valueOf(declaration));
  if (module) finder.visit(module, null);
  const outputAt = ([name, ...inside]: JsonPath): Datum => {
    const value = module?.output(String(name));
    const step = (outer: Value, key: JsonKey): Value => itemOf(outer, stringValue(String(key)));
    return value?.site
      ? datumOf(
          orUnknown(value.site, () => inside.reduce(step, value)),
          topOf(at.path),
        )
      : null;
  };
  return {
    ...emptyRoot(at, evaluation.problems),
    varFiles,
    consulted: [...(variables?.consulted ?? [])],
    takes: (name) => top.declared.has(`var.${name}`) || name === 'terraform.workspace',
    resources: finder.resources,
    state: { location: stateOf(top), outputAt },
    machines: once(() => readMachines(again(job.machineAllowance))),
  };
}

export function readTerraformRoot(files: CodeFiles, at: RootEnvironment, job: RootJob): Root {
  const library = new Library(files, at.path);
  const top = library.at(at.path);
  if (!top) return emptyRoot(at);
  const launch = (allowance: Allowance): Launch => {
    const evaluation = new RootEvaluation(library, top.folder, at.inputs, allowance);
    const varFiles = varFilesOf(evaluation);
    return { evaluation, top, varFiles, variables: () => new RootVariables(evaluation, varFiles) };
  };
  return readLaunched(launch(job.allowance), at, job, launch);
}

/** Every folder that no other calls. `only` names one folder, or a Terraform file in it, to take instead. */
export function* terraformRootsIn(
  snapshot: Snapshot,
  only: string | undefined,
  passedOver: ReadonlySet<string>,
): Steps<Configuration[]> {
  const { code, ownFolders } = snapshot.listing;
  const at = (folder: string): Configuration[] => [configurationAt(snapshot, folder) ?? []].flat();
  if (only !== undefined)
    return at((isCode(only) || isVarFile(only)) && !code.has(only) ? folderOf(only) : only);
  const folders = ownFolders.filter((folder) => !passedOver.has(folder));
  return rootsAmong((yield* mapInSteps(folders, at, [0, 0.5])).flat());
}
