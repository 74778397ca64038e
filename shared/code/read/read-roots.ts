import type { Source } from '../../modules/tree/tree';
import { unique } from '../../support/collections';
import { sameJson } from '../../support/json';
import { once } from '../../support/remember';
import { mapInSteps, type Steps } from '../../support/steps';
import type { Root, RootChoices, RootEnvironment, RootInputs } from '../resource-instance';
import { isBicepCode, isCandidate } from './arm/file-kinds';
import { isBuildPath } from './bicep/files';
import { armOffers } from './environments/arm';
import { environmentsOf, plainOffer, type RootOffer } from './environments/choose';
import { terraformOffer } from './environments/terraform';
import { varFilesByRoot } from './environments/var-files';
import { isExportedFile } from './exported';
import { FileMemo } from './file-memo';
import { snapshotOf, type Snapshot } from './files';
import { haveOneOutline } from './outline';
import { emptyRoot } from './root-job';
import { RootReader, type ReaderOptions, type RootReading } from './root-reader';
import type { Configuration } from './terraform/configuration';
import { terraformRootsIn } from './terraform/roots';
import { deployedByUnits, unitsIn } from './terragrunt/units';

/** Keep it the same function for as long as its answers are the same, and the roots need not be sought again. */
export type ChoicesFor = (root: string) => RootChoices;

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
  readonly wantedForMachines: () => readonly string[];
}

const withoutEnvironment = (path: string, inputs: RootInputs): RootEnvironment => ({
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

/** Which roots and environments a source has. */
interface Discovery extends Pick<RootsRead, 'unchosen' | 'offered'> {
  readonly snapshot: Snapshot;
  /** What else it was found from. */
  readonly given: readonly unknown[];
  readonly readings: readonly RootReading[];
  /** A template that Terraform or another template deploys is read only through that deployment. */
  readonly deployed: ReadonlySet<string>;
  /** The files whose values, and not only their outlines, have decided which environments are shown. */
  readonly decisive: ReadonlySet<string>;
}

const deployedBy = ({ at, asked, root }: RootReading): string[] =>
  at.language === 'terraform' ? asked.filter(isCandidate) : [...(root?.linked ?? [])];

const givenBy = (choicesFor: ChoicesFor, { only, projectName, untouched, wants }: ReadOptions): unknown[] => [
  choicesFor,
  only,
  projectName,
  untouched,
  wants,
];

function* discover(source: Source, choicesFor: ChoicesFor, options: ReadOptions): Steps<Discovery> {
  FileMemo.forgetUnused();
  const { only, projectName, untouched } = options;
  const snapshot = snapshotOf(source);
  const reader = new RootReader(source, options);
  const readings: RootReading[] = [];
  const unchosen: RootEnvironment[] = [];
  const offered = new Map<string, readonly string[]>();
  const [deployed, decisive] = [new Set<string>(), new Set<string>()];

  const read = (offer: RootOffer): void => {
    const choices = choicesFor(offer.path);
    const { chosen, others } = environmentsOf(offer, choices);
    if (offer.files.length > 0) offered.set(offer.path, offer.files);
    if (Object.keys(choices.values).length > 0)
      for (const path of [...chosen, ...others].flatMap(({ inputs }) => inputs.varFiles)) decisive.add(path);
    for (const path of choices.varFiles) if (!offer.files.includes(path)) decisive.add(path);
    unchosen.push(...others);
    for (const reading of chosen.map((at) => reader.read(at))) {
      readings.push(reading);
      for (const path of deployedBy(reading)) deployed.add(path);
    }
  };
  // A trial reading must not count against the limits of the real ones.
  const trials = new RootReader(source, { ...options, refuse: undefined });
  const consultedWith = (folder: string, inputs: RootInputs): readonly string[] => {
    const { root, asked } = trials.read(withoutEnvironment(folder, inputs));
    for (const path of asked) decisive.add(path);
    return root?.consulted ?? [];
  };

  const passedOver = new Set([...(untouched?.roots ?? []), ...(untouched?.modules ?? [])]);
  const uncalled = yield* terraformRootsIn(snapshot, only, passedOver);
  const units = (yield* unitsIn(snapshot, choicesFor)).filter(({ folder }) => (only ?? folder) === folder);
  const isOfUnit = deployedByUnits(units);
  const tops = uncalled.filter((top) => !isOfUnit(top));
  const varFiles = varFilesByRoot(snapshot, tops);
  const offerOf = (top: Configuration): RootOffer =>
    terraformOffer(snapshot, top, varFiles.get(top.folder) ?? [], (inputs) =>
      consultedWith(top.folder, inputs),
    );
  yield* mapInSteps(tops, (top) => read(offerOf(top)), [0.5, 0.7]);
  yield* mapInSteps(units, ({ folder }) => read(plainOffer(folder, 'terraform')), [0.7, 0.8]);

  const isOwn = (path: string): boolean =>
    !deployed.has(path) && (projectName === undefined || !isExportedFile(path, source, projectName));
  const templates =
    only === undefined || isCandidate(only)
      ? armOffers(snapshot, snapshot.listing.arm.filter(isOwn), only)
      : [];
  yield* mapInSteps(
    templates.filter(({ path }) => (only ?? path) === path),
    (offer) => deployed.has(offer.path) || read(offer),
    [0.8, 0.9],
  );
  return { snapshot, given: givenBy(choicesFor, options), readings, unchosen, offered, deployed, decisive };
}

/** Most edits change a value, and leave the roots and environments as they were. Undefined for any other. */
function* rediscover(
  last: Discovery,
  source: Source,
  choicesFor: ChoicesFor,
  options: ReadOptions,
): Steps<Discovery | undefined> {
  const snapshot = snapshotOf(source);
  const isAskedAlike = givenBy(choicesFor, options).every((each, index) => each === last.given[index]);
  if (!isAskedAlike || !haveOneOutline(last.snapshot, snapshot, last.decisive)) return undefined;
  const reader = new RootReader(source, options);
  const readings = yield* mapInSteps(last.readings, ({ at }) => reader.read(at), [0, 0.9]);
  const deploysAlike = (reading: RootReading, index: number): boolean => {
    const before = last.readings[index] ?? reading;
    return before === reading || sameJson(deployedBy(before), deployedBy(reading));
  };
  return readings.every(deploysAlike) ? { ...last, snapshot, readings } : undefined;
}

let lastDiscovery: Discovery | undefined;

/** Finds the roots of a source and their environments, and reads those that are chosen. */
export function* readRootsInSteps(
  source: Source,
  choicesFor: ChoicesFor,
  options: ReadOptions = {},
): Steps<RootsRead> {
  const { readings, unchosen, offered, deployed } = (lastDiscovery =
    (lastDiscovery && (yield* rediscover(lastDiscovery, source, choicesFor, options))) ??
    (yield* discover(source, choicesFor, options)));
  const stands = ({ path }: RootEnvironment): boolean => !deployed.has(path);
  const exported = options.untouched?.roots.map((path) =>
    exportedRoot(source, withoutEnvironment(path, choicesFor(path))),
  );
  const askers = readings.filter(({ at }) => at.language === 'terraform' || isBicepCode(at.path));
  return {
    roots: [
      ...readings
        .map(({ root }) => root)
        .filter((root) => root !== undefined)
        .filter(stands),
      ...(exported ?? []),
    ],
    unchosen: unchosen.filter(stands),
    offered,
    wanted: unique(askers.flatMap(({ missing }) => missing)).filter((path) => !isBuildPath(path)),
    wantedForMachines: () => unique(askers.flatMap(({ missingForMachines }) => missingForMachines())),
  };
}
