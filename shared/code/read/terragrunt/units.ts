import { mapInSteps, type Steps } from '../../../support/steps';
import type { RootInputs } from '../../resource-instance';
import { Allowance } from '../allowance';
import { FileMemo } from '../file-memo';
import type { Snapshot } from '../files';
import type { Configuration } from '../terraform/configuration';
import { TerragruntConfig } from './config';
import { configAt } from './read-unit';
import { sourceOfUnit, type UnitSource } from './source';

/** All that a Terragrunt file says about which roots there are. */
export interface Unit {
  readonly folder: string;
  /** Undefined if the file cannot be read. */
  readonly source: UnitSource | undefined;
  /** The files that give it inputs: its own first. */
  readonly files: readonly string[];
  /** The files that it includes, merged or not. */
  readonly included: readonly string[];
  /** Whether its inputs may have this name. */
  readonly takes: (name: string) => boolean;
}

const outlines = new FileMemo<Unit>();

const pathsOf = (configs: readonly unknown[]): string[] =>
  configs.flatMap((each) => (each instanceof TerragruntConfig ? each.file.path : []));

function unitAt(snapshot: Snapshot, folder: string, inputs: RootInputs, allowance: Allowance): Unit {
  return outlines.get(snapshot, JSON.stringify([folder, inputs.values]), (files) => {
    const config = configAt(files, folder, inputs, allowance);
    return {
      folder,
      source: config && sourceOfUnit(config),
      files: pathsOf(config?.layers.toReversed() ?? []),
      included: pathsOf(config?.includes.map((each) => each.config) ?? []),
      takes(name) {
        const given = config?.inputs();
        return given !== undefined && (!('entries' in given) || given.entries.has(name));
      },
    };
  });
}

/** A `terragrunt.hcl` that others include, or that has neither a source nor code beside it, is no unit. */
export function* unitsIn(snapshot: Snapshot, inputsFor: (folder: string) => RootInputs): Steps<Unit[]> {
  const allowance = new Allowance(snapshot.characters);
  const all = yield* mapInSteps(
    snapshot.listing.units,
    (folder) => unitAt(snapshot, folder, inputsFor(folder), allowance),
    [0.5, 0.5],
  );
  const included = new Set(all.flatMap((unit) => unit.included));
  return all.filter(({ folder, source, files: [own = ''] }) => {
    const isEmpty =
      source?.kind === 'local' && source.folder === folder && !snapshot.listing.code.has(folder);
    return !isEmpty && !included.has(own);
  });
}

/**
 * Whether a folder that nothing calls is deployed through units, which override its defaults. A Git source often
 * names a folder of the very repository that holds the units, at a tag.
 */
export function deployedByUnits(units: readonly Unit[]): (module: Configuration) => boolean {
  const sources = units.flatMap(({ source }) => source ?? []);
  const folders = new Set([
    ...units.map(({ folder }) => folder),
    ...sources.flatMap((each) => (each.kind === 'local' ? each.folder : [])),
  ]);
  const tails = [
    ...new Set(
      sources.flatMap((each) => (each.kind === 'remote' && each.inside !== '.' ? `/${each.inside}` : [])),
    ),
  ];
  const mayBeAny = sources.some(({ kind }) => kind === 'unknown');
  return ({ folder, providers }) =>
    folders.has(folder) ||
    tails.some((tail) => `/${folder}`.endsWith(tail)) ||
    (mayBeAny && providers.size === 0);
}
