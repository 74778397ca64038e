import { child, entriesOf, textAt } from '../../../evaluate/arm/value';
import { groupBy } from '../../../support/collections';
import { folderOf, joinPath, lastPartOf } from '../../../support/paths';
import { rememberingEach } from '../../../support/remember';
import type { Opened } from '../arm/document';
import { isCandidate } from '../arm/file-kinds';
import { parameterFilesOf, parametersIn } from '../arm/parameter-files';
import { kindAt, openAt } from '../arm/roots';
import type { Snapshot } from '../files';
import { plainOffer, withoutFiles, type RootOffer } from './choose';
import { hintsOf } from './names';

// A deployment takes one parameter file, so each that fits a template is an environment of it.

const valuesOf = rememberingEach((file: Opened): ReadonlyMap<string, string | undefined> => {
  const entries = 'problem' in file ? [] : entriesOf(parametersIn(file.value));
  return new Map(entries.map(([name, given]) => [name.toLowerCase(), textAt(given, 'value')]));
});

/** They are not read, but while there are some, the template's defaults would be a guess. */
function bicepParametersIn({ listing, files }: Snapshot): Map<string | undefined, string[]> {
  return groupBy(listing.bicepParameters, (path) => {
    const route = /^\s*using\s+'([^']+)'/m.exec(files.get(path) ?? '')?.[1];
    return route && joinPath(folderOf(path), route);
  });
}

/** One for each of the paths that may hold a schedule. */
export function armOffers(snapshot: Snapshot, paths: readonly string[]): RootOffer[] {
  const kinds = new Map(paths.map((path) => [path, kindAt(snapshot, path)]));
  const templates = paths.filter((path) => kinds.get(path) === 'template');
  const siblings = groupBy(templates, folderOf);
  const parameterFiles = paths.filter((path) => kinds.get(path) === 'parameters');
  const inFolder = groupBy(parameterFiles, folderOf);
  const belowFolder = groupBy(parameterFiles, (path) => folderOf(folderOf(path)));
  const bicepParameters = bicepParametersIn(snapshot);
  const valuesIn: RootOffer['valuesIn'] = (path) => valuesOf(openAt(snapshot, path));

  const offerOf = (path: string): RootOffer => {
    const folder = folderOf(path);
    const near = [inFolder.get(folder), belowFolder.get(folder), belowFolder.get(folderOf(folder))];
    const candidates = [...new Set(near.flatMap((each) => each ?? []))].sort();
    const beside = parameterFilesOf(path, siblings.get(folder) ?? [], candidates);
    // Azure refuses a file that sets a parameter which the template lacks, so that one is meant for another.
    const fits = (file: string): boolean => {
      const template = openAt(snapshot, path);
      return (
        'value' in template &&
        [...valuesIn(file).keys()].every((name) => child(template.value, 'parameters', name))
      );
    };
    const isNamedAfter = (file: string): boolean =>
      lastPartOf(file).startsWith(lastPartOf(path).replace(/\w+$/, ''));
    const isSample = (file: string): boolean =>
      hintsOf(file.replace(/template/gi, ''), folder).role === 'unused' &&
      hintsOf(path.replace(/template/gi, ''), folder).role !== 'unused';
    const fitting = beside.filter((file) => (isNamedAfter(file) || fits(file)) && !isSample(file));
    const own = fitting.length > 0 ? fitting : (bicepParameters.get(path) ?? []);
    const environments = own.map((name) => ({ name, inputs: { varFiles: [name], values: {} }, own: [name] }));
    return {
      path,
      language: 'arm',
      environments: own.length > 0 ? environments : [withoutFiles],
      files: beside,
      // On the command line, one choice is made for all the templates of a folder.
      takes: (file) => isCandidate(file) && (templates.length === 1 || beside.includes(file) || fits(file)),
      valuesIn,
    };
  };
  return paths.flatMap((path) => {
    const kind = kinds.get(path);
    if (kind === 'template') return offerOf(path);
    const mayHoldSchedules = kind ? kind !== 'parameters' : snapshot.unreadable?.has(path);
    return mayHoldSchedules ? plainOffer(path, 'arm') : [];
  });
}
