import { isExternal } from '../../../modules/tree/tree';
import { folderOf } from '../../../support/paths';
import { once } from '../../../support/remember';
import { mapInSteps, type Steps } from '../../../support/steps';
import type { Root, RootEnvironment } from '../../resource-instance';
import type { CodeFiles, Snapshot } from '../files';
import { emptyRoot, type RootJob } from '../root-job';
import type { Configuration } from './configuration';
import { topOf } from './documents';
import { RootEvaluation } from './evaluation';
import { Finder } from './finder';
import { ModuleInstance } from './instance';
import { configurationAt, Library, rootsAmong } from './library';
import { readMachines } from './machines';
import { survey } from './survey';
import { RootVariables, varFilesOf } from './variables';

const tofuUnread = 'Files that only OpenTofu reads are not read. Name it .tf to include it.';

export function readTerraformRoot(files: CodeFiles, at: RootEnvironment, job: RootJob): Root {
  const library = new Library(files, at.path);
  const top = library.at(at.path);
  if (!top)
    return emptyRoot(
      at,
      /\.tofu(\.json)?$/.test(at.path) ? [{ message: tofuUnread, place: topOf(at.path) }] : [],
    );
  const evaluation = new RootEvaluation(library, top.folder, at.inputs, job.allowance);
  const varFiles = varFilesOf(evaluation);
  const reaching = survey(evaluation, top, job.wants);
  const finder = new Finder(job.wants, reaching, job.skipped);
  const variables = reaching.has(top) ? new RootVariables(evaluation, varFiles) : undefined;
  if (variables)
    finder.visit(new ModuleInstance(evaluation, top, (declaration) => variables.valueOf(declaration)), null);
  return {
    ...emptyRoot(at, evaluation.problems),
    varFiles,
    consulted: [...(variables?.consulted ?? [])],
    takes: (name) => top.declared.has(`var.${name}`) || name === 'terraform.workspace',
    resources: finder.resources,
    machines: once(() =>
      readMachines(new RootEvaluation(library, top.folder, at.inputs, job.machineAllowance), top, varFiles),
    ),
  };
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
    return at(/\.tf(vars)?(\.json)?$/.test(only) && !code.has(only) ? folderOf(only) : only);
  const folders = ownFolders.filter((folder) => !passedOver.has(folder));
  return rootsAmong((yield* mapInSteps(folders, at, [0, 0.5])).flat());
}

/** Each stands as a root, so that a schedule in one is not passed over in silence. */
export function tofuFilesIn({ listing }: Snapshot, only: string | undefined): string[] {
  return listing.tofu.filter((path) => !isExternal(path) && (only ?? folderOf(path)) === folderOf(path));
}
