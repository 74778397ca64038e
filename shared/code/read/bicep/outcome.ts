import type { Node } from 'jsonc-parser';
import { Unknown, type Datum } from '../../../evaluate/datum';
import { datumAt, isDatumList, isDatumObject } from '../../../evaluate/datum-paths';
import type { Source } from '../../../modules/tree/tree';
import { isDeployable } from '../../../syntax/bicep/syntax';
import { nodeAt } from '../../../syntax/json/edit';
import { endOf } from '../../../syntax/json/source';
import { parseTemplateText } from '../../../syntax/json/template-text';
import { roleOf } from '../../dialects/recognise';
import type { ResourceInstance } from '../../resource-instance';
import { isBicepParameters } from '../arm/file-kinds';
import { snapshotOf } from '../files';
import { RootReader } from '../root-reader';
import type { BicepBuild } from './build';
import { bicepAt, isRemote, pathFrom, withBuilds } from './files';

/** What the Bicep command line has printed for a file. */
export interface BicepOutcome {
  readonly errors: BicepBuild['errors'];
  /** Null where the build has failed, as it does while a registry module has not been restored. */
  readonly template: string | null;
  /** Of a parameter file. */
  readonly parameters: string | null;
}

/** The templates of the registry modules that Bicep has put into the template of a file. */
function restoredIn(
  source: Source,
  path: string,
  text: string,
  template: Node | undefined,
): [string, string][] {
  const file = bicepAt(snapshotOf(source), path)?.file;
  if (!file || !template) return [];
  const within = (module: string, inner: Node | undefined): [string, string][] => {
    if (!isRemote(module)) return restoredIn(source, pathFrom(file, module), text, inner);
    return inner ? [[module, text.slice(inner.offset, endOf(inner))]] : [];
  };
  if (file.using !== undefined) return within(file.using, template);
  const calls = file.declarations.filter(isDeployable).filter(({ kind }) => kind === 'module');
  const resources = nodeAt(template, ['resources']);
  // Without symbolic names, the modules come last and in their order.
  const firstAt = (resources?.children?.length ?? 0) - calls.length;
  return calls.flatMap((call, index) =>
    within(
      call.source,
      nodeAt(resources, [
        resources?.type === 'array' ? firstAt + index : call.name,
        'properties',
        'template',
      ]),
    ),
  );
}

/** As far as both are known. */
function agree(a: Datum, b: Datum): boolean {
  if (a instanceof Unknown || b instanceof Unknown) return true;
  if (isDatumList(a) && isDatumList(b))
    return a.length === b.length && a.every((item, index) => agree(item, b[index] ?? null));
  if (!isDatumObject(a) || !isDatumObject(b)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => agree(datumAt(a, [key]), datumAt(b, [key])));
}

function schedulesIn(source: Source, path: string, varFiles: readonly string[]): ResourceInstance[] {
  const at = {
    path,
    language: 'arm',
    environment: undefined,
    inputs: { varFiles, values: {} },
    isOneOfSeveral: false,
  } as const;
  const resources = new RootReader(source).read(at).root?.resources ?? [];
  return resources.filter(({ kind, type }) => roleOf(kind, type)?.startsWith('arm-'));
}

/** The schedules are read from the code, which has the lines. The template that Bicep has built must say the same. */
function disagreements(
  source: Source,
  path: string,
  build: BicepBuild,
  { template, parameters }: BicepOutcome,
): BicepBuild['errors'] {
  const file = bicepAt(snapshotOf(source), path)?.file;
  if (template === null || !file) return [];
  const root = file.using === undefined || isRemote(file.using) ? path : pathFrom(file, file.using);
  const withBuild = withBuilds(
    source,
    new Map([
      [path, build],
      [root, build],
    ]),
  );
  const ours = schedulesIn(withBuild, root, isBicepParameters(path) ? [path] : []);
  const files = new Map([
    ['built.json', template],
    ['parameters.json', parameters ?? '{}'],
  ]);
  const theirs = schedulesIn({ name: '', files }, 'built.json', ['parameters.json']);
  const substance = ({ body }: ResourceInstance): Datum => [
    datumAt(body, ['name']),
    datumAt(body, ['properties']),
  ];
  const isMissingFrom =
    (others: readonly ResourceInstance[]) =>
    (schedule: ResourceInstance): boolean =>
      !schedule.doubt && !others.some((other) => agree(substance(schedule), substance(other)));
  const wrong = ours.find(isMissingFrom(theirs));
  if (!wrong && !theirs.some(isMissingFrom(ours))) return [];
  const { file: where, line, column = 1 } = wrong?.placeOf([]) ?? { file: path, line: 1 };
  const message =
    'Bicep builds other schedules from this code than were read here. Run bicep build, and open the template that it writes.';
  return [{ message, place: { file: where, line, column } }];
}

export function buildFrom(source: Source, path: string, outcome: BicepOutcome): BicepBuild {
  const text = outcome.template ?? '';
  const modules = Object.fromEntries(restoredIn(source, path, text, parseTemplateText(text).root));
  const build = { errors: outcome.errors, modules };
  return { modules, errors: [...outcome.errors, ...disagreements(source, path, build, outcome)] };
}
