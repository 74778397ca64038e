import { child, entriesOf, textAt } from '../../../evaluate/arm/value';
import { groupBy } from '../../../support/collections';
import { folderOf, lastPartOf } from '../../../support/paths';
import { rememberingEach } from '../../../support/remember';
import type { Opened } from '../arm/document';
import { isBicepCode, isBicepParameters, isCandidate } from '../arm/file-kinds';
import { kindAt, openAt } from '../arm/open';
import { parameterFilesOf, parametersIn } from '../arm/parameter-files';
import { bicepAt } from '../bicep/files';
import { openParameters } from '../bicep/parameter-file';
import { bicepParametersIn, bicepRootsIn } from '../bicep/roots';
import type { Snapshot } from '../files';
import { plainOffer, withoutFiles, type RootOffer } from './choose';
import { hintsOf } from './names';

// A deployment takes one parameter file, so each that fits a template is an environment of it.

const valuesOf = rememberingEach((file: Opened): ReadonlyMap<string, string | undefined> => {
  const entries = 'problem' in file ? [] : entriesOf(parametersIn(file.value));
  return new Map(entries.map(([name, given]) => [name.toLowerCase(), textAt(given, 'value')]));
});

function declares(snapshot: Snapshot, path: string, name: string): boolean {
  if (isBicepCode(path))
    return (
      bicepAt(snapshot, path)?.file.declarations.some(
        (each) => each.kind === 'param' && each.name.toLowerCase() === name,
      ) ?? false
    );
  const template = openAt(snapshot, path);
  return 'value' in template && child(template.value, 'parameters', name) !== undefined;
}

/** One for each of the paths that may hold a schedule. `only` is a root even if it is a module of another. */
export function armOffers(snapshot: Snapshot, paths: readonly string[], only?: string): RootOffer[] {
  const kinds = new Map(paths.map((path) => [path, kindAt(snapshot, path)]));
  const bicepRoots = bicepRootsIn(snapshot);
  const isTemplate = (path: string): boolean =>
    kinds.get(path) === 'template' ||
    (kinds.get(path) === 'bicep' && (bicepRoots.has(path) || path === only));
  const templates = paths.filter(isTemplate);
  const siblings = groupBy(templates, folderOf);
  const parameterFiles = paths.filter((path) => kinds.get(path) === 'parameters');
  const inFolder = groupBy(parameterFiles, folderOf);
  const belowFolder = groupBy(parameterFiles, (path) => folderOf(folderOf(path)));
  const bicepParameters = bicepParametersIn(snapshot);
  const valuesIn: RootOffer['valuesIn'] = (path) => valuesOf(openParameters(snapshot, path));

  const offerOf = (path: string): RootOffer => {
    const folder = folderOf(path);
    const near = [inFolder.get(folder), belowFolder.get(folder), belowFolder.get(folderOf(folder))];
    const candidates = [...new Set(near.flatMap((each) => each ?? []))].sort();
    const beside = parameterFilesOf(path, siblings.get(folder) ?? [], candidates);
    // Azure refuses a file that sets a parameter which the template lacks, so that one is meant for another.
    const fits = (file: string): boolean =>
      [...valuesIn(file).keys()].every((name) => declares(snapshot, path, name));
    const isNamedAfter = (file: string): boolean =>
      lastPartOf(file).startsWith(lastPartOf(path).replace(/\w+$/, ''));
    const isSample = (file: string): boolean =>
      hintsOf(file.replace(/template/gi, ''), folder).role === 'unused' &&
      hintsOf(path.replace(/template/gi, ''), folder).role !== 'unused';
    const fitting = beside.filter((file) => (isNamedAfter(file) || fits(file)) && !isSample(file));
    const inBicep = bicepParameters.get(path) ?? [];
    // `bicep build-params` leaves a copy in JSON beside the file.
    const isCopy = (file: string): boolean =>
      inBicep.includes(file.replace(/(\.parameters)?\.json$/i, '.bicepparam'));
    const own = [...inBicep.filter((file) => !isSample(file)), ...fitting.filter((file) => !isCopy(file))];
    const environments = own.map((name) => ({ name, inputs: { varFiles: [name], values: {} }, own: [name] }));
    return {
      path,
      language: 'arm',
      environments: own.length > 0 ? environments : [withoutFiles],
      files: [...inBicep, ...beside],
      // On the command line, one choice is made for all the templates of a folder.
      takes: (file) =>
        isBicepParameters(file)
          ? inBicep.includes(file)
          : isCandidate(file) && (templates.length === 1 || beside.includes(file) || fits(file)),
      valuesIn,
    };
  };
  return [...paths, ...[...bicepRoots].filter(isBicepParameters)].flatMap((path) => {
    const kind = kinds.get(path);
    if (isTemplate(path) || isBicepParameters(path)) return offerOf(path);
    const mayHoldSchedules = kind ? kind === 'saved' : snapshot.unreadable?.has(path);
    return mayHoldSchedules ? plainOffer(path, 'arm') : [];
  });
}
