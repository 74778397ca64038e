import { folderOf } from '../../../support/paths';
import { once } from '../../../support/remember';
import { finish, mapInSteps, type Steps } from '../../../support/steps';
import type { CodeFiles, Root, RootInputs, Wants } from '../../resource-instance';
import type { Configuration } from './configuration';
import { Documents } from './documents';
import { RootEvaluation } from './evaluation';
import { Finder } from './finder';
import { ModuleInstance } from './instance';
import { Library } from './library';
import { readMachines } from './machines';
import { survey } from './survey';
import { RootVariables, varFilesOf } from './variables';

function readRoot(library: Library, top: Configuration, inputs: RootInputs, wants: Wants): Root {
  const evaluation = new RootEvaluation(library, top.folder, inputs);
  const varFiles = varFilesOf(evaluation);
  const reaching = survey(evaluation, top, wants);
  const finder = new Finder(wants, reaching, library.documents.files.skips);
  if (reaching.has(top)) {
    const variables = new RootVariables(evaluation, varFiles.used);
    finder.visit(new ModuleInstance(evaluation, top, (declaration) => variables.valueOf(declaration)), null);
  }
  return {
    path: top.folder,
    language: 'terraform',
    varFiles,
    takes: (name) => top.declared.has(`var.${name}`) || name === 'terraform.workspace',
    resources: finder.resources,
    problems: evaluation.problems,
    machines: once(() =>
      readMachines(
        new RootEvaluation(library, top.folder, inputs, library.machineAllowance),
        top,
        varFiles.used,
      ),
    ),
  };
}

/** Every folder that no other calls. `only` names one folder, or a Terraform file in it, to read instead. */
export function* terraformRootsInSteps(
  files: CodeFiles,
  inputsOf: (root: string) => RootInputs,
  wants: Wants,
  only?: string,
): Steps<Root[]> {
  const library = new Library(new Documents(files));
  const folder =
    only !== undefined && /\.tf(vars)?(\.json)?$/.test(only) && !library.has(only) ? folderOf(only) : only;
  if (folder === undefined) yield* mapInSteps(library.ownFolders(), (each) => library.at(each), [0, 0.5]);
  const tops = folder === undefined ? library.roots() : [library.at(folder) ?? []].flat();
  return yield* mapInSteps(tops, (top) => readRoot(library, top, inputsOf(top.folder), wants), [0.5, 0.9]);
}

export function readTerraformRoots(...given: Parameters<typeof terraformRootsInSteps>): Root[] {
  return finish(terraformRootsInSteps(...given));
}
