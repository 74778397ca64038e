import { isDatumObject } from '../../../evaluate/datum-paths';
import { gapMark } from '../../../evaluate/terraform/text';
import type { Document } from '../../../evaluate/terraform/value-model';
import { unique } from '../../../support/collections';
import { joinPath } from '../../../support/paths';
import { rememberingEach } from '../../../support/remember';
import { refuse } from '../../../support/user-error';
import { quoted } from '../../../support/words';
import { isHarmless } from '../../dialects/unread-modules';
import type { ResourceInstance, Root, RootEnvironment, RootInputs } from '../../resource-instance';
import { Assigner } from '../../write/terraform/assign';
import { placeOfValue } from '../../write/terraform/trace';
import { whyFixedIn } from '../../write/terraform/why-fixed';
import { operation } from '../../write/terraform/writes';
import type { Allowance } from '../allowance';
import { asFolder, unitFileName, type CodeFiles } from '../files';
import { emptyRoot, type RootJob } from '../root-job';
import { howToReach, topOf } from '../terraform/documents';
import { RootEvaluation } from '../terraform/evaluation';
import { Library } from '../terraform/library';
import { readLaunched, type Launch } from '../terraform/roots';
import { blameOf, datumOf } from '../terraform/unknowns';
import { TerragruntConfig } from './config';
import { environmentPrefix } from './functions';
import { launchOf } from './launcher';
import { cachedFolderOf, sourceOfUnit, type UnitSource } from './source';

/** Undefined if the folder has no Terragrunt file that can be read. */
export function configAt(
  files: CodeFiles,
  folder: string,
  inputs: RootInputs,
  allowance: Allowance,
): TerragruntConfig | undefined {
  const evaluation = new RootEvaluation(new Library(files, folder), folder, inputs, allowance);
  const file = evaluation.library.documents.at(joinPath(folder, unitFileName));
  return file && new TerragruntConfig({ evaluation, folder, configs: new Map() }, file);
}

function launched(config: TerragruntConfig, source: UnitSource, files: CodeFiles): Launch | undefined {
  if (source.kind === 'unknown') return undefined;
  const folder = source.kind === 'local' ? source.folder : cachedFolderOf(source, config.folder, files);
  if (folder === undefined) return undefined;
  const overlay = folder === config.folder ? undefined : config.folder;
  return launchOf(config, config.evaluation.in(folder, new Library(files, folder, true), overlay));
}

/** A unit whose module is not at hand reads as a call of that module. */
function asModuleCall(config: TerragruntConfig, address: string): ResourceInstance {
  const all = config.inputs();
  const place = topOf(config.file.path);
  // Where those of an included file are unknown, the unit's own still count.
  const inputs = (all.kind === 'unknown' && all.deferred?.outline?.()) || all;
  const body = datumOf(inputs, place);
  const byHand = (): never => refuse(place, 'A Terragrunt unit is a folder. Copy or remove it by hand.');
  if (all.kind === 'unknown')
    config.evaluation.report(
      `Not all inputs of a unit can be worked out. ${all.reason}`,
      blameOf(all, place).place,
    );
  return {
    kind: 'module',
    type: address.replaceAll(gapMark, '…'),
    address: 'inputs',
    parent: null,
    body: isDatumObject(body) ? body : {},
    doubt: null,
    isAtHand: false,
    ignoredChanges: [],
    placeOf: (path) => placeOfValue(inputs, path, place),
    assign: (path, value) => operation(() => new Assigner(place).assign(inputs, path, value)),
    whyFixed: (path) => whyFixedIn(inputs, path, place),
    remove: () => byHand,
    duplicate: () => byHand,
  };
}

/** They stand for the names of its inputs, which would take far longer to work out. */
const wordsIn = ({ layers }: TerragruntConfig): string[] =>
  layers.flatMap((layer) => (layer instanceof TerragruntConfig ? wordsOf(layer.file) : []));

const wordsOf = rememberingEach(({ text }: Document): string[] => unique(text.match(/\w+/g) ?? []));

function whyNoCode(source: Exclude<UnitSource, { kind: 'remote' }>, files: CodeFiles): string {
  if (source.kind === 'unknown')
    return `The module of this unit is not known, so any schedule in it is not shown. ${source.reason}`;
  const advice = files.namesIn(source.folder)
    ? ''
    : ` ${files.problemWith(asFolder(source.folder)) ?? howToReach}`;
  return `The code of ${quoted(source.folder)} is not in the open folder, so any schedule in it is not shown.${advice}`;
}

const notRead = [
  [
    'terragrunt.stack.hcl',
    'The units of a stack are not read. Run terragrunt stack generate, and open its .terragrunt-stack folder.',
  ],
  ['terragrunt.hcl.json', 'A unit in JSON is not read. Write it as terragrunt.hcl.'],
] as const;

export function readUnit(files: CodeFiles, at: RootEnvironment, job: RootJob): Root {
  const config = configAt(files, at.path, at.inputs, job.allowance);
  if (!config) {
    const paths = [...notRead, [unitFileName, files.problemWith(joinPath(at.path, unitFileName)) ?? '']].map(
      ([name, message]) => ({ message, place: topOf(joinPath(at.path, name)) }),
    );
    return emptyRoot(
      at,
      paths.filter(
        ({ place: { file } }) => files.snapshot.files.has(file) || files.snapshot.unreadable?.has(file),
      ),
    );
  }
  const source = sourceOfUnit(config);
  const launch = launched(config, source, files);
  const isOfEnvironment = (name: string): boolean => name.startsWith(environmentPrefix);
  if (launch) {
    const again = (allowance: Allowance): Launch =>
      launched(configAt(files, at.path, at.inputs, allowance) ?? config, source, files) ?? launch;
    const root = readLaunched(launch, at, job, again);
    return { ...root, isUnit: true, takes: (name) => isOfEnvironment(name) || root.takes?.(name) === true };
  }
  if (source.kind !== 'remote') config.evaluation.report(whyNoCode(source, files), topOf(config.file.path));
  const resources =
    source.kind === 'remote' &&
    job.wants('module', source.address) &&
    !isHarmless(source.address, wordsIn(config))
      ? [asModuleCall(config, source.address)]
      : [];
  return { ...emptyRoot(at, config.evaluation.problems), isUnit: true, resources, takes: isOfEnvironment };
}
