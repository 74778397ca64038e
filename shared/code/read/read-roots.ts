import type { Source } from '../../modules/tree/tree';
import { once } from '../../support/remember';
import { mapInSteps, type Steps } from '../../support/steps';
import type { Root, RootChoices, RootEnvironment } from '../resource-instance';
import { armOffers } from './environments/arm';
import { environmentsOf, noInputs, plainOffer, type RootOffer } from './environments/choose';
import { terraformOffer } from './environments/terraform';
import { varFilesByRoot } from './environments/var-files';
import { isExportedFile } from './exported';
import { FileMemo } from './file-memo';
import { snapshotOf } from './files';
import { emptyRoot } from './root-job';
import { RootReader, type ReaderOptions, type RootReading } from './root-reader';
import { terraformRootsIn, tofuFilesIn } from './terraform/roots';

export interface ReadOptions extends ReaderOptions {
  /** The path of the one root to read. */
  readonly only?: string | undefined;
  /** The folders of the project's export that are as it wrote them, so that nothing in them need be parsed. */
  readonly untouched?: UntouchedExport | undefined;
}

export interface UntouchedExport {
  readonly roots: readonly string[];
  readonly modules: readonly string[];
}

export interface RootsRead {
  /** Each in the environments that are shown. */
  readonly roots: readonly Root[];
  /** The environments that the user's choices leave out. */
  readonly unchosen: readonly RootEnvironment[];
  /** By the path of each root that has some, the var-files or parameter files that could be chosen. */
  readonly offered: ReadonlyMap<string, readonly string[]>;
  /** Paths that were asked for and are not at hand. */
  readonly wanted: readonly string[];
}

const withoutInputs = (path: string, inputs = noInputs): RootEnvironment => ({
  path,
  language: 'terraform',
  environment: undefined,
  inputs,
  isOneOfSeveral: false,
});

/** It holds nothing of the user's, and is read only if something asks about its variables. */
function exportedRoot(source: Source, at: RootEnvironment): Root {
  const whole = once(() => new RootReader(source).read(at).root);
  return {
    ...emptyRoot(at),
    takes: (name) => whole()?.takes?.(name) ?? false,
    machines: () => ({
      resources: [],
      evaluate: (expression) => whole()?.machines?.().evaluate?.(expression) ?? null,
    }),
  };
}

/** Finds the roots of a source and their environments, and reads those that are chosen. */
export function* readRootsInSteps(
  source: Source,
  choicesFor: (root: string) => RootChoices,
  options: ReadOptions = {},
): Steps<RootsRead> {
  FileMemo.forgetUnused();
  const { only, projectName, untouched } = options;
  const snapshot = snapshotOf(source);
  const reader = new RootReader(source, options);
  // A trial reading must not count against the limits of the real ones.
  const trials = new RootReader(source, { ...options, refuse: undefined });
  const readOffer = (
    offer: RootOffer,
  ): { offer: RootOffer; others: RootEnvironment[]; readings: RootReading[] } => {
    const { chosen, others } = environmentsOf(offer, choicesFor(offer.path));
    return { offer, others, readings: chosen.map((at) => reader.read(at)) };
  };

  const tops = yield* terraformRootsIn(
    snapshot,
    only,
    new Set([...(untouched?.roots ?? []), ...(untouched?.modules ?? [])]),
  );
  const varFiles = varFilesByRoot(snapshot, tops);
  const modules = yield* mapInSteps(
    tops,
    (top) =>
      readOffer(
        terraformOffer(
          snapshot,
          top,
          varFiles.get(top.folder) ?? [],
          (inputs) => trials.read(withoutInputs(top.folder, inputs)).root?.consulted ?? [],
        ),
      ),
    [0.5, 0.9],
  );
  const ofModules = modules.flatMap(({ readings }) => readings);

  // A template that Terraform or another template deploys is read only through that deployment.
  const deployed = new Set(snapshot.listing.arm.length > 0 ? ofModules.flatMap(({ asked }) => asked) : []);
  const isOwn = (path: string): boolean =>
    !deployed.has(path) && (projectName === undefined || !isExportedFile(path, source, projectName));
  const offers =
    only === undefined || !snapshot.listing.code.has(only)
      ? armOffers(snapshot, snapshot.listing.arm.filter(isOwn))
      : [];
  const templates = offers
    .flatMap((offer) => {
      if (deployed.has(offer.path) || (only ?? offer.path) !== offer.path) return [];
      const read = readOffer(offer);
      for (const { root } of read.readings) for (const path of root?.linked ?? []) deployed.add(path);
      return read;
    })
    .filter(({ offer }) => !deployed.has(offer.path));

  const all = [
    ...modules,
    ...templates,
    ...tofuFilesIn(snapshot, only).map((path) => readOffer(plainOffer(path, 'terraform'))),
  ];
  return {
    roots: [
      ...all.flatMap(({ readings }) => readings.flatMap(({ root }) => root ?? [])),
      ...(untouched?.roots ?? []).map((path) => exportedRoot(source, withoutInputs(path, choicesFor(path)))),
    ],
    unchosen: all.flatMap(({ others }) => others),
    offered: new Map(all.flatMap(({ offer: { path, files } }) => (files.length > 0 ? [[path, files]] : []))),
    wanted: [...new Set(ofModules.flatMap(({ missing }) => missing))],
  };
}
