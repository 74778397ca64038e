import type { UnknownCause } from '../../../evaluate/datum';
import { asString } from '../../../evaluate/terraform/convert';
import { fail, NotKnown } from '../../../evaluate/terraform/failure';
import { encodedAsJson } from '../../../evaluate/terraform/functions/json';
import { stringType } from '../../../evaluate/terraform/type';
import { objectValue, stringList, stringValue } from '../../../evaluate/terraform/value';
import type { ExpressionSite, Value } from '../../../evaluate/terraform/value-model';
import { folderOf, joinPath, routeBetween } from '../../../support/paths';
import { unitFileName, type CodeFiles } from '../files';
import { howToReach } from '../terraform/documents';
import { absolutePath, resolved } from '../terraform/outside';
import { argumentsIn } from '../terraform/section';
import { gapAt } from '../terraform/unknowns';
import type { TerragruntConfig } from './config';

/** `--var env.NAME=…` stands in for the environment variable. */
export const environmentPrefix = 'env.';

const foldersAbove = (folder: string): string[] =>
  folder === '.' ? [] : [folderOf(folder), ...foldersAbove(folderOf(folder))];

const route = (from: string, to: string): Value => stringValue(joinPath(routeBetween(from, to)));

/** Undefined if it is above the open folder. Each folder is asked about, so that the host fetches them at once. */
function repositoryAround(folder: string, files: CodeFiles): string | undefined {
  return [folder, ...foldersAbove(folder)].filter((each) =>
    files.namesIn(each)?.some((name) => /^\.git\/?$/.test(name)),
  )[0];
}

function findAbove(
  name: string,
  fallback: Value | undefined,
  site: ExpressionSite,
  config: TerragruntConfig,
): Value {
  const { documents } = config.evaluation.library;
  const candidates = foldersAbove(config.folder).map((folder) => joinPath(folder, name));
  const [nearest] = candidates.filter((path) => documents.files.has(path) !== false);
  if (nearest !== undefined && documents.files.has(nearest)) return absolutePath(nearest, site);
  if (nearest !== undefined || repositoryAround(config.folder, documents.files) === undefined)
    throw new NotKnown(`${name} is not in the open folder. ${howToReach}`);
  return fallback ?? fail(`No folder above has ${name}.`);
}

/** The folder of the included file that is being read, or else of the one with this name, or of the only one. */
function includedFolder(config: TerragruntConfig, name: Value | undefined): string {
  if (config.includer) return folderOf(config.file.path);
  const { includes } = config;
  const [meant, other] =
    name && includes.length > 1
      ? includes.filter((each) => each.name === asString(name, 'The name'))
      : includes;
  if (includes.length === 0) return config.folder;
  if (!meant || other) return fail('Give the name of one include.');
  if ('kind' in meant.config) throw new NotKnown(meant.config);
  return folderOf(meant.config.file.path);
}

function readConfig(given: Value, fallback: Value | undefined, config: TerragruntConfig): Value {
  const { documents } = config.evaluation.library;
  const { files } = documents;
  const place = resolved(given, { root: config.folder });
  const isFolder = files.snapshot.listing.units.includes(place);
  const path = isFolder ? joinPath(place, unitFileName) : place;
  const isThere = files.has(path);
  if (isThere === undefined) throw new NotKnown(documents.whyMissing(path));
  return isThere ? config.read(path) : (fallback ?? fail(`There is no file ${path}.`));
}

function readVarFile(given: Value, { evaluation, folder }: TerragruntConfig): Value {
  const { documents } = evaluation.library;
  const path = resolved(given, { root: folder });
  const file = documents.at(path);
  if (!file || file.problems[0]) throw new NotKnown(file?.problems[0]?.message ?? documents.whyMissing(path));
  return encodedAsJson(
    objectValue(
      Array.from(argumentsIn(file, file), ([name, argument]) => [name, evaluation.valueOf(argument)]),
    ),
  );
}

/** Undefined for a function that is not Terragrunt's own. None of them runs anything. */
export function callTerragrunt(
  name: string,
  args: readonly Value[],
  site: ExpressionSite,
  config: TerragruntConfig,
): Value | undefined {
  const { folder, evaluation } = config;
  const [first, second] = args;
  const argument = (): Value => first ?? fail(`${name} needs an argument.`);
  const repository = (): string => {
    const top = repositoryAround(folder, evaluation.library.documents.files);
    if (top === undefined)
      throw new NotKnown(`The top of the repository is not in the open folder. ${howToReach}`);
    return top;
  };
  const someText = (reason: string, cause?: UnknownCause): Value => ({
    ...gapAt(reason, site, cause, stringType),
    isNeverNull: true,
  });
  switch (name) {
    case 'find_in_parent_folders':
      return findAbove(first ? asString(first, 'The name') : unitFileName, second, site, config);
    case 'read_terragrunt_config':
      return readConfig(argument(), second, config);
    case 'read_tfvars_file':
      return readVarFile(argument(), config);
    case 'get_terragrunt_dir':
      return absolutePath(folder, site);
    case 'get_original_terragrunt_dir':
      return absolutePath(config.unit.folder, site);
    case 'get_parent_terragrunt_dir':
      return absolutePath(includedFolder(config, first), site);
    case 'path_relative_to_include':
      return route(includedFolder(config, first), folder);
    case 'path_relative_from_include':
      return route(folder, includedFolder(config, first));
    case 'get_repo_root':
      return absolutePath(repository(), site);
    case 'get_path_from_repo_root':
      return route(repository(), folder);
    case 'get_path_to_repo_root':
      return route(folder, repository());
    case 'get_terraform_commands_that_need_vars':
      return stringList(['apply', 'console', 'destroy', 'import', 'plan', 'push', 'refresh']);
    case 'mark_as_read':
      return argument();
    case 'get_env': {
      const input = environmentPrefix + asString(argument(), 'The name');
      const given = evaluation.inputs.values[input];
      const reason = `The environment variable ${input.slice(environmentPrefix.length)} is read when Terragrunt runs.`;
      return given === undefined ? someText(reason, { kind: 'input', name: input }) : stringValue(given);
    }
    case 'run_cmd':
    case 'sops_decrypt_file':
      return someText(`Patchwindow runs nothing, so the result of ${name} is not known.`);
    default:
      return undefined;
  }
}
