import { groupBy } from '../../../support/collections';
import { folderOf } from '../../../support/paths';
import type { RootInputs } from '../../resource-instance';
import { isVarFile, type Snapshot } from '../files';
import type { Configuration } from '../terraform/configuration';
import { automaticAmong } from '../terraform/variables';
import { withoutFiles, type Environment, type RootOffer } from './choose';
import { doubtsFrom } from './doubt';
import { hintsOf, type PathHints } from './names';
import { declares, varFileAt, type VarFile } from './var-files';

// Terraform does not say which var-files are deployed together, so their names and their variables must.

/** Files that are deployed as one. The last gives them their name. */
interface Layer extends PathHints {
  readonly paths: readonly string[];
  readonly folder: string;
  /** The root's variables that they set. */
  readonly names: ReadonlySet<string>;
  readonly isBroken: boolean;
}

const backendSettings = ['storage_account_name', 'container_name', 'key'];

function layerOf({ path, values, isBroken }: VarFile, root: Configuration): Layer[] {
  const hints = hintsOf(path, root.folder);
  const names = new Set([...values.keys()].filter((name) => declares(root, name)));
  const isBackend =
    values.size < 10 && backendSettings.filter((name) => values.has(name) && !names.has(name)).length > 1;
  // An empty dev.tfvars deploys the defaults.
  const counts = names.size > 0 || isBroken || (values.size === 0 && hints.stages.length > 0);
  if (!counts || isBackend || hints.role === 'unused') return [];
  return [{ ...hints, paths: [path], folder: folderOf(path), names, isBroken }];
}

const overlap = (a: Pick<Layer, 'names'>, b: Pick<Layer, 'names'>): boolean =>
  a !== b && [...a.names].some((name) => b.names.has(name));

/** The files of one stage in one folder, or of a folder with a `terraform.tfvars`, unless they set the same variables. */
function joined(layers: readonly Layer[]): Layer[] {
  return [...groupBy(layers, ({ folder, stages }) => `${folder} ${stages.join()}`).values()].flatMap(
    (group) => {
      const paths = group.flatMap((each) => each.paths);
      const [main] = automaticAmong(paths);
      const [first] = group;
      const names = new Set(group.flatMap((each) => [...each.names]));
      const areApart = names.size === group.reduce((sum, each) => sum + each.names.size, 0);
      if (!areApart || (first.stages.length === 0 && main === undefined)) return group;
      const last = main ?? paths[0] ?? '';
      const isBroken = group.some((each) => each.isBroken);
      return [{ ...first, paths: [...paths.filter((path) => path !== last), last], names, isBroken }];
    },
  );
}

const fitsStage = (layer: Layer, own: Layer): boolean =>
  own.stages.length === 0 || layer.stages.every((each) => own.stages.includes(each));

/**
 * Files that name a stage, or set the same variables, are alternatives. A file named as common to all is read
 * before each. Any other may or may not be deployed with them, so what it sets is in doubt.
 */
function environmentsAmong(
  layers: readonly Layer[],
  automatic: Pick<Layer, 'names'>,
  consultedWith: (inputs: RootInputs) => readonly string[],
): Environment[] {
  const isCommon = (layer: Layer): boolean =>
    layer.role === 'common' || (layer.role === 'shared' && !layers.some((other) => overlap(layer, other)));
  const commons = layers.filter(isCommon);
  const secrets = layers.filter(({ role }) => role === 'secret');
  const rest = joined(layers.filter((layer) => !commons.includes(layer) && !secrets.includes(layer)));
  const namesByPath = new Map(layers.map(({ paths, names }) => [paths[0], names]));
  const doubtsOf = (others: readonly Layer[], own?: Layer): Pick<RootInputs, 'doubts'> =>
    doubtsFrom(
      others.flatMap(({ paths }) => paths),
      (path) => namesByPath.get(path) ?? [],
      (name) => own?.names.has(name) === true,
    );

  const staged = rest.filter(({ stages }) => stages.length > 0);
  let leaders = rest.filter(
    (layer) =>
      staged.includes(layer) || (staged.length > 0 ? staged : rest).some((other) => overlap(layer, other)),
  );
  if (leaders.length === 0) {
    const inputs = { ...withoutFiles.inputs, ...doubtsOf([...secrets, ...commons, ...rest]) };
    const consulted = rest.length + commons.length > 0 ? consultedWith(inputs) : [];
    const matters = ({ paths, isBroken }: Layer): boolean =>
      isBroken || paths.some((path) => consulted.includes(path));
    leaders = rest.some(matters) ? rest.filter(matters) : commons.filter(matters).slice(-1);
    if (leaders.length !== 1) return [{ ...withoutFiles, inputs }];
  }

  const environmentOf = (own: Layer): Environment => {
    const isOver = ({ folder }: Layer, layer: Layer): boolean =>
      folder === '.' || `${layer.folder}/`.startsWith(`${folder}/`);
    const fitting = commons.filter((layer) => layer !== own && fitsStage(layer, own));
    // One that lies over some environments is for those alone.
    const before = fitting.filter(
      (layer) => isOver(layer, own) || !leaders.some((each) => isOver(layer, each)),
    );
    const isAlternative = (other: Layer): boolean =>
      other === own ||
      (leaders.includes(other) && ((staged.includes(own) && staged.includes(other)) || overlap(own, other)));
    const beside = [...secrets, ...rest].filter((other) => !isAlternative(other) && fitsStage(other, own));
    const varFiles = [...before, own].flatMap(({ paths }) => paths);
    return {
      name: own.paths.at(-1),
      inputs: { varFiles, values: {}, ...doubtsOf(beside, own) },
      own: own.paths,
    };
  };
  // Where the others override terraform.tfvars, that may be an environment too.
  const bare = leaders.some((layer) => overlap(layer, automatic)) ? [withoutFiles] : [];
  return [...bare, ...leaders.map(environmentOf)];
}

/** `consultedWith` reads the root, and says which files set a variable that its schedules need. */
export function terraformOffer(
  snapshot: Snapshot,
  root: Configuration,
  files: readonly VarFile[],
  consultedWith: (inputs: RootInputs) => readonly string[],
): RootOffer {
  const valuesIn = (path: string): VarFile['values'] => varFileAt(snapshot, path).values;
  const layers = files.flatMap((file) => layerOf(file, root));
  const automatic = layers.length > 0 ? automaticAmong(snapshot.listing.varFiles.get(root.folder) ?? []) : [];
  const names = new Set(automatic.flatMap((path) => [...valuesIn(path).keys()]));
  return {
    path: root.folder,
    language: 'terraform',
    environments: layers.length > 0 ? environmentsAmong(layers, { names }, consultedWith) : [withoutFiles],
    files: files.map(({ path }) => path),
    takes(path) {
      const { values, isBroken } = varFileAt(snapshot, path);
      const isOwn = files.some((file) => file.path === path) && values.size === 0;
      return (
        isOwn ||
        (isBroken && (isVarFile(path) || !path.endsWith('.json'))) ||
        [...values.keys()].some((name) => declares(root, name))
      );
    },
    valuesIn,
  };
}
