import type { Source } from '../../../modules/tree/tree';
import { groupBy, unique } from '../../../support/collections';
import { folderOf, joinPath, lastPartOf } from '../../../support/paths';
import type { Place } from '../../../support/place';
import type { BicepFile } from '../../../syntax/bicep/syntax';
import { wantsMachines } from '../../dialects/machines';
import { wants as wantsSchedules } from '../../dialects/recognise';
import type { Wants } from '../../resource-instance';
import { hasParameterFileName, isBicep, isBicepCode, isBicepParameters } from '../arm/file-kinds';
import { CodeFiles, snapshotOf, type Snapshot } from '../files';
import { bicepAt, filesBehind, isRemote, pathFrom } from './files';
import { keysIn, Survey } from './survey';
import { unseenCallsIn } from './unseen';

// Which Bicep files are deployed by themselves.

/** The parameter files, by the file that each is for. One for a registry module is a root itself. */
export function bicepParametersIn(snapshot: Snapshot): Map<string | undefined, string[]> {
  return groupBy(snapshot.listing.bicepParameters, (path) => {
    const file = bicepAt(snapshot, path)?.file;
    if (file?.using === undefined)
      return file && !file.problem ? undefined : path.replace(/(\.[^./]+)*$/, '.bicep');
    return isRemote(file.using) ? path : pathFrom(file, file.using);
  });
}

const modulesOf = (file: BicepFile | undefined): string[] =>
  file?.declarations.flatMap((each) =>
    each.kind === 'module' && !isRemote(each.source) ? [pathFrom(file, each.source)] : [],
  ) ?? [];

/** A module is read through its callers, unless it has a parameter file of its own. */
export function bicepRootsIn(snapshot: Snapshot): Set<string> {
  const paths = snapshot.listing.arm.filter(isBicep);
  const calledBy = (path: string): string[] => modulesOf(bicepAt(snapshot, path)?.file);
  const called = new Set(paths.flatMap(calledBy));
  const withJson = new Set(
    snapshot.listing.arm
      .filter(hasParameterFileName)
      .map((path) => joinPath(folderOf(path), lastPartOf(path).replace(/\..*/, '.bicep'))),
  );
  const roots = new Set(paths.filter((path) => !called.has(path) || withJson.has(path)));
  for (const path of bicepParametersIn(snapshot).keys())
    if (path && isBicepCode(path) && snapshot.files.has(path)) roots.add(path);
  const reached = new Set(roots);
  for (const path of reached) for (const module of calledBy(path)) reached.add(module);
  // Files that call each other in a circle have no caller to be read through.
  return new Set([...roots, ...paths.filter((path) => !reached.has(path))]);
}

/** The first place in a root that may lead to a wanted resource. */
export function firstWantedIn(files: CodeFiles, path: string, wants: Wants): Place | undefined {
  if (!isBicepParameters(path)) return new Survey(files, wants).firstIn(path);
  const document = bicepAt(files, path);
  if (!document) return undefined;
  const { file } = document;
  const inputs = file.declarations.flatMap((each) =>
    each.kind === 'param' ? [each.name, ...keysIn(each.value)] : [],
  );
  return new Survey(files, wants).remoteLeadsOn(file, file.using ?? '', inputs)
    ? document.placeAt(0)
    : undefined;
}

const wantsEither: Wants = (kind, type) => wantsSchedules(kind, type) || wantsMachines(kind, type);

/** The Bicep files and parameter files that may deploy a schedule, an assignment or a machine. With `only`, that root and those that
 * share a file with it, by which an edit is judged too. */
export function filesToBuild(source: Source, only?: string): string[] {
  const snapshot = snapshotOf(source);
  const files = new CodeFiles(snapshot);
  const parameters = bicepParametersIn(snapshot);
  const templates = [...parameters.keys()].flatMap((path) => (path && !isBicepCode(path) ? [path] : []));
  const all = [...bicepRootsIn(snapshot), ...templates];
  const own = new Set(only === undefined ? [] : filesBehind(snapshot, only));
  const roots =
    only === undefined
      ? all
      : [only, ...all.filter((path) => filesBehind(snapshot, path).some((each) => own.has(each)))];
  const wanted = roots.filter(
    (path) => firstWantedIn(files, path, wantsEither) ?? unseenCallsIn(files, path).length > 0,
  );
  return unique(wanted.flatMap((path) => [path, ...(parameters.get(path) ?? [])]).filter(isBicepCode));
}
